# Adds the method that stands in for .Split() where the source alone cannot tell whether its
# separator is a set of characters, as in Windows PowerShell, or one whole, as in PowerShell 7.
Update-TypeData -TypeName System.Object -MemberType ScriptMethod -MemberName '<METHOD>' -Value {
    $separator = $args[0]
    if ($separator -is [string] -and $separator.Length -gt 1 -and @($this)[0] -is [string]) {
        $characters = $separator.ToCharArray()
        if ($separator -cmatch '<SURELY_A_SET>') {
            $separator = $characters
        } elseif ($separator -cnotmatch '<SURELY_WHOLE>') {
            $text = $this -join "`0"
            $marks = $separator.Replace(' ', '').ToCharArray()
            # Letters in their order, such as 'aeiou', are a set. Others are a word.
            $letters = ($separator -replace '[\W_]').ToLowerInvariant().ToCharArray()
            $sorted = $letters.Clone()
            [array]::Sort($sorted)
            $isWord = -join $letters -ne -join $sorted
            if (!$isWord -and !$text.Contains($separator) -and $text.IndexOfAny($marks) -ge 0) {
                $separator = $characters
            }
        }
    }
    if ($args.Count -eq 1) { return , $this.Split($separator) }
    $second = $args[1]
    if ($separator -is [char[]] -and $second -is [string] -and $second -match '^(none|remo|trim)') {
        $second = [StringSplitOptions] $second
    }
    if ($args.Count -eq 2) { return , $this.Split($separator, $second) }
    if ($args.Count -eq 3) { return , $this.Split($separator, $second, $args[2]) }
    , $this.Split([char[]] $args)
}
