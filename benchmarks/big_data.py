"""A contest with 300 MB of inputs, to show how much of them the grader holds."""

from pathlib import Path

import yaml

from benchmarks.timing import Contender
from benchmarks.workload import GRADE

_FILES, _LINES = 15, 1_250_000  # of 16 bytes each


class BigData:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for part in ("events/count", "expected", "submissions/right"):
            (folder / part).mkdir(parents=True)
        (folder / "events/count/event.yaml").write_text("title: Count\n")
        entry = "import sys; print(sum(1 for _ in sys.stdin))"
        (folder / "submissions/right/count.py").write_text(entry)
        cases = []
        for number in range(_FILES):
            with (folder / f"expected/{number}.in").open("w") as file:
                file.writelines(f"{number:015}\n" * 1000 for _ in range(_LINES // 1000))
            cases.append({"name": f"case-{number}", "input-file": f"{number}.in", "expect": _LINES})
        (folder / "expected/count.yaml").write_text(yaml.safe_dump({"cases": cases}))

    def shown(self) -> Contender:
        return Contender([GRADE, "show", "count"], lambda said: "Example" in said, cwd=self._folder)

    def graded(self, *flags: str, cached: bool) -> Contender:
        def is_right(report: str) -> bool:
            accepted = report.count('"verdict": "accepted"') == _FILES + 1
            return accepted and f'"cached": {_FILES if cached else 0}' in report

        return Contender([GRADE, "events/", "--format", "json", *flags], is_right, cwd=self._folder)
