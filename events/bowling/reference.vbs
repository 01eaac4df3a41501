' The judge puts each case's game in place of this one.
arrFrames = Array(2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0)

Dim pins(21)
For i = 0 To UBound(arrFrames)
    Select Case arrFrames(i)
        Case "X": pins(i) = 10
        Case "/": pins(i) = 10 - pins(i - 1)
        Case Else: pins(i) = arrFrames(i)
    End Select
Next

score = 0
ball = 0
For frame = 1 To 10
    two = pins(ball) + pins(ball + 1)
    score = score + two
    If two >= 10 Then score = score + pins(ball + 2)
    If pins(ball) = 10 Then ball = ball + 1 Else ball = ball + 2
Next
WScript.Echo score
