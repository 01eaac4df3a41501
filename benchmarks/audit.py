"""Plants faults in the sample's events, and counts those that the audit finds."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import yaml
from tabulate import tabulate

from benchmarks.workload import GRADE
from grader.plugins.authoring.mutants import mutants

_SAMPLE = Path(__file__).parent.parent
_EVENTS = ("bowling", "twist")  # bingo has a judge, and so no answers
_RIGHT = (".py", ".pl", ".vbs")  # the references, which serve as independent right entries


class Trial:
    """One event, with its references and its mistakes as contestants' entries."""

    def __init__(self, folder: Path, event: str) -> None:
        self._folder, self.event = folder, event
        self._own = shutil.copytree(_SAMPLE / "events" / event, folder / "events" / event)
        shutil.copytree(_SAMPLE / "expected", folder / "expected")
        self.fixtures = yaml.safe_load((folder / f"expected/{event}.yaml").read_text())
        for ending in _RIGHT:
            self.enter(f"right{ending}", ending, (self._own / f"reference{ending}").read_text())
        for mistake in (self._own / "mistakes").iterdir():
            self.enter(mistake.stem, mistake.suffix, mistake.read_text())
        for reference in self._own.glob("reference.*"):
            if reference.suffix != ".py":
                reference.unlink()

    def enter(self, who: str, ending: str, source: str) -> None:
        (home := self._folder / "submissions" / who).mkdir(parents=True)
        (home / f"{self.event}{ending}").write_text(source)

    def enter_mutants(self) -> None:
        for number, mutant in enumerate(mutants((self._own / "reference.py").read_text())):
            self.enter(f"mutant-{number}", ".py", mutant.source)

    def drop_reference(self) -> None:
        (self._own / "reference.py").unlink()

    def ask(self, fixtures: dict[str, Any], *words: str) -> Any:
        (self._folder / f"expected/{self.event}.yaml").write_text(yaml.safe_dump(fixtures))
        argv = [GRADE, *words, "events/", "--format", "json"]
        return json.loads(subprocess.run(argv, cwd=self._folder, capture_output=True).stdout)


def _doubts(trial: Trial) -> tuple[int, int, int]:
    """Each written answer is spoilt in turn. No reference is there to give it away."""
    trial.drop_reference()
    cases = trial.fixtures["cases"]
    places = [place for place, case in enumerate(cases) if "expect" in case]
    found, false = 0, len(trial.ask({"cases": cases}, "audit", "--budget", "0")["doubts"])
    for place in places:
        spoilt = {
            **cases[place],
            "expect": re.sub(r"\S", r"\g<0>1", str(cases[place]["expect"]), count=1),
        }
        fixtures = {"cases": [*cases[:place], spoilt, *cases[place + 1 :]]}
        doubted = [each["case"] for each in trial.ask(fixtures, "audit", "--budget", "0")["doubts"]]
        found += spoilt["name"] in doubted
        false += len([each for each in doubted if each != spoilt["name"]])
    return len(places), found, false


def _escapes(trial: Trial) -> tuple[int, int, int]:
    """Each group keeps only its plainest case. A fault is an entry that the others rejected."""

    def accepted(fixtures: dict[str, Any]) -> set[str]:
        results = trial.ask(fixtures)["results"]
        return {each["file"] for each in results if each["verdict"] == "accepted"}

    trial.enter_mutants()
    written = [each for each in trial.fixtures["cases"] if "input" in each]
    written.sort(key=lambda each: len(set(each["input"])), reverse=True)
    weak = {"cases": list({each["group"]: each for each in written}.values())}
    planted = accepted(weak) - accepted(trial.fixtures)
    escaped = {each["file"] for each in trial.ask(weak, "audit")["escapes"]}
    return len(planted), len(planted & escaped), len(escaped - planted)


def _rows(folder: Path) -> Iterator[tuple[object, ...]]:
    for name, count in (("Wrong answers", _doubts), ("Wrong entries that pass", _escapes)):
        for event in _EVENTS:
            yield name, event, *count(Trial(folder / name / event, event))


@click.command()
def main() -> None:
    """Count the planted faults that `grade audit` finds, and its false findings."""
    with tempfile.TemporaryDirectory() as folder:
        rows = list(_rows(Path(folder)))
    click.echo(tabulate(rows, ("Fault", "Event", "Planted", "Found", "False"), "github"))


if __name__ == "__main__":
    main()
