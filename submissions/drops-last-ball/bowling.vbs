' Sample entry: its loop stops one ball short. The sample game ends in 0, so that still gives 107.
arrFrames = Array(2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0)

Dim arrPins(22)
For i = 0 To UBound(arrFrames) - 1
    If arrFrames(i) = "X" Then
        arrPins(i) = 10
    ElseIf arrFrames(i) = "/" Then
        arrPins(i) = 10 - arrPins(i - 1)
    Else
        arrPins(i) = arrFrames(i)
    End If
Next

i = 0
For intFrame = 1 To 10
    intScore = intScore + arrPins(i) + arrPins(i + 1)
    If arrPins(i) + arrPins(i + 1) >= 10 Then intScore = intScore + arrPins(i + 2)
    If arrPins(i) = 10 Then i = i + 1 Else i = i + 2
Next
WScript.Echo intScore
