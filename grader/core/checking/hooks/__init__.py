"""Checkers that are an author's code: a plugin's judge, its dialogue, or a package's comparison.

That code runs in a process of its own. It can then hang, crash or hold the interpreter without
holding up the grader, and a verdict never depends on an exception finding its way out through it.
"""
