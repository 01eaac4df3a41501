"""A bowling contest of right entries, and the same runs with no grader at all."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

import yaml

from benchmarks.timing import Contender
from events.bowling.generator import random_game
from events.bowling.scoring import running_totals, write_game
from grader.core.loading import Plugins

GRADE = str(Path(sys.executable).with_name("grade"))
JOBS = str(len(os.sched_getaffinity(0)))

_EVENT = Path(__file__).parent.parent / "events/bowling"
_SETTINGS = "title: Bowling\ninput: {stdin: true, variable: arrFrames}\ncompare: last-number\n"
ENTRIES = Path(__file__).with_name("entries")


def graded(
    folder: Path, entries: int, cases: int, flags: Sequence[str], executed: int | None = None
) -> Contender:
    """`grade events/`, which must accept every case of every entry."""
    runs = entries * cases

    def is_right(report: str) -> bool:
        return (
            report.count('"verdict": "accepted"') == runs + entries
            and f'"executed": {runs if executed is None else executed},' in report
            and '"sandbox": "none"' not in report
        )

    argv = [GRADE, f"{folder}/events", "--jobs", JOBS, "--format", "json", *flags]
    return Contender(argv, is_right)


def in_shells(
    folder: Path, builds: Sequence[str], runs: Sequence[str], is_right: Callable[[str], bool]
) -> Contender:
    """All of the builds and then all of the runs, each a line for `sh` under `xargs`."""
    (folder / "builds").write_text("\0".join(builds))
    (folder / "runs").write_text("\0".join(runs))
    steps = (f"xargs -r -0 -a {name} -n 1 -P {JOBS} sh -c" for name in ("builds", "runs"))
    return Contender(["sh", "-c", " && ".join(steps)], is_right, cwd=folder)


class Workload:
    def __init__(self, folder: Path, extension: str, entries: int, games: int) -> None:
        """With the same folder and one more game, it adds a case to the contest that is there."""
        self.folder, self._extension = folder, extension
        self._language = Plugins().extensions[extension]
        rng = Random(0)
        drawn = [random_game(rng, bonus_balls=True) for _ in range(games)]
        self.games = [(write_game(game), running_totals(game)[-1]) for game in drawn]
        own = ENTRIES / f"bowling{extension}.txt"
        source = (own if own.exists() else _EVENT / f"reference{extension}").read_text()
        self.sources = [f"{source}{self._language.comment} entry {n}\n" for n in range(entries)]
        self._write_contest()

    def graded(self, *flags: str, executed: int | None = None) -> Contender:
        return graded(self.folder, len(self.sources), len(self.games), flags, executed)

    def bare(self, command: Sequence[str], env: Mapping[str, str]) -> Contender:
        """No run needs a shell: its game is written into its script, or else is an argument."""
        (scripts := self.folder / "bare").mkdir()
        runs = []
        for number, source in enumerate(self.sources):
            bind = self._language.variable_binder(source, "arrFrames")
            for index, (game, _) in enumerate(self.games):
                (scripts / (script := f"{number}-{index}{self._extension}")).write_text(
                    bind(game) if bind else source
                )
                (scripts / str(index)).write_text(f"{game}\n")
                runs.append(script if bind else f"{script} {index}")
        (listing := self.folder / "scripts").write_text("\n".join(runs))
        argv = ["xargs", "-a", str(listing), "-L", "1", "-P", JOBS, *command]
        return Contender(argv, self._has_all_scores, env, scripts)

    def built_bare(self, build: str, run: str) -> Contender:
        """Builds every entry, and then runs it on every game. `{}` is an entry's folder."""
        (bare := self.folder / "bare").mkdir()
        entries = [str(path) for path in self.folder.glob("submissions/*")]
        for index, (game, _) in enumerate(self.games):
            (bare / str(index)).write_text(f"{game}\n")
        for number, entry in enumerate(entries):
            shutil.copytree(entry, bare / f"entry-{number}")
        builds = [build.format(f"entry-{number}") for number in range(len(entries))]
        runs = [
            f"exec {run.format(f'entry-{number}')} <{index}"
            for number in range(len(entries))
            for index in range(len(self.games))
        ]
        return in_shells(bare, builds, runs, self._has_all_scores)

    def _has_all_scores(self, said: str) -> bool:
        scores = "".join(str(score) for _, score in self.games) * len(self.sources)
        return _characters(said) == _characters(scores)

    def _write_contest(self) -> None:
        (event := self.folder / "events/bowling").mkdir(parents=True, exist_ok=True)
        (event / "event.yaml").write_text(_SETTINGS)
        cases = [
            {"name": f"game-{n}", "input": game, "expect": score}
            for n, (game, score) in enumerate(self.games)
        ]
        (self.folder / "expected").mkdir(exist_ok=True)
        (self.folder / "expected/bowling.yaml").write_text(yaml.safe_dump({"cases": cases}))
        for number, source in enumerate(self.sources):
            (home := self.folder / f"submissions/entry-{number}").mkdir(parents=True, exist_ok=True)
            (home / f"bowling{self._extension}").write_text(source)


def _characters(text: str) -> list[str]:
    """Parallel scripts' output interleaves, so only the digits can be counted."""
    return sorted(re.findall(r"\d", text))
