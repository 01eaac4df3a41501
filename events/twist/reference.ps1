foreach ($line in Get-Content C:\Scripts\Alice.txt) {
    $twisted = foreach ($word in -split $line) {
        $letters = $word.ToCharArray()
        [array]::Reverse($letters)
        -join $letters
    }
    $twisted -join " "
}
