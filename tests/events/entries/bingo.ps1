$calls = 1..75 | ForEach-Object { "BINGO"[[math]::Floor(($_ - 1) / 15)] + "$_" }
$task, $size, $free = -split (Read-Host)

if ($task -eq "draws") {
    foreach ($draw in 1..$size) { ($calls | Get-Random -Count 75) -join " " }
} elseif ($task -eq "cards") {
    foreach ($card in 1..$size) {
        $cells = foreach ($low in 1, 16, 31, 46, 61) { $low..($low + 14) | Get-Random -Count 5 }
        if ($free -gt 0) { 0..24 | Get-Random -Count $free | ForEach-Object { $cells[$_] = "FS" } }
        foreach ($row in 0..4) { $cells[(0, 5, 10, 15, 20).ForEach({ $_ + $row })] -join " " }
    }
} else {
    $cells = foreach ($row in 1..5) { -split (Read-Host) }
    $lines = @((0, 6, 12, 18, 24), (4, 8, 12, 16, 20))
    foreach ($i in 0..4) {
        $lines += , ((5 * $i)..(5 * $i + 4))
        $lines += , ($i, ($i + 5), ($i + 10), ($i + 15), ($i + 20))
    }
    $marked = @{ FS = $true }
    while ($call = Read-Host) {
        if ($call -notin $calls) { "INVALID"; continue }
        $number = $call.Substring(1)
        if ($marked[$number]) { "REPEAT"; continue }
        $marked[$number] = $true
        foreach ($line in $lines) {
            if (-not $cells[$line].Where({ -not $marked[$_] })) { "BINGO $($cells[$line])"; exit }
        }
        if ($number -in $cells) { "HIT" } else { "MISS" }
    }
}
