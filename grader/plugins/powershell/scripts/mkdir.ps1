# Makes folders and returns them, as on Windows. Linux's own program returns nothing.
function mkdir {
    [CmdletBinding(SupportsShouldProcess)]
    param(
        [Parameter(Position = 0, ValueFromPipeline)] [string[]] $Path,
        [string] $Name,
        [switch] $Force
    )
    process { New-Item -ItemType Directory @PSBoundParameters }
}
