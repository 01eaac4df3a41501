"""Parts of the patterns that find an error's place."""

OWN_FILE = r"(?>/\S*/work/)?(?:\./)?(?P<file>[^\s/:\"'()<.][^\s:\"'()]{0,200}\.[\w+]{1,4})"
"""A pattern for the path of a file in the working directory, and not of one of the system's."""
OWN_LINE = rf"{OWN_FILE}:(?P<line>\d+)"
SOME_LINES = r"(?:.*+\n){0,100}?"
