"""Times `grade events/` against bare runs on contests of many shapes, beside each one's target."""

import compileall
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
from tabulate import tabulate

import grader
from benchmarks.heavy_judging import checked_bare, square_roots, successors
from benchmarks.timing import Contender, race
from benchmarks.workload import Workload

Sides = tuple[Contender, Contender]  # ours, and bare
_UNCACHED = "--no-cache"


class Shape(NamedTuple):
    work: str
    cases: int
    target: float
    set_up: Callable[[Path], Sides]


def _scripts(name: str, end: str, program: str, entries: int, games: int, target: float) -> Shape:
    def set_up(folder: Path) -> Sides:
        work, command = Workload(folder, end, entries, games), program
        if program == "python":  # with no packages, whose .pth files would slow each bare start
            venv.create(folder / "empty", symlinks=True)
            command = str(folder / "empty/bin/python")
        if program == "pypy3":
            (folder / "contest.yaml").write_text("languages: {python: {program: pypy3}}\n")
        return work.graded(_UNCACHED), work.bare([command], {})

    return Shape(f"{entries} {name} entries × {games} cases", entries * games, target, set_up)


def _compiled(folder: Path) -> Sides:
    work = Workload(folder, ".c", 10, 200)
    return work.graded(_UNCACHED), work.built_bare("cc -O2 -o {0}/entry {0}/bowling.c", "{0}/entry")


def _package_tolerance(folder: Path) -> Sides:
    work = square_roots(folder, 10, 300_000)
    work.as_package("validator_flags: float_tolerance 1e-6")
    return work.graded(_UNCACHED), checked_bare(work)


def _event_tolerance(folder: Path) -> Sides:
    work = square_roots(folder, 10, 300_000)
    work.as_event("tolerance: 1e-6")
    return work.graded(_UNCACHED), checked_bare(work)


def _polygon(folder: Path) -> Sides:
    work = square_roots(folder, 1000, 100)
    work.as_polygon("roots_checker")
    return work.graded(_UNCACHED), checked_bare(work)


def _golf(folder: Path) -> Sides:
    sides = SHAPES["python-wide"].set_up(folder)
    (folder / "contest.yaml").write_text("ranking: ioi\n")
    with (folder / "events/bowling/event.yaml").open("a") as settings:
        settings.write("objective: shortest\n")
    return sides


def _interactor(folder: Path) -> Sides:
    work, bare = successors(folder, 8, 50_000)
    work.as_package("validation: custom interactive", "successor_interactor")
    return work.graded(_UNCACHED), bare


def _plugin_judge(folder: Path) -> Sides:
    work, bare = successors(folder, 8, 5000)
    work.as_event("", "successor_plugin")
    return work.graded(_UNCACHED), bare


SHAPES = {
    "python-wide": _scripts("Python", ".py", "python", 300, 3, 0.4),
    "perl-wide": _scripts("Perl", ".pl", "perl", 300, 3, 2.0),
    "python": _scripts("Python", ".py", "python", 20, 50, 0.22),
    "perl": _scripts("Perl", ".pl", "perl", 20, 50, 1.0),
    "pypy": _scripts("PyPy", ".py", "pypy3", 6, 40, 0.3),
    "ruby": _scripts("Ruby", ".rb", "ruby", 6, 40, 0.3),
    "node": _scripts("Node", ".js", "node", 6, 40, 1.1),
    "c": Shape("10 C entries × 200 cases", 2000, 1.5, _compiled),
    "golf": Shape("The first as code golf, under `ranking: ioi`", 900, 0.4, _golf),
    "polygon": Shape("1,000 short outputs for a Polygon package's checker", 1000, 1.5, _polygon),
    "package-tolerance": Shape(
        "10 outputs of 300,000 numbers, under a package's tolerance", 10, 2.0, _package_tolerance
    ),
    "tolerance": Shape("The same under an event's `tolerance`", 10, 2.0, _event_tolerance),
    "interactor": Shape("8 dialogues of 50,000 exchanges with an interactor", 8, 0.85, _interactor),
    "judge": Shape("8 dialogues of 5,000 with a plugin's judge", 8, 4, _plugin_judge),
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(SHAPES)))
@click.option("--rounds", default=5, show_default=True, help="Runs of each; the median counts.")
def main(names: tuple[str, ...], rounds: int) -> None:
    """Time each shape, or those that are named. The status is 1 if a target is missed."""
    compileall.compile_dir(Path(grader.__file__).parent, quiet=2)
    rows, missed = [], False
    for name in names or SHAPES:
        click.echo(f"Timing {name}...", err=True)
        shape = SHAPES[name]
        with tempfile.TemporaryDirectory() as folder:
            ours, bare = race(shape.set_up(Path(folder)), rounds)
        ratio = ours.seconds / bare.seconds
        missed |= ratio > shape.target
        target = f"{shape.target:g}{', missed' if ratio > shape.target else ''}"
        own = f"{1000 * ours.own_cpu / shape.cases:.2f} ms"
        times = f"{ours.seconds:.2f} s", f"{bare.seconds:.2f} s"
        rows.append((shape.work, *times, f"{ratio:.2f}", target, own))
    headers = ("Work", "`grade`", "Bare", "Ratio", "At most", "The grader's CPU a case")
    click.echo(tabulate(rows, headers, "github", disable_numparse=True))
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
