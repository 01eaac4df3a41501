' Sample entry: right on every case. As in 2008, the judges replace the array.
Option Explicit
Dim arrFrames, intBall, intFrame, intScore

arrFrames = Array(2, 5, 7, "/", 8, 1, "X", 9, "/", _
                  5, 3, 7, 0, 4, 5, "X", 2, 0)

Function Pins(intAt)
    If arrFrames(intAt) = "X" Then
        Pins = 10
    ElseIf arrFrames(intAt) = "/" Then
        Pins = 10 - arrFrames(intAt - 1)
    Else
        Pins = arrFrames(intAt)
    End If
End Function

intBall = 0
For intFrame = 1 To 10
    intScore = intScore + Pins(intBall) + Pins(intBall + 1)
    If arrFrames(intBall) = "X" Or arrFrames(intBall + 1) = "/" Then
        intScore = intScore + Pins(intBall + 2)
    End If
    If arrFrames(intBall) <> "X" Then intBall = intBall + 1
    intBall = intBall + 1
Next
WScript.Echo "Final score:", intScore
