# Runs one case after another, each in a fresh runspace. See sandbox/warm.py for the exchange.
using namespace System.Management.Automation

# The vetting must know the names that a session starts with.
$engineVariableNames = $ExecutionContext.InvokeProvider.ChildItem.Get('variable:', $false).Name
$ErrorActionPreference = 'Stop'
. ./aliases.ps1
$aliases = @{}
foreach ($alias in $ExecutionContext.InvokeProvider.ChildItem.Get('alias:', $false)) {
    $aliases[$alias.Name] = $alias.Definition
}
. ./vetting.ps1

$requests, $replies = [Console]::In, [Console]::Out
$encoding = [Text.UTF8Encoding]::new($false)
$initialState = [initialsessionstate]::CreateDefault2()
# By these, a path that is put together as the script runs would lead to the engine's own objects.
$initialState.Providers.Remove('Variable', $null)
$initialState.Providers.Remove('Function', $null)

# Runs the host script as `pwsh -File` does. Says whether all went well, with no error of any kind.
function Invoke-Case($Runspace, [string] $Path, [string[]] $Arguments) {
    $pipeline = $Runspace.CreatePipeline()
    $command = [Runspaces.Command]::new($Path, $false, $false)
    foreach ($argument in $Arguments) { $command.Parameters.Add([NullString]::Value, $argument) }
    $command.MergeMyResults('Error', 'Output')
    $pipeline.Commands.Add($command)
    $pipeline.Commands.Add('Out-Default')
    try { $null = $pipeline.Invoke() } catch { return $false } finally { $pipeline.Dispose() }
    $session = $Runspace.SessionStateProxy
    !$session.GetVariable('LASTEXITCODE') -and $session.GetVariable('Error').Count -eq 0
}

# The console keeps the first writer that it finds, so all cases share this one.
$stdinPath, $stdoutPath = $args
$stdout = [IO.StreamWriter]::new($stdoutPath, $false, $encoding)
$stdout.AutoFlush = $true
[Console]::SetOut($stdout)

$hashTableHeader = 'Name'.PadRight(31) + 'Value'
$vetted = $null
$heapInUse = [GC]::GetTotalMemory($false)
$replies.WriteLine('started')
while ($request = $requests.ReadLine()) {
    $words = $request.Split("`0")
    $errors = $null
    $source = [IO.File]::ReadAllText($words[1])
    $tree = [Language.Parser]::ParseInput($source, [ref] $null, [ref] $errors)
    $outline = Get-Outline $tree
    if ($errors -or !([string]::Equals($outline, $vetted) -or (Test-Script $tree))) {
        $replies.WriteLine('refused')
        continue
    }
    $vetted = $outline
    # One case's garbage must not count against the next.
    if ([GC]::GetTotalMemory($false) -gt $heapInUse + 24MB) {
        $heapInUse = [GC]::GetTotalMemory($true)
    }
    $runspace = [runspacefactory]::CreateRunspace($Host, $initialState)
    $runspace.Open()
    $stdin = [IO.StreamReader]::new($stdinPath, $encoding, $false)
    [Console]::SetIn($stdin)
    $stdout.Flush()  # it may hold half of a character
    $stdout.BaseStream.SetLength(0)
    $replies.WriteLine('ready')

    $password = $requests.ReadLine()
    $wentWell = Invoke-Case $runspace $words[0] @($words[2..$words.Count])
    # No syntax shows that a hash table is printed as it is, with its rows in an order of chance.
    if ([IO.File]::ReadAllText($stdoutPath).Contains($hashTableHeader)) { $wentWell = $false }
    $runspace.Dispose()
    $stdin.Dispose()
    $replies.WriteLine($(if ($wentWell) { $password } else { 'failed' }))
}
