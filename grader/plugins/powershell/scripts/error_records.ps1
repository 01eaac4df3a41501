# As the engine exits, writes its records of errors to stderr, each behind <MARK>.
# It leaves out those that the script threw or wrote itself.
$null = Register-EngineEvent PowerShell.Exiting -SupportEvent -Action {
    foreach ($record in $global:Error) {
        if ($record -isnot [Management.Automation.ErrorRecord]) { continue }
        if (!$record.Exception.TargetSite) { continue }  # it was made, and never raised
        if ($record.CategoryInfo.Activity -eq 'Write-Error') { continue }
        if ($record.Exception.WasThrownFromThrowStatement) {
            if (!$record.CategoryInfo.Activity) { continue }
        }
        $kind = $record.Exception.GetType().Name
        $line = "$kind $($record.FullyQualifiedErrorId) $record" -replace '\s', ' '
        [Console]::Error.WriteLine("<MARK> $line")
    }
}
