# Decides from a script's syntax tree whether it keeps to allowed.psd1, and so may run warm.
using namespace System.Collections.Generic
using namespace System.Management.Automation.Language

. ./vet_names.ps1
. ./vet_commands.ps1

function New-NameSet([string[]] $Names) {
    , [HashSet[string]]::new([string[]] @($Names), [StringComparer]::OrdinalIgnoreCase)
}

$allowed = [Parser]::ParseFile("$pwd/allowed.psd1", [ref] $null, [ref] $null).
    EndBlock.Statements[0].PipelineElements[0].Expression.SafeGetValue()
$plainSyntax = New-NameSet $allowed.Syntax.ForEach({ "${_}Ast" })
$engineVariables = New-NameSet ($engineVariableNames + 'PROFILE', 'LASTEXITCODE', 'MyInvocation')
$engineMembers = New-NameSet $allowed.EngineTypes.ForEach({
    ([type] "Management.Automation.$_").GetMembers().Name
})

# Whether a node is allowed, its children apart.
function Test-Node($Node) {
    switch ($Node.GetType().Name) {
        'VariableExpressionAst' { return Test-Variable $Node }
        'StringConstantExpressionAst' { return $Node.Value -notmatch $allowed.NoPaths }
        'PipelineAst' { return !$Node.Background }
        'BinaryExpressionAst' {
            return $Node.Operator -ne 'As' -or $Node.Right -is [TypeExpressionAst]
        }
        'CommandAst' { return Test-Command $Node }
        'MemberExpressionAst' { return Test-Member $Node }
        'InvokeMemberExpressionAst' { return Test-Member $Node }
        'TypeConstraintAst' { return Test-Type $Node.TypeName }
        'AttributeAst' { return Test-Type $Node.TypeName }
        'TypeExpressionAst' {
            $parent = $Node.Parent
            if ($parent.Static) { return $parent.Expression -eq $Node }
            return $parent.Operator -in 'As', 'Is', 'IsNot' -and $parent.Right -eq $Node -and
                (Test-Type $Node.TypeName)
        }
        'FileRedirectionAst' { return $Node.Location.Extent.Text -eq '$null' }
    }
    $false
}

# Whether its output could follow the order of a hash table, which is a matter of chance.
function Test-OrderShows($Nodes) {
    $hasTable = $shows = $false
    foreach ($node in $Nodes) {
        if ($node -is [HashtableAst]) {
            $cast = if ($node.Parent -is [ConvertExpressionAst]) { $node.Parent.Type.TypeName.Name }
            $isArgument = $node.Parent -is [CommandAst] -or $node.Parent.Parent -is [CommandAst]
            $isColumn = $isArgument -and $node.KeyValuePairs.Item1.Value -match '^e(xpression)?$'
            if ($cast -notin 'ordered', 'pscustomobject' -and !$isColumn) { $hasTable = $true }
        } elseif ($node -is [StringConstantExpressionAst]) {
            if ($node.Value -eq 'hashtable') { $hasTable = $true }
            if ($node.Value -in $allowed.ShowingOrder) { $shows = $true }
            if ($aliases[$node.Value] -in $allowed.ShowingOrder) { $shows = $true }
        } elseif ($node -is [VariableExpressionAst]) {
            if ($node.VariablePath.UserPath -eq 'Matches') { $hasTable = $true }
        } elseif ($node -is [ConvertExpressionAst]) {
            $makesObject = $node.Type.TypeName.Name -in 'pscustomobject', 'psobject'
            if ($makesObject -and $node.Child -isnot [HashtableAst]) { $shows = $true }
        } elseif ($node -is [TypeExpressionAst] -or $node -is [TypeConstraintAst]) {
            if ($node.TypeName.Name -eq 'hashtable') { $hasTable = $true }
        }
    }
    $hasTable -and $shows
}

function Test-Script($Tree) {
    if ($Tree.ScriptRequirements) { return $false }
    $nodes = $Tree.FindAll({ $true }, $true)

    # The functions that judge a node read those that start with "own".
    $commands, $ownKeys, $ownParameters = @(), (New-NameSet @()), @()
    foreach ($node in $nodes) {
        if ($node -is [CommandAst]) {
            $commands += $node
        } elseif ($node -is [HashtableAst]) {
            foreach ($pair in $node.KeyValuePairs) { $null = $ownKeys.Add($pair.Item1.Value) }
        } elseif ($node -is [ParameterAst]) {
            $ownParameters += @($node.Name.VariablePath.UserPath) -notmatch 'variable|^.v$'
        }
    }
    $ownFunctions = New-NameSet @(Get-OwnFunction $Tree $commands)

    foreach ($node in $nodes) {
        if ($plainSyntax.Contains($node.GetType().Name)) { continue }
        if (!(Test-Node $node)) { return $false }
    }
    !(Test-OrderShows $nodes)
}

# A script's text, less the lists of constants that it assigns at its top level. Those are all that
# differs when a case's input is bound to a variable, and vetting costs more than most cases do.
function Get-Outline($Tree) {
    $text = $Tree.Extent.Text
    $outline, $done = '', 0
    foreach ($statement in $Tree.EndBlock.Statements) {
        if ($statement -isnot [AssignmentStatementAst]) { continue }
        $list = $statement.Right.Expression
        if ($list -isnot [ArrayExpressionAst]) { continue }
        $computed = $list.Find({
            param($node)
            if ($node -is [ConstantExpressionAst]) { return $false }
            if ($node -is [PipelineAst]) { return $node.Background }
            $node.GetType().Name -notmatch '^(Array\w+|CommandExpression|StatementBlock)Ast$'
        }, $true)
        if ($computed) { continue }
        $outline += $text.Substring($done, $list.Extent.StartOffset - $done) + '@()'
        $done = $list.Extent.EndOffset
    }
    $outline + $text.Substring($done)
}
