# Makes Test-Path fail for the registry, as other commands do. It would say "no" in silence.
function Test-Path {
    $piped = @($input)
    foreach ($path in @($args | ForEach-Object { $_ }) + $piped) {
        if ("$path" -match '^(HKLM:|HKCU:|Registry::)') { Get-Item -LiteralPath $path }
    }
    if ($MyInvocation.ExpectingInput) {
        $piped | Microsoft.PowerShell.Management\Test-Path @args
    } else {
        Microsoft.PowerShell.Management\Test-Path @args
    }
}
