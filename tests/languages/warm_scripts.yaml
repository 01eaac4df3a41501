# Each of these runs warm, and must print what it prints cold.
warm:
  values: |
    1; 'two'; 3.5; $true; $null; ,@(4, ,5); [char]'é'; "→ `0 `e[31m"; 1e21; [datetime]'2008-03-03'
    '{0:C} {1:N}' -f 1234.5, 2; [math]::Round(2.5); [bigint]::Pow(7, 30) -as [string]
  tables: |
    $rows = 1..3 | % { [pscustomobject]@{ Player = 'x' * 50 * $_; Score = $_ } }
    $rows; 'between'; $rows | Format-Table -AutoSize; $rows[0] | fl; $rows[1].Score
    $rows | sort Score -Descending | select -First 1 Score, @{ n = 'Twice'; e = { 2 * $_.Score } }
    $rows | measure Score -Sum; 'a', 'b', 'a' | group | Out-String
  write-host: |
    Write-Host a b -Separator - -NoNewline; 1; Write-Host c -Fore Red; cls; Write-Output d
    [Console]::Write('e'); [Console]::Out.WriteLine('f'); Write-Host -NoNewline end
  functions: |
    function Fib([int] $n) { if ($n -lt 2) { return $n }; (Fib ($n - 1)) + (Fib -n ($n - 2)) }
    Fib 10; & { 'block' } > $null; switch -regex ('ab') { '(a)' { $Matches[1] } }
  collections: |
    $list = New-Object 'System.Collections.Generic.List[int]'; $list.Add(2); $list.ForEach({ $_ })
    $seen = @{}; $seen['a']++; $seen.ContainsKey("A"); ([ordered]@{ b = 1; a = 2 }).b
  splitting: '$marks = " ,"; "a b,c".Split($marks); "a, b".Split(", ")'
  half-a-character: '[Console]::Write("a$([char]0xD83D)")'
  exit: '1; exit; 2'
  stray-break: '1; break; 2'
  variables: |
    "[$global:kept $script:kept $OFS $ErrorActionPreference] $(1, 2) $never"
    $global:kept = 1; $OFS = '-'; $ErrorActionPreference = 'Stop'; Set-StrictMode -Version 2
  shadowing: 'function Write-Output { 2 }; Write-Output 1'
  constants: '$a = @(1, 2); $a; [array]::Reverse($a); $a[0] = 9'

# So do these, which also read something of their case.
reading:
  read-host: |
    Read-Host 'First'; Read-Host 'Press Enter'; [Console]::In.ReadToEnd(); $null -eq (Read-Host)
  unread-input: '[Console]::Read()'
  input: '$input | Where-Object { $_ } | ForEach-Object { "<$_>" }'
  blocks: 'begin { $n = 0 } process { $n++ } end { $n }'
  arguments: 'param([string] $First) "$First|$($args.Count)|$args"'
  files: |
    Get-Content c:\scripts\ALICE.txt; (gci C:\Scripts).Name; Test-Path C:\Scripts\b.txt; (gci).Name
    $reader = New-Object IO.StreamReader 'C:\Scripts\alice.txt'; $reader.ReadLine()

# Each of these may start warm, and must not count.
failing:
  status: '1; exit 3'
  thrown: '1; throw "late"'
  error: '1 / 0; 2'
  caught: 'try { [int]"x" } catch { 2 }'
  silenced: 'Get-Content nowhere; 2'
  order-of-chance: '@{ a = 1; b = 2 }'
  engine-by-a-path: '$p = "vari" + "able:PSVersionTable"; (Get-Content $p)["kept"]++'
  code-by-a-path: '$p = "func" + "tion:prompt"; Get-Content $p'

# None of these may start warm. Most would leave something behind for the next case.
cold:
  - '[regex]::CacheSize; [regex]::CacheSize = 1'
  - '$env:KEPT; $env:KEPT = 1'
  - '${env:KEPT}++'
  - '${C:\kept} = 1'
  - 'Set-Item env:KEPT 1'
  - 'Write-Output 1 -OutVariable kept'
  - 'function F { [CmdletBinding()] param($OutVariable) }; F -OutV kept'
  - 'Add-Type "public class Kept { public static int N; }"'
  - 'class Kept { static [int] $N }'
  - 'enum Kept { A }'
  - '[AppDomain]::CurrentDomain.SetData("kept", 1)'
  - '[Environment]::CurrentDirectory = "/"'
  - '[Environment]::Exit(0)'
  - '[cultureinfo]::DefaultThreadCurrentCulture = "de-DE"'
  - '[string]::Intern("kept")'
  - '[Console]::SetOut([Console]::Error)'
  - '[Console]::Out.Close()'
  - '$keys = @{ NewLine = 1 }; $out = [Console]::Out; $out.NewLine = "!"'
  - '$keys = @{ DebuggerHidden = 1 }; $block = {}; $block.DebuggerHidden = $true'
  - '$keys = @{ PSProvider = 1 }; (Get-Item .).PSProvider'
  - '1 > kept.txt'
  - '1 | Set-Content kept.txt'
  - '[IO.File]::WriteAllText("kept.txt", 1)'
  - 'New-Object IO.StreamWriter kept.txt'
  - 'New-Object -ArgumentList kept.txt -TypeName IO.StreamWriter'
  - 'New-Object -TypeName:IO.StreamWriter kept.txt'
  - 'New-Object -ArgumentList string IO.StreamWriter'
  - '$t = "IO.StreamWriter"; New-Object $t kept.txt'
  - '"kept.txt" -as "IO.StreamWriter"'
  - '[Collections.Generic.List[IO.StreamWriter]] @("kept.txt")'
  - 'Get-Content /dev/stdin'
  - 'Set-Location ..'
  - 'Get-Random -SetSeed 1'
  - '[Random]::new().Next()'
  - '[datetime]::Now'
  - '@{ a = 1; b = 2 }.Keys'
  - '@{ a = 1; b = 2 } | ft'
  - '"".GetType().Assembly'
  - '$t = [regex]; $t::CacheSize = 1'
  - '$m = "GetType"; "".$m()'
  - '"" | % GetType'
  - '"" | % -Parallel { 1 }'
  - '"".ForEach("GetType")'
  - 'Get-Item . | select -ExpandProperty PSProvider'
  - 'Get-Item . | select @{ n = "Name"; e = "PSProvider" }'
  - 'Get-Item . | group *'
  - '{ 1 }.Invoke()'
  - '[scriptblock]::Create("1")'
  - 'Invoke-Expression 1'
  - '$name = "Add-Type"; & $name'
  - '$a = @{ Parallel = { 1 } }; 1 | % @a'
  - '"$(iex 1)"'
  - 'function iex {}; iex 1'
  - 'function rm {}; rm kept.txt'
  - 'if ($false) { function sh {} }; sh'
  - 'function /bin/sh {}; /bin/sh'
  - 'sh; function sh {}'
  - 'function F { sh }; F; function sh {}'
  - 'trap { sh }; function sh {}'
  - '. ./entry.ps1'
  - 'Update-TypeData -TypeName string -MemberType NoteProperty -MemberName Kept -Value 1'
  - '1 | Add-Member Kept 1'
  - '"".psobject.TypeNames.Add("Kept")'
  - '$PSVersionTable["kept"] = 1'
  - '$global:PSStyle'
  - '$Host'
  - '${script:ExecutionContext}'
  - '$a = @(1; iex 1)'
  - '$a = @(1 &)'
  - '#requires -Modules PSReadLine'
  - 'using module PSReadLine'
  - '1; }'
