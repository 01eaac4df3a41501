"""Contests in which the judging costs as much as the entries do: long outputs, and dialogues."""

import math
from collections.abc import Sequence
from pathlib import Path

import yaml

from benchmarks.timing import Contender
from benchmarks.workload import ENTRIES, graded, in_shells

_ENTRIES = ("first", "second")
_LEGACY_LIMIT = {".timelimit": "10\n"}

_PROBLEM_XML = """<problem><judging><testset name="tests">
<time-limit>10000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%d</input-path-pattern>
<answer-path-pattern>tests/%d.a</answer-path-pattern><tests>{tests}</tests>
</testset></judging><assets><checker><source path="check.c"/></checker></assets></problem>
"""


class HeavyJudging:
    """Two entries in C, and a checker in C for the bare side. `cases` has inputs and answers."""

    def __init__(self, folder: Path, name: str, cases: Sequence[tuple[str, str]]) -> None:
        self._folder, self._name, self._cases = folder, name, cases
        self._event = folder / "events" / name
        for entry in _ENTRIES:
            source = f"{self._source(name)}// {entry}\n"
            self._write(folder / "submissions" / entry, {f"{name}.c": source})

    def as_package(self, settings: str, interactor: str = "") -> None:
        files = {"problem.yaml": f"name: {self._name}\n{settings}\n", **_LEGACY_LIMIT}
        for number, (given, answer) in enumerate(self._cases):
            files |= {f"data/secret/{number}.in": given, f"data/secret/{number}.ans": answer}
        if interactor:
            files["output_validators/judge/judge.c"] = self._source(interactor)
        self._write(self._event, files)

    def as_polygon(self, checker: str) -> None:
        tests = "<test/>" * len(self._cases)
        files = {"problem.xml": _PROBLEM_XML.format(tests=tests), "check.c": self._source(checker)}
        for number, (given, answer) in enumerate(self._cases, 1):
            files |= {f"tests/{number}": given, f"tests/{number}.a": answer}
        self._write(self._event, files)

    def as_event(self, settings: str, plugin: str = "") -> None:
        files = {"event.yaml": f"title: {self._name}\nlimits: {{time: 10}}\n{settings}\n"}
        if plugin:
            files["plugin.py"] = (ENTRIES / f"{plugin}.py.txt").read_text()
        self._write(self._event, files)
        cases, fixtures = [], {}
        for number, (given, answer) in enumerate(self._cases):
            cases.append({"name": f"case-{number}", "input": given})
            if answer:
                cases[-1]["expect-file"] = f"{number}.ans"
                fixtures[f"{number}.ans"] = answer
        fixtures[f"{self._name}.yaml"] = yaml.safe_dump({"cases": cases})
        self._write(self._folder / "expected", fixtures)

    def graded(self, *flags: str) -> Contender:
        return graded(self._folder, len(_ENTRIES), len(self._cases), flags)

    def bare(self, checker: str, run: str) -> Contender:
        """`run` prints `right`, and has {0} for the case's number and {1} for the entry."""
        files = {f"{entry}.c": self._source(self._name) for entry in _ENTRIES}
        files["checker.c"] = self._source(checker)
        for number, (given, answer) in enumerate(self._cases):
            files |= {f"{number}.in": given, f"{number}.ans": answer}
        self._write(bare := self._folder / "bare", files)
        builds = [f"cc -O2 -o {name} {name}.c -lm" for name in (*_ENTRIES, "checker")]
        runs = [
            run.format(number, entry) for entry in _ENTRIES for number in range(len(self._cases))
        ]
        return in_shells(bare, builds, runs, lambda said: said.count("right") == len(runs))

    def _source(self, name: str) -> str:
        return (ENTRIES / f"{name}.c.txt").read_text()

    def _write(self, folder: Path, files: dict[str, str]) -> None:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)


def square_roots(folder: Path, outputs: int, numbers: int) -> HeavyJudging:
    """The answers have two digits more than the entry prints, so that no word is the same."""
    cases = [
        (
            f"{first} {numbers}\n",
            "".join(f"{math.sqrt(n):.9f}\n" for n in range(first, first + numbers)),
        )
        for first in range(1, 1000 * outputs // len(_ENTRIES), 1000)
    ]
    return HeavyJudging(folder, "roots", cases)


def checked_bare(work: HeavyJudging) -> Contender:
    run = "./{1} <{0}.in >{0}.{1}; exec ./checker {0}.in {0}.{1} {0}.ans"
    return work.bare("roots_checker", run)


def successors(folder: Path, dialogues: int, exchanges: int) -> tuple[HeavyJudging, Contender]:
    work = HeavyJudging(
        folder, "successor", [(f"{exchanges + n}\n", "") for n in range(dialogues // len(_ENTRIES))]
    )
    run = (
        "rm -f to.{1}{0} from.{1}{0}; mkfifo to.{1}{0} from.{1}{0}; ./{1} <to.{1}{0} >from.{1}{0} &"
        " ./checker {0}.in >to.{1}{0} <from.{1}{0}; [ $? = 42 ] && echo right; wait"
    )
    return work, work.bare("successor_interactor", run)
