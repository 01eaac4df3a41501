"""Programs that ignore their input and print rubbish, which every judge must reject."""

from grader.model import Program

_SOURCES = {
    "empty output": "",
    "stray words": "print('lorem ipsum dolor\\n' * 3)",
    "stray bytes": "import os; os.write(1, bytes(range(255, 57, -1)) + b'\\0\\n')",
    "a list of numbers": "print(*range(301), -987654321)",
}


def junk_programs() -> dict[str, Program]:
    """By what each prints."""
    return {kind: Program.of_source("junk.py", "python", text) for kind, text in _SOURCES.items()}
