# The part of vetting.ps1 that judges types, members and variables.
using namespace System.Management.Automation.Language

function Get-TypeKey([string] $Name) { $Name -replace '^system\.' }

function Test-Type($Name) {
    if ($Name -is [ArrayTypeName]) { return Test-Type $Name.ElementType }
    if ($Name -isnot [GenericTypeName]) { return (Get-TypeKey $Name.FullName) -in $allowed.Types }
    foreach ($part in @($Name.TypeName) + $Name.GenericArguments) {
        if (!(Test-Type $part)) { return $false }
    }
    $true
}

function Test-Property([string] $Name) {
    if ($Name -in $allowed.Properties) { return $true }
    $ownKeys.Contains($Name) -and !$engineMembers.Contains($Name) -and $Name -notlike 'PS*'
}

function Test-StaticMember($Node) {
    if ($Node.Expression -isnot [TypeExpressionAst]) { return $false }
    $name = $Node.Member.Value
    if ($name -eq 'new') { return Test-Type $Node.Expression.TypeName }
    $type = Get-TypeKey $Node.Expression.TypeName.FullName
    # All cases share that writer, so it may only be written to.
    if ($name -eq 'Out') {
        $call = $Node.Parent
        if ($call.Expression -ne $Node) { return $false }
        if ($call.Member.Value -notin 'Write', 'WriteLine', 'Flush') { return $false }
    }
    $type -in $allowed.PureTypes -or $name -in $allowed.StaticMembers[$type]
}

function Test-Member($Node) {
    if ($Node.Member -is [ConstantExpressionAst] -and $Node.Member.Value -is [int]) { return $true }
    if ($Node.Member -isnot [StringConstantExpressionAst]) { return $false }
    if ($Node.Static) { return Test-StaticMember $Node }
    $name = $Node.Member.Value
    if ($Node -isnot [InvokeMemberExpressionAst]) { return Test-Property $name }
    # Given a text or a type in place of code, it calls any method or makes any object.
    if ($name -eq 'ForEach') { return @($Node.Arguments)[0] -is [ScriptBlockExpressionAst] }
    $name -in $allowed.Methods
}

function Test-Variable($Node) {
    $path = $Node.VariablePath
    if ($Node.Splatted -or $path.IsDriveQualified) { return $false }
    $name = $path.UserPath -replace '^\w+:'
    $name -in $allowed.Variables -or !($engineVariables.Contains($name) -or $name -like 'PS*')
}
