"""A bowling contest of right entries, and the same runs with no grader at all."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import yaml

from benchmarks.timing import Contender
from events.bowling.generator import random_game
from events.bowling.scoring import running_totals, write_game
from grader.plugins import Plugins

GRADE = str(Path(sys.executable).with_name("grade"))
JOBS = str(len(os.sched_getaffinity(0)))

_EVENT = Path(__file__).parent.parent / "events/bowling"
_SETTINGS = "title: Bowling\ninput: {stdin: true, variable: arrFrames}\ncompare: last-number\n"
_PYTHON = """\
arrFrames = [2, 5, 7, "/", 8, 1, "X", 9, "/", 5, 3, 7, 0, 4, 5, "X", 2, 0]
pins = []
for mark in arrFrames:
    pins.append(10 if mark == "X" else 10 - pins[-1] if mark == "/" else int(mark))
score = 0
for frame in range(10):
    two = sum(pins[:2])
    score += sum(pins[:3]) if two >= 10 else two
    del pins[: 1 if pins[0] == 10 else 2]
print(score)
"""


class Workload:
    def __init__(self, folder: Path, extension: str, entries: int, games: int) -> None:
        self.folder, self._extension = folder, extension
        self._language = Plugins().extensions[extension]
        rng = Random(0)
        drawn = [random_game(rng, bonus_balls=True) for _ in range(games)]
        self.games = [(write_game(game), running_totals(game)[-1]) for game in drawn]
        reference = (_EVENT / f"reference{extension}").read_text()
        source = _PYTHON if extension == ".py" else reference
        self.sources = [f"{source}{self._language.comment} entry {n}\n" for n in range(entries)]
        self._write_contest()

    def graded(self, *flags: str, executed: int | None = None) -> Contender:
        runs = len(self.sources) * len(self.games)

        def is_right(report: str) -> bool:
            return (
                report.count('"verdict": "accepted"') == runs + len(self.sources)
                and f'"executed": {runs if executed is None else executed},' in report
                and '"sandbox": "none"' not in report
            )

        argv = [GRADE, f"{self.folder}/events", "--jobs", JOBS, "--format", "json", *flags]
        return Contender(argv, is_right)

    def bare(self, command: Sequence[str], env: Mapping[str, str]) -> Contender:
        """Each game is written into a script beforehand, so that no run needs a shell."""
        (scripts := self.folder / "bare").mkdir()
        for number, source in enumerate(self.sources):
            bind = self._language.variable_binder(source, "arrFrames")
            assert bind
            for index, (game, _) in enumerate(self.games):
                (scripts / f"{number}-{index}{self._extension}").write_text(bind(game))
        (listing := self.folder / "scripts").write_text(
            "\0".join(p.name for p in scripts.iterdir())
        )
        scores = sorted(score for _, score in self.games * len(self.sources))
        return Contender(
            ["xargs", "-0", "-a", listing, "-n", "1", "-P", JOBS, *command],
            lambda said: _characters(said) == _characters("".join(map(str, scores))),
            env,
            scripts,
        )

    def _write_contest(self) -> None:
        (event := self.folder / "events/bowling").mkdir(parents=True)
        (event / "event.yaml").write_text(_SETTINGS)
        cases = [
            {"name": f"game-{n}", "input": game, "expect": score}
            for n, (game, score) in enumerate(self.games)
        ]
        (self.folder / "expected").mkdir()
        (self.folder / "expected/bowling.yaml").write_text(yaml.safe_dump({"cases": cases}))
        for number, source in enumerate(self.sources):
            (home := self.folder / f"submissions/entry-{number}").mkdir(parents=True)
            (home / f"bowling{self._extension}").write_text(source)


def _characters(text: str) -> list[str]:
    """Parallel scripts' output interleaves, so only the digits can be counted."""
    return sorted(re.findall(r"\d", text))
