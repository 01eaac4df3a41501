Set files = CreateObject("Scripting.FileSystemObject")
Set source = files.OpenTextFile("C:\Scripts\Alice.txt")

Do Until source.AtEndOfStream
    words = Split(Replace(source.ReadLine, vbTab, " "), " ")
    For i = 0 To UBound(words)
        words(i) = StrReverse(words(i))
    Next
    WScript.Echo Join(words, " ")
Loop
source.Close
