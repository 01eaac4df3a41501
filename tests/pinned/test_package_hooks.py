"""A package's events, comparisons and commands, and an event's commands."""

import pytest

from tests.kit import Contest, grade
from tests.pinned.matching import told
from tests.pinned.support import install

PACKAGE = """
    from pathlib import Path
    import click
    from grader import WrongAnswer, hookimpl

    def caseless(expected, output):
        if expected.lower() != output.strip().lower():
            raise WrongAnswer(f"{expected!r} is not {output!r}")

    @click.command()
    @click.argument("word")
    def shout(word):
        click.echo(word.upper())

    @hookimpl
    def grader_events():
        events = Path(__file__).parent / "events"
        return [events / name for name in ("shipped", "replaced", "recased")]

    @hookimpl
    def grader_comparisons():
        return {"caseless": caseless}

    @hookimpl
    def grader_commands():
        return [shout]
"""
COMMANDS = """
    import click
    from grader import hookimpl

    @click.command("NAME")
    @click.option("--times", type=int)
    def command(times):
        click.echo("la" * times)
        raise click.exceptions.Exit(3)

    @hookimpl
    def grader_commands():
        return [command]
"""


def expecting(text):
    return [{"name": text, "input": "in", "expect": text}]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    env = install(site := tmp_path_factory.mktemp("site"), PACKAGE)
    package = Contest(site / "sample_package")
    for name in ("shipped", "replaced", "recased"):
        package.event(name, expecting("package"), reference="print('package')", points=7)
    package.write("events/shipped/plugin.py", COMMANDS.replace("NAME", "hum"))
    package.write("events/recased/reference.py", "print('contest')")
    return env


@pytest.fixture(scope="module")
def results(tmp_path_factory, env):
    contest = Contest(tmp_path_factory.mktemp("contest"))
    contest.event("replaced", expecting("contest"), points=3)
    contest.write("expected/recased.yaml", {"cases": expecting("contest")})
    contest.event("loud", expecting("Word"), compare="caseless")
    contest.entry("shipped", "shipped.py", "print('package')")
    contest.entry("replaced", "replaced.py", "print('contest')")
    contest.entry("recased", "recased.py", "print('contest')")
    contest.entry("same", "loud.py", "print('WORD')")
    contest.entry("different", "loud.py", "print('other')")
    return contest.results(env=env)


@pytest.mark.parametrize(
    ("event", "case", "points"),
    [("shipped", "package", 7), ("replaced", "contest", 3), ("recased", "contest", 7)],
)
def test_events_join_a_contest_whose_own_files_win(results, event, case, points):
    assert [each["name"] for each in results[event]["cases"]] == [case]
    assert (results[event]["verdict"], results[event]["points"]) == ("accepted", points)


def test_a_comparison(results):
    assert told(results["same"]) == ("accepted", "")
    assert told(results["different"]) == ("wrong-answer", r"'Word' is not 'other\n'")


def test_a_packages_command(env, tmp_path):
    assert grade("shout", "word", cwd=tmp_path, env=env).stdout == "WORD\n"


def test_a_shipped_events_command(env, tmp_path):
    assert grade("hum", "--times", 1, cwd=tmp_path, env=env, status=3).stdout == "la\n"


def test_an_events_command(doubling):
    doubling.write("events/double/plugin.py", COMMANDS.replace("NAME", "sing"))
    assert doubling.grade("sing", "--times", 2, status=3).stdout == "lala\n"
