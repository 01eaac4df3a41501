# In an event on a terminal, Read-Host shows its prompt.
function Read-Host([Parameter(ValueFromRemainingArguments)] $Prompt, [switch] $MaskInput) {
    if ($Prompt) { [Console]::Out.Write("${Prompt}: ") }
    [Console]::In.ReadLine()
}
