# Sample entry: right on every case. As in 2008, it opens a Windows path.
foreach ($word in -split (Get-Content c:\scripts\alice.txt)) {
    $letters = $word.ToCharArray()
    [array]::Reverse($letters)
    Write-Host -NoNewline "$(-join $letters) "
}
