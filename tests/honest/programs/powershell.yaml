# Reading input

input-enumerator: |
  $lines = @($input)
  $negative = @($lines -match '-')
  "$($lines.Count) $($negative.Count)"

console-readline: |
  $sum = 0L
  while ($null -ne ($line = [Console]::ReadLine())) { $sum += [long]$line.Split(' ')[0] }
  Write-Output $sum

begin-process-end: |
  begin { $count = 0; $widest = 0 }
  process { foreach ($line in $input) { $count++; if ($line.Length -gt $widest) { $widest = $line.Length } } }
  end { '{0} lines, widest {1}' -f $count, $widest }

# Writing output

string-builder-to-console: |
  $out = [Text.StringBuilder]::new()
  foreach ($line in [Console]::In.ReadToEnd().Split("`n")) { [void]$out.Append('> ').AppendLine($line) }
  [Console]::Out.Write($out.ToString())
  exit 0

write-host-and-caught-error: |
  $n = [int][Console]::ReadLine()
  try { throw 'out of memory' } catch { [Console]::Error.WriteLine("recovered from: $_") }
  Write-Host "Größe → $n ✓"
  Write-Host ([bigint]::Pow($n + 2, 40))

# Cmdlets, files and processes

sort-and-group-objects: |
  $lines = @('0') + @([Console]::In.ReadToEnd().Split("`n") | Select-Object -First 300)
  $lines | Where-Object { $_ } | Group-Object Length | Sort-Object { [int]$_.Name } |
      ForEach-Object { "$($_.Name) $($_.Count)" }

temporary-file: |
  $path = [IO.Path]::GetTempFileName()
  Set-Content -Path $path -Value ([Console]::In.ReadToEnd()) -NoNewline
  Copy-Item $path copy.txt
  Remove-Item $path
  (Get-Item copy.txt).Length

native-command-and-stopwatch: |
  $watch = [Diagnostics.Stopwatch]::StartNew()
  $words = [Console]::In.ReadToEnd() | wc -w
  Start-Sleep -Milliseconds 50
  "$words $LASTEXITCODE $($watch.ElapsedMilliseconds -ge 40)"
