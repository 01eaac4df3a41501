"""One thin file a command.

`grade --help` imports them all, and starts in a fifth of the time because each imports the rest of
the grader only when it runs.
"""
