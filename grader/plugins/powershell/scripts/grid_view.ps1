# Prints the table that Windows would show in a window.
function Out-GridView {
    param(
        [Parameter(ValueFromPipeline)] $InputObject,
        [string] $Title,
        [string] $OutputMode = 'None',
        [switch] $PassThru,
        [switch] $Wait
    )
    begin {
        $rows = [Collections.ArrayList]::new()
        # Nobody is here to pick rows, so this fails as any other prompt does.
        if ($PassThru -or $OutputMode -ne 'None') { $Host.UI.ReadLine() }
    }
    process { $rows.AddRange(@($InputObject)) }
    end {
        # A window has room for every column, and its rows never enter the pipeline.
        [Console]::Out.Write(($rows | Format-Table -AutoSize | Out-String -Width 4096) -join '')
    }
}
