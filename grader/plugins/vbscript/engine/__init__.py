"""VBScript 5.8 and the Windows Script Host, on Python's standard library alone.

A script's text becomes a tree in `syntax`, and then Python source in `translation`. `runtime` loads
and runs that, with the Variants of `values`, the functions of `library` and the objects of `host`.
`cscript` is the command that puts them together.

The package is also loaded by the name `engine`, so all of its imports are relative.
"""
