# Stands in for the commands that expect a person at a console, or that would spoil the output.

function Read-Host($Prompt) {
    # "Press Enter to close" must not take a line of the input, and print it.
    if ($Prompt -notmatch '^\W*(press|hit)\b') { [Console]::In.ReadLine() }
}

function Write-Warning($Message) { [Console]::Error.WriteLine($Message) }

function Clear-Host {}

function Pause {}
