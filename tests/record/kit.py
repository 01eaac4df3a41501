"""Contests whose runs can be made to come out otherwise, with no edit."""

import json
import shutil

RIGHT = "print(2 * int(input()))"
BY_CHANCE = "import random; print(2 * int(input()) + (random.random() < 0.25))"
_JUDGE = """
    from pathlib import Path
    from grader import hookimpl

    @hookimpl
    def grader_judge(case, output):
        return Path({mood!r}).read_text() == "fair" and output.strip() == case.expect
"""


class Mood:
    """Gives `double` a judge that fails everyone once it is soured, as another machine might."""

    def __init__(self, contest):
        self._file = contest.root.parent / "mood"
        self._file.write_text("fair")
        contest.write("events/double/plugin.py", _JUDGE.format(mood=str(self._file)))
        (contest.root / "events/double/reference.py").unlink()

    def sour(self):
        self._file.write_text("sour")


def forget_cache(contest):
    shutil.rmtree(contest.root / ".grade", ignore_errors=True)


def log(contest):
    return json.loads(contest.grade("log", "--format", "json").stdout)


def marks(changes):
    """The verdicts before and after, by contestant."""
    return {
        each["file"].split("/")[1]: tuple(m and m["verdict"] for m in (each["was"], each["now"]))
        for each in changes["changes"]
    }
