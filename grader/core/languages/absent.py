"""The grader has programs of its own in Python. Without that plugin, they are `unavailable`."""

from grader.core.languages.base import Language


class Languages(dict[str, Language]):
    """By name. To ask for one that is not here gives a language that is never installed."""

    def __missing__(self, name: str) -> Language:
        return _Absent(name)


class _Absent(Language):
    extensions = ("",)

    def __init__(self, name: str) -> None:
        self.name, self.program = name, f"the plugin for {name.lstrip(':')}"

    def find_runtime(self) -> None:
        return None
