' Built-in functions that Wine 8 lacks. An entry gets those that it calls.

Function Join(items, separator)
    Dim i
    Join = ""
    For i = 0 To UBound(items)
        If i > 0 Then Join = Join & separator
        Join = Join & items(i)
    Next
End Function
