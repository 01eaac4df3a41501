"""Deleting a built-in plugin's folder removes its feature, those that build on it, and no other."""

import re
from importlib import import_module

import grimp
import pytest

from tests.kit import ROOT, require_sandbox
from tests.packages.kit import RIGHT, Package
from tests.polygon.kit import Polygon

PLUGINS = sorted(path.parent.name for path in ROOT.glob("grader/plugins/*/plugin.py"))
# A use of each feature: contest.yaml, and the arguments.
USES = {
    "audit": ("", "explain --help"),
    "authoring": ("", "verify --help"),
    "bubblewrap": ("", "events/double --sandbox bubblewrap"),
    "comparisons": ("", "events/double"),
    "contest_package": (
        "{ranking: icpc, start: 2020-01-01 12:00 UTC, end: 2020-01-01 13:00 UTC}",
        "events/ --format contest-package --output ceremony",
    ),
    "dask": ("", "events/double --scheduler inproc://nowhere"),
    "exports": ("", "events/double --format csv"),
    "icpc": ("{ranking: icpc, start: 2020-01-01 12:00 UTC}", "events/double"),
    "ioi": ("ranking: ioi", "events/double"),
    "kattis": ("", "events/package"),
    "landlock": ("", "events/double --sandbox landlock"),
    "languages": ("", "check submissions/right/double.py"),
    "mail": ("", "intake --help"),
    "native": ("", "events/double"),
    "points": ("", "events/double"),
    "polygon": ("", "events/polygon"),
    "powershell": ("", "check double.ps1"),
    "server": ("", "invite --help"),
    "site": ("", "events/double --format site --output site"),
    "tables": ("", "events/double --format table"),
    "unconfined": ("", "events/double --sandbox none"),
    "vbscript": ("", "check double.vbs"),
}
# How to grade without one of those that the usual way needs.
OTHERWISE = {
    "comparisons": ("", "events/package"),
    "languages": ("languages: {sh: {extensions: .sh, program: sh}}", "events/double"),
    "native": ("", "events/package"),
    "points": USES["icpc"],
    "tables": USES["exports"],
}


def builds_on(name):
    return set(getattr(import_module(f"grader.plugins.{name}"), "BUILDS_ON", ()))


def test_each_plugin_says_which_others_it_imports():
    graph = grimp.build_graph("grader", cache_dir=None)
    for name in PLUGINS:
        own = f"grader.plugins.{name}"
        imported = {
            other.split(".")[2]
            for module in graph.find_descendants(own)
            for other in graph.find_modules_directly_imported_by(module)
            if other.startswith("grader.plugins.")
        }
        assert imported - {name} == builds_on(name), name


@pytest.fixture
def without(doubling, tmp_path):
    """Runs a copy of the grader that lacks one plugin's folder."""
    doubling.entry("right", "double.py", RIGHT)
    doubling.entry("right", "package.py", RIGHT)
    doubling.entry("shell", "double.sh", "read n; echo $((2 * n))")
    for who, file in (("right", "double.py"), ("shell", "double.sh")):
        doubling.entry(who, "contestant.yaml", {"received": {file: "2020-01-01 12:30 UTC"}})
    for file in ("double.ps1", "double.vbs"):
        doubling.write(file, "")
    package = Package(doubling.root / "events/package")
    package.settings(limits={"time_limit": 1})
    package.cases("secret", 1)
    Polygon(doubling, "polygon").usual_tests().save()
    copy = tmp_path / "copy/grader"
    (copy / "plugins").mkdir(parents=True)
    for path in (*ROOT.glob("grader/*"), *ROOT.glob("grader/plugins/*")):
        if path.name != "plugins":
            (copy / path.relative_to(ROOT / "grader")).symlink_to(path)

    def run(name, settings, args, status):
        (copy / "plugins" / name).unlink(missing_ok=True)
        doubling.write("contest.yaml", settings)
        return doubling.grade(*args.split(), env={"PYTHONPATH": str(copy.parent)}, status=status)

    return run


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n in ("kattis", "site") else pytest.mark.matrix) for n in PLUGINS],
)
def test_without_a_folder(without, name):
    for sandbox in ("bubblewrap", "landlock"):
        require_sandbox(sandbox)
    lost = {name} | {other for other in PLUGINS if name in builds_on(other)}
    for feature in lost:
        assert without(name, *USES[feature], status=2).stderr.startswith(("Error: ", "Usage: "))
    graded = without(name, *OTHERWISE.get(name, ("", "events/double")), status=0).stdout
    assert re.search(r"\b1\b.*\b(right|shell)\b.*\b1\b", graded, re.MULTILINE), graded
    commands = without(name, "", "--help", status=0).stdout
    for feature in {"audit", "authoring", "mail", "server"} - lost:
        assert f"  {USES[feature][1].split()[0]} " in commands
