# Prints the syntax errors of the file that $script names, and fails if there are any.
$found = $null
$parser = [Management.Automation.Language.Parser]
$null = $parser::ParseFile("$pwd/$script", [ref]$null, [ref]$found)
foreach ($e in $found) {
    [Console]::Error.WriteLine("$($e.Message)`nAt ${script}:$($e.Extent.StartLineNumber) char:1")
}
exit $found.Count
