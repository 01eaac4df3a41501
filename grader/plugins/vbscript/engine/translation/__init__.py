"""Turns a script's tree into Python source.

Each procedure becomes a function, and the code outside them becomes one more. A variable is a list
of one item, so that it can be passed by reference. The source calls only the names in
`runtime.support`, and a script's own text enters it only through `identifier` and `repr`.
"""
