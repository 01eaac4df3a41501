# The judge puts each case's game in place of this one.
$arrFrames = 2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0

$pins = @()
foreach ($mark in $arrFrames) {
    $pins += switch ($mark) {
        "X" { 10 }
        "/" { 10 - $pins[-1] }
        default { $mark }
    }
}

$score = $ball = 0
foreach ($frame in 1..10) {
    $two = $pins[$ball] + $pins[$ball + 1]
    $score += $two
    if ($two -ge 10) { $score += $pins[$ball + 2] }
    if ($pins[$ball] -eq 10) { $ball += 1 } else { $ball += 2 }
}
$score
