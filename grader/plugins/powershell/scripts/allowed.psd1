# All that a script may use and still run warm. Nothing here changes the process or its files, or
# gives a result by chance. What is missing costs only time, so leave out whatever is in doubt.
@{
    # The kinds of node in a syntax tree that need no closer look, without their "Ast".
    Syntax = @(
        'ArrayExpression', 'ArrayLiteral', 'BreakStatement', 'CatchClause', 'CommandExpression'
        'CommandParameter', 'ConstantExpression', 'ContinueStatement', 'ConvertExpression'
        'DoUntilStatement', 'DoWhileStatement', 'ExitStatement', 'ExpandableStringExpression'
        'ForEachStatement', 'ForStatement', 'FunctionDefinition', 'Hashtable', 'IfStatement'
        'IndexExpression', 'NamedAttributeArgument', 'NamedBlock', 'ParamBlock', 'Parameter'
        'ParenExpression', 'ReturnStatement', 'ScriptBlock', 'ScriptBlockExpression'
        'StatementBlock', 'SubExpression', 'SwitchStatement', 'TernaryExpression'
        'ThrowStatement', 'TryStatement', 'UnaryExpression', 'AssignmentStatement'
        'WhileStatement'
    )

    # Each with its parameters.
    Commands = @{
        'Clear-Host' = @()
        'Compare-Object' = 'ReferenceObject', 'DifferenceObject', 'IncludeEqual',
            'ExcludeDifferent', 'PassThru', 'CaseSensitive', 'SyncWindow'
        'ForEach-Object' = 'Begin', 'Process', 'End'
        'Format-List' = @('Property')
        'Format-Table' = 'Property', 'AutoSize', 'HideTableHeaders', 'Wrap'
        'Get-ChildItem' = 'Path', 'LiteralPath', 'Filter', 'Include', 'Exclude', 'Recurse', 'File',
            'Directory', 'Name'
        'Get-Content' = 'Path', 'LiteralPath', 'Raw', 'TotalCount', 'Head', 'First', 'Tail',
            'Delimiter', 'ReadCount', 'Encoding'
        'Get-Item' = 'Path', 'LiteralPath'
        'Get-Unique' = @('AsString')
        'Group-Object' = 'Property', 'NoElement', 'CaseSensitive'
        'Join-Path' = 'Path', 'ChildPath'
        'Measure-Object' = 'Property', 'Sum', 'Average', 'Maximum', 'Minimum', 'Line', 'Word',
            'Character', 'IgnoreWhiteSpace'
        'New-Object' = 'TypeName', 'ArgumentList'
        'Out-Host' = @()
        'Out-Null' = @()
        'Out-String' = 'Stream', 'Width', 'NoNewline'
        'Pause' = @()
        'Read-Host' = @('Prompt')
        'Select-Object' = 'Property', 'ExpandProperty', 'First', 'Last', 'Skip', 'SkipLast',
            'Index', 'Unique'
        'Set-StrictMode' = 'Version', 'Off'
        'Sort-Object' = 'Property', 'Descending', 'Unique', 'CaseSensitive', 'Stable', 'Top'
        'Split-Path' = 'Path', 'Leaf', 'Parent'
        'Test-Path' = 'Path', 'LiteralPath', 'PathType'
        'Where-Object' = 'FilterScript', 'EQ', 'NE', 'LT', 'LE', 'GT', 'GE', 'Like', 'NotLike',
            'Match', 'NotMatch', 'In', 'NotIn', 'Contains'
        'Write-Host' = 'Object', 'NoNewline', 'Separator', 'ForegroundColor', 'BackgroundColor'
        'Write-Output' = 'InputObject', 'NoEnumerate'
    }

    # Types that a script may cast to and make, as it writes them, less any "System.".
    Types = @(
        'array', 'bigint', 'bool', 'boolean', 'byte', 'char', 'CmdletBinding', 'datetime', 'decimal'
        'double', 'float', 'hashtable', 'int', 'int16', 'int32', 'int64', 'long', 'object'
        'ordered', 'OutputType', 'Parameter', 'pscustomobject', 'psobject', 'ref', 'regex', 'single'
        'string', 'switch', 'timespan', 'uint16', 'uint32', 'uint64', 'void'
        'Collections.ArrayList', 'Collections.Queue', 'Collections.Stack'
        'Collections.Generic.Dictionary', 'Collections.Generic.HashSet', 'Collections.Generic.List'
        'Collections.Generic.Queue', 'Collections.Generic.SortedDictionary'
        'Collections.Generic.SortedSet', 'Collections.Generic.Stack'
        'IO.StreamReader', 'Numerics.BigInteger', 'Text.RegularExpressions.Regex'
        'Text.StringBuilder'
    )

    # Every static member of these is a constant or a pure function.
    PureTypes = @(
        'bigint', 'bool', 'byte', 'char', 'DayOfWeek', 'decimal', 'double', 'int', 'int32', 'int64'
        'long', 'math', 'MidpointRounding', 'Numerics.BigInteger', 'StringComparison'
        'StringSplitOptions', 'Text.RegularExpressions.RegexOptions', 'timespan', 'uint32', 'uint64'
    )

    StaticMembers = @{
        'array' = 'BinarySearch', 'Clear', 'Copy', 'IndexOf', 'LastIndexOf', 'Reverse', 'Sort'
        'Console' = 'In', 'Out', 'Read', 'ReadLine', 'Write', 'WriteLine'
        'Convert' = 'ToByte', 'ToChar', 'ToDecimal', 'ToDouble', 'ToInt32', 'ToInt64', 'ToString'
        'datetime' = 'DaysInMonth', 'IsLeapYear', 'Parse', 'ParseExact'
        'Environment' = @('NewLine')
        'IO.File' = 'Exists', 'OpenText', 'ReadAllBytes', 'ReadAllLines', 'ReadAllText', 'ReadLines'
        'regex' = 'Escape', 'IsMatch', 'Match', 'Matches', 'Replace', 'Split'
        'string' = 'Compare', 'CompareOrdinal', 'Concat', 'Empty', 'Equals', 'Format',
            'IsNullOrEmpty', 'IsNullOrWhiteSpace', 'Join'
    }

    Methods = @(
        'Add', 'AddDays', 'AddHours', 'AddMinutes', 'AddMonths', 'AddRange', 'AddSeconds'
        'AddYears', 'Append', 'AppendFormat', 'AppendLine', 'Clear', 'Clone', 'Close', 'CompareTo'
        'Contains', 'ContainsKey', 'ContainsValue', 'Dequeue', 'EndsWith', 'Enqueue', 'Equals'
        'Flush', 'ForEach', 'GetEnumerator', 'GetLength', 'GetRange', 'GetUpperBound', 'IndexOf'
        'IndexOfAny', 'Insert', 'IsMatch', 'LastIndexOf', 'Match', 'Matches', 'MoveNext', 'PadLeft'
        'PadRight', 'Peek', 'Pop', 'Push', 'Read', 'ReadLine', 'ReadToEnd', 'Remove', 'RemoveAt'
        'RemoveRange', 'Replace', 'Reverse', 'Sort', 'Split', 'SplitAsMeant', 'StartsWith'
        'Substring', 'Subtract', 'ToArray', 'ToCharArray', 'ToLower', 'ToLowerInvariant'
        'ToLongDateString', 'ToShortDateString', 'ToString', 'ToUpper', 'ToUpperInvariant', 'Trim'
        'TrimEnd', 'TrimStart', 'TryGetValue', 'Where', 'Write', 'WriteLine'
    )

    Properties = @(
        'Average', 'BaseName', 'Characters', 'Count', 'Current', 'Date', 'Day', 'DayOfWeek'
        'DayOfYear', 'Days', 'EndOfStream', 'Extension', 'FullName', 'Group', 'Groups', 'Hour'
        'Hours', 'Index', 'InputObject', 'Key', 'Keys', 'Length', 'Lines', 'Maximum', 'Minimum'
        'Minute', 'Minutes', 'Month', 'Name', 'PSIsContainer', 'Second', 'Seconds', 'SideIndicator'
        'Success', 'Sum', 'TotalDays', 'TotalHours', 'TotalMinutes', 'TotalSeconds', 'Value'
        'Values', 'Words', 'Year'
    )

    # A key of one of the script's own tables is a property too, unless it starts with "PS" or is a
    # member of one of these. A script can come by them, and they lead into the engine.
    EngineTypes = 'AliasInfo', 'ErrorRecord', 'ScriptBlock'

    # Of those that the engine defines.
    Variables = @(
        '?', '_', 'args', 'ErrorActionPreference', 'false', 'input', 'null', 'PSItem', 'true'
    )

    # Texts that would name the process's own streams and accounts, or the engine's objects.
    NoPaths = '^/(dev|proc)\b|^(variable|function):'

    # These show a hash table's order, which each process draws by chance.
    ShowingOrder = @(
        'Format-List', 'Format-Table', 'GetEnumerator', 'Keys', 'Out-String', 'Values'
    )
}
