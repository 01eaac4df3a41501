"""Nothing in a package runs outside a sandbox, and none of DOMjudge's settings is dropped."""

import pytest

from tests.kit import grade
from tests.packages.kit import RIGHT, enter, read, scores


@pytest.fixture
def trap(tmp_path):
    """A plugin's code, and the file that running it would make."""
    sprung = tmp_path / "sprung"
    yield f"open({str(sprung)!r}, 'w')"
    assert not sprung.exists()


def test_a_plugin_in_a_package_is_never_loaded(contest, package, trap):
    package.write("plugin.py", trap)
    for command in (["--help"], ["invite", "one"], ["bowlng"], ["events/"], ["verify"]):
        contest.grade(*command, status=None)
    package.write("event.yaml", "title: Double")
    contest.grade("--help")
    assert "has both event.yaml and problem.yaml" in contest.error()


@pytest.mark.parametrize("mark", ["problem.yaml", "Problem.YAML"])
def test_nor_is_one_in_a_contest_that_a_package_holds(contest, package, trap, mark):
    (package.folder / "problem.yaml").rename(package.folder / mark)
    package.write("contest.yaml", "title: Inner")
    package.write("events/inner/event.yaml", "title: Inner")
    package.write("events/inner/plugin.py", trap)
    package.write("expected/inner.yaml", "cases: [{name: a, expect: 1}]")
    for command in (["--help"], ["verify"], ["verify", "."], ["--contest", ".", "--help"]):
        grade(*command, cwd=package.folder, status=None)
    contest.grade("verify", "events/double", status=0 if mark.islower() else 2)
    assert "lies in a problem package" in grade("events/", cwd=package.folder, status=2).stderr


def test_domjudges_settings_count_as_they_do_there(contest, package):
    package.write("problem.yaml", "author: Sample")
    package.write(".timelimit", "1")
    ini = "name = 'Twice; or not'\r\ntimelimit='5' ; seconds\npoints=3\nallow_submit=1\n"
    package.write("domjudge-problem.ini", ini + 'special_compare_args="float_tolerance 0.1"')
    assert (read(package).title, read(package).rules.limits.time) == ("Twice; or not", 5)
    enter(contest, near=RIGHT.replace("2 *", "2.001 *"))
    assert scores(contest) == {"near": ("accepted", 3)}


@pytest.mark.parametrize(
    "line", ["allow_submit=0", "allow_judge=false", "special_compare='float'", "special_run=jail"]
)
def test_those_that_we_cannot_honour_are_refused_by_name(contest, package, line):
    package.write("domjudge-problem.ini", f"color=red\n{line}")
    assert f"domjudge-problem.ini, line 2: {line.partition('=')[0]}" in contest.error()
