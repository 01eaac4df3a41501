"""The package, installed in a clean environment outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

import grader
from tests.kit import ROOT, Contest
from tests.plugins.examples import add_pairs, example
from tests.server.kit import Server

PARTS = ("grader", "events", "expected", "submissions")
FILES = ("pyproject.toml", "README.md", "contest.yaml", ".gitignore")
EXTRAS = """
    [build-system]
    requires = ["hatchling"]
    build-backend = "hatchling.build"

    [project]
    name = "extras"
    version = "1.0"
    entry-points.grader = { pairs = "pairs", race = "race" }

    [tool.hatch.build]
    include = ["*.py"]
"""


def run(*argv, **settings):
    done = subprocess.run(argv, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # the wheel is built from the sdist
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), (*author, "commit", "--message", "Test")):
        run("git", *step, cwd=source)
    return f"git+file://{source}"


def check_the_examples(venv, folder):
    """The manual's format and ranking, as a wheel of a third party's."""
    extras, contest = Contest(folder / "extras"), Contest(folder / "contest")
    extras.write("pyproject.toml", EXTRAS)
    for name in ("pairs", "race"):
        extras.write(f"{name}.py", example(name))
    run(venv / "bin/pip", "wheel", "--quiet", "--no-deps", ".", cwd=extras.root)
    run(venv / "bin/pip", "install", "--quiet", *extras.root.glob("*.whl"))
    add_pairs(contest)
    contest.write("contest.yaml", "ranking: race")
    for minute, who in enumerate(("first", "second")):
        contest.entry(who, f"double@20200101T120{minute}00Z.py", "print(2 * int(input()))")
    report = json.loads(run(venv / "bin/grade", "events/", "--format", "json", cwd=contest.root))
    standings = [(each["contestant"], each["points"]) for each in report["standings"]]
    assert standings[:2] == [("first", 7), ("second", 6.3)]
    run(venv / "bin/pip", "uninstall", "--quiet", "--yes", "extras")


def check_the_server(command, folder):
    """Its templates, styles and scripts are data files, which a wheel could leave out."""
    for each in (folder / "submissions").iterdir():
        shutil.rmtree(each)
    server = Server(Contest(folder), command=[command])
    try:
        chair = server.invite("chair", "--jury").sign_in()
        pages = ["/", "/events", "/events/twist", "/questions", "/jury", "/jury/attempts"]
        assets = ["/assets/site.css", "/assets/site.js"]
        assert {chair.get(path).status for path in pages + assets} == {200}
        assert chair.enter("print(1)", "twist", "checks")["verdict"] == "wrong-answer"
    finally:
        server.stop()


@pytest.mark.matrix
@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_install(tmp_path, package):
    source = tmp_path / "source"
    for name in PARTS:
        shutil.copytree(ROOT / name, source / name)
    for name in FILES:
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "venv", venv := tmp_path / "venv")
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", package(source))
    shutil.rmtree(source)

    def grade(*args, **settings):
        return run(venv / "bin/grade", *args, cwd=tmp_path, **settings)

    assert grade("--version") == f"grade {grader.__version__}\n"
    assert "300" in grade("bowling", "X " * 12)
    assert grade("twist", input="ab cd\n") == "ba dc\n"
    assert grade("bingo", "card").count("FS") == 1
    (installed,) = venv.glob("lib/*/site-packages/grader")
    assert (installed / "py.typed").exists()
    answers = installed / "sample/expected/bowling.yaml"
    assert answers.exists()

    grade("init", "demo")
    Contest(tmp_path / "demo").fix_seed()
    (peek := tmp_path / "demo/submissions/peek").mkdir()
    (peek / "bowling.py").write_text(f"open('{answers}'); print(107)")
    report = json.loads(grade("demo/events/", "--format", "json"))
    assert report["standings"][0]["points"] == 28
    assert report["results"][-1]["cases"][0]["verdict"] == "runtime-error"
    landlocked = "--sandbox", "landlock", "--no-cache"
    confined = grade("demo/events/bowling", "--contestant", "peek", *landlocked)
    assert "PermissionError" in confined

    check_the_server(venv / "bin/grade", tmp_path / "demo")

    check_the_examples(venv, tmp_path / "third-party")
