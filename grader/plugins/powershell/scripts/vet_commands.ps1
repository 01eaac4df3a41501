# The part of vetting.ps1 that judges commands and their arguments.
using namespace System.Management.Automation.Language

# Whether an argument of Select-Object or its kin can fetch only allowed properties.
function Test-Selection($Node) {
    if ($Node -is [ArrayLiteralAst]) {
        return $Node.Elements.Where({ !(Test-Selection $_) }).Count -eq 0
    }
    if ($Node -is [HashtableAst]) {
        foreach ($pair in $Node.KeyValuePairs) {
            $isLabel = $pair.Item1.Value -in 'n', 'name', 'l', 'label'
            if (!$isLabel -and !(Test-Selection $pair.Item2.GetPureExpression())) { return $false }
        }
        return $true
    }
    if ($Node -is [StringConstantExpressionAst]) { return Test-Property $Node.Value }
    $Node -is [ScriptBlockExpressionAst]
}

function Test-TypeArgument($Node) {
    if ($Node -isnot [StringConstantExpressionAst]) { return $false }
    $literal = "[$($Node.Value)]"
    $tree = [Parser]::ParseInput($literal, [ref] $null, [ref] $null)
    $type = $tree.Find({ $args[0] -is [TypeExpressionAst] }, $false)
    $type -and $type.Extent.Text -eq $literal -and (Test-Type $type.TypeName)
}

# Some commands take the name of a member or a type as an argument.
function Test-Argument([string] $Command, $Argument, $Before, [int] $Place) {
    if ($Command -eq 'ForEach-Object') { return $Argument -is [ScriptBlockExpressionAst] }
    if ($Command -in 'Select-Object', 'Group-Object', 'Measure-Object') {
        $isCount = $Before -is [CommandParameterAst] -and
            $Before.ParameterName -in 'First', 'Last', 'Skip', 'SkipLast', 'Index'
        return $isCount -or (Test-Selection $Argument)
    }
    if ($Command -ne 'New-Object') { return $true }
    $parameter = if ($Before -is [CommandParameterAst]) { $Before.ParameterName }
    if ($parameter -and 'TypeName' -like "$parameter*") { return Test-TypeArgument $Argument }
    # The type must come first. After it, only its parameter's name makes an argument the type.
    $Place -gt 0 -or (!$parameter -and (Test-TypeArgument $Argument))
}

function Resolve-CommandName($Node) {
    $name = $Node.GetCommandName()
    if (!$name) { return '' }
    $alias = $aliases[$name]
    if ($alias) { $alias } else { $name }
}

function Test-Command($Node) {
    $name = Resolve-CommandName $Node
    if ($Node.CommandElements[0] -is [ScriptBlockExpressionAst] -or $ownFunctions.Contains($name)) {
        # The common parameters, such as -OutVariable, are no parameters of the script's own.
        $parameters = $ownParameters
    } elseif ($allowed.Commands.ContainsKey($name)) {
        $parameters = $allowed.Commands[$name]
    } else {
        return $false
    }
    $elements = $Node.CommandElements
    $place = 0
    for ($index = 1; $index -lt $elements.Count; $index++) {
        $argument, $before = $elements[$index], $elements[$index - 1]
        if ($argument -is [CommandParameterAst]) {
            $start = [WildcardPattern]::Escape($argument.ParameterName)
            if (!(@($parameters) -like "$start*")) { return $false }
            $argument, $before = $argument.Argument, $argument
            if (!$argument) { continue }
        } elseif ($before -is [CommandParameterAst] -and $before.Argument) {
            $before = $null
        }
        if (!(Test-Argument $name $argument $before $place)) { return $false }
        $place++
    }
    $true
}

# The functions that are sure to be defined when they are called. Until then, or if its definition
# is never reached, a function's name stands for any command or program that has it too.
function Get-OwnFunction($Tree, $Commands) {
    if (!$Tree.EndBlock.Unnamed) { return }
    $definitions = $Tree.EndBlock.Statements.Where({ $_ -is [FunctionDefinitionAst] })
    if (!$definitions) { return }
    $names = @($definitions.Name) -match '^[\w-]+$'  # with no scope or path
    foreach ($command in $Commands) {
        $extent = $command.Extent
        if ($extent.StartOffset -ge $definitions[-1].Extent.EndOffset) { continue }
        if ((Resolve-CommandName $command) -notin $names) { continue }
        $holder = $command
        while ($holder -and $holder -notin $definitions) { $holder = $holder.Parent }
        if (!$holder) { return }
    }
    $names
}
