"""Times `--format site` against `--format json`, with every verdict already in the record."""

import tempfile
from pathlib import Path

import click
import yaml
from tabulate import tabulate

from benchmarks.timing import Contender, race, run
from benchmarks.workload import GRADE

_EVENTS = ("double", "treble", "tenfold")
_COUNTRIES = ("Peru", "Germany", "Japan", "USA", "Kenya", "Poland", "India")
_CASES, _PUBLIC = 10, 3
_FIRST = 16  # contestants, who between them enter every program in every event
# Right, right in another language, partly right, and a crash.
_PROGRAMS = (
    (".py", "print({} * int(input()))\n"),
    (".pl", "print {} * <STDIN>;\n"),
    (".py", "print({} * (int(input()) % 5 // 2 * 2))\n"),
    (".py", "print({} // 0)\n"),
)


class Judged:
    """A contest in which each contestant has entered every event, and has been judged."""

    def __init__(self, folder: Path, contestants: int, grade: str = GRADE) -> None:
        click.echo(f"Judging {contestants:,} contestants...", err=True)
        self._folder, self._contestants, self._grade = folder, contestants, grade
        for factor, event in enumerate(_EVENTS, 2):
            self._write(f"events/{event}/event.yaml", f"title: {event}\npoints: 10\n")
            self._write(f"expected/{event}.yaml", yaml.safe_dump({"cases": _cases(factor)}))
        # A few go first, since a `--release` may run every copy of a program that is not on record.
        for group in (range(_FIRST), range(_FIRST, contestants)):
            for who in group:
                self._enter(who)
            run(Contender([grade, "events/", "--format", "json"], bool, cwd=folder))

    def as_json(self) -> Contender:
        argv = [self._grade, "events/", "--format", "json"]
        return Contender(argv, lambda report: '"executed": 0,' in report, cwd=self._folder)

    def as_site(self) -> Contender:
        def is_right(_: str) -> bool:
            return len([*self._folder.glob("site/contestants/*.html")]) == self._contestants

        argv = [self._grade, "events/", "--format", "site", "--output", "site"]
        return Contender(argv, is_right, cwd=self._folder)

    def _enter(self, who: int) -> None:
        profile = f"name: Sample {who}\ncountry: {_COUNTRIES[who % len(_COUNTRIES)]}\n"
        self._write(f"submissions/c-{who}/contestant.yaml", profile)
        for factor, event in enumerate(_EVENTS, 2):
            end, source = _PROGRAMS[who // factor % len(_PROGRAMS)]
            self._write(f"submissions/c-{who}/{event}{end}", source.format(factor))

    def _write(self, name: str, text: str) -> None:
        (path := self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _cases(factor: int) -> list[dict[str, object]]:
    return [
        {"name": f"case-{n}", "input": n, "expect": factor * n, "hidden": n >= _PUBLIC}
        for n in range(_CASES)
    ]


def _row(ours: float, against: str, theirs: float) -> tuple[str, ...]:
    return f"{ours:.2f} s", f"{against}, {theirs:.2f} s", f"{ours / theirs:.2f}"


@click.command()
@click.option("--contestants", default=5000, show_default=True, type=click.IntRange(10 * _FIRST))
@click.option("--rounds", default=3, show_default=True, help="Runs of each; the median counts.")
@click.option(
    "--release",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of another release, after `make run`, to time against.",
)
def main(contestants: int, rounds: int, release: Path | None) -> None:
    """Time the site of a large contest."""
    with tempfile.TemporaryDirectory() as scratch:
        large = Judged(Path(scratch, "large"), contestants)
        small = Judged(Path(scratch, "small"), contestants // 10)
        others = {"`--format json`": large.as_json(), f"at {contestants // 10:,}": small.as_site()}
        if release:
            command = str(release.resolve() / ".venv/bin/grade")
            others[release.name] = Judged(Path(scratch, "earlier"), contestants, command).as_site()
        ours, *theirs = race([large.as_site(), *others.values()], rounds)
    rows = [_row(ours.seconds, name, c.seconds) for name, c in zip(others, theirs, strict=True)]
    headers = f"The site of {contestants:,} contestants", "Against", "Ratio"
    click.echo(tabulate(rows, headers, "github", disable_numparse=True))
    click.echo(f"\nIts peak memory was {ours.megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
