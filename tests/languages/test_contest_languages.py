"""`languages:` in contest.yaml, and whose a name or an extension is."""

import shutil

import pytest

from tests.kit import grade, require, require_language
from tests.sandbox.kit import without_plugins

SED = {"sed": {"extensions": [".sed"], "program": "sed", "run": "{program} -f {source}"}}
DOUBLING_SED = "s/^2$/4/;t;s/^5$/10/;t;s/4242/8484/"


def test_a_new_language_works_in_every_command(doubling, tmp_path):
    doubling.write("contest.yaml", {"languages": SED})
    entry = doubling.entry("right", "double.sed", DOUBLING_SED)
    doubling.entry("wrong", "double.sed", "s/2/4/")
    doubling.entry("folder", "double/main.sed", DOUBLING_SED)
    assert doubling.verdicts() == {
        "right": "accepted",
        "folder": "accepted",
        "wrong": "wrong-answer",
    }
    assert "accepted" in doubling.grade("check", entry).stdout
    (only_sed := tmp_path / "bin").mkdir()  # so that there is little else to try
    (only_sed / "sed").symlink_to(shutil.which("sed"))
    for command in (["show", "double"], ["doctor"]):
        assert "sed -f entry.sed" in doubling.grade(*command, env={"PATH": str(only_sed)}).stdout

    doubling.grade("pack", tmp_path / "pack.zip")
    shutil.unpack_archive(tmp_path / "pack.zip", tmp_path / "unpacked")
    (settings,) = tmp_path.glob("unpacked/**/contest.yaml")
    shutil.copy(entry, settings.parent)
    assert "accepted" in grade("check", "double.sed", cwd=settings.parent).stdout


@pytest.mark.slow
def test_it_needs_none_of_the_built_in_languages(contest, tmp_path):
    env = without_plugins(tmp_path, "languages")
    contest.write("contest.yaml", {"languages": SED})
    contest.event("double", [{"name": "two", "input": "2", "expect": "4"}])
    contest.entry("right", "double.sed", DOUBLING_SED)
    contest.entry("python", "double.py", "print(4)")
    report = contest.report(env=env)
    assert [(each["contestant"], each["verdict"]) for each in report["results"]] == [
        ("right", "accepted")
    ]
    assert [each["file"] for each in report["skipped"]] == ["submissions/python/double.py"]
    for command in (["show", "double"], ["doctor"]):
        shown = contest.grade(*command, env=env).stdout
        assert ("sed -f entry.sed" in shown, "python" in shown.lower()) == (True, False)
    contest.write("events/double/reference.sed", DOUBLING_SED)
    assert "the plugin for python" in contest.grade("verify", env=env, status=None).stdout


def test_braces_after_a_dollar_sign_are_the_shells(contest):
    run = ["{program}", "-c", 'source=own; echo "${source}"']
    settings = {"extensions": ".own", "program": "sh", "run": run}
    contest.write("contest.yaml", {"languages": {"own": settings}})
    contest.event("say", [{"name": "only", "expect": "own"}])
    contest.entry("one", "say.own", "unused")
    assert contest.verdicts() == {"one": "accepted"}


def test_a_new_compiled_language_is_built_once(doubling):
    require("cc")
    settings = {
        **{"extensions": ".c99", "program": "cc", "product": "entry", "run": "./entry"},
        "build": "{program} -x c -std=c99 -o entry {sources}",
        "blank": "int main(void) { return 0; }",
        "error": r"^entry\.c99:(?P<line>\d+):\d+: error: (?P<what>.*)",
    }
    doubling.write("contest.yaml", {"languages": {"c99": settings}})
    source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    doubling.entry("right", "double.c99", source)
    doubling.entry("broken", "double.c99", source.replace("2 *", "2 * * ]"))
    results = doubling.results()
    assert results["right"]["verdict"] == "accepted"
    assert results["broken"]["cases"][0]["message"].startswith("line 2: expected expression")


def test_a_build_that_leaves_no_product(doubling):
    require("cc")
    doubling.write("contest.yaml", "languages: {c: {build: 'cc {sources}'}}")
    doubling.entry("one", "double.c", "int main() {}")
    (case, *_) = doubling.results()["one"]["cases"]
    assert case["verdict"] == "unavailable"
    assert "the build left nothing in entry" in case["message"]


def test_a_changed_setting_is_not_answered_from_the_cache(contest):
    require_language("perl")
    contest.event("mode", [{"name": "only", "expect": "strict"}])
    contest.entry("one", "mode.pl", "print $ENV{MODE}")
    assert contest.verdicts() == {"one": "wrong-answer"}
    contest.write("contest.yaml", "languages: {perl: {environment: {MODE: strict}}}")
    assert contest.verdicts() == {"one": "accepted"}


def test_a_multiple_of_the_time_limit(contest):
    contest.event("spin", [{"name": "only", "expect": "ok"}], limits={"time": 0.2})
    contest.entry("one", "spin.py", "import time\nwhile time.process_time() < 1: pass\nprint('ok')")
    assert contest.verdicts() == {"one": "time-limit"}
    contest.write("contest.yaml", "languages: {python: {time-factor: 20}}")
    assert contest.verdicts() == {"one": "accepted"}
    assert "a case may take 4 s of CPU" in contest.grade("show", "spin").stdout


def test_one_that_is_not_installed_is_unavailable(doubling, tmp_path):
    settings = {"extensions": ".none", "program": "no-such-program", "install": "ask the jury"}
    doubling.write("contest.yaml", {"languages": {"none": settings}})
    doubling.entry("one", "double.none", "4")
    assert doubling.verdicts() == {"one": "unavailable"}
    assert "ask the jury" in doubling.grade("doctor", env={"PATH": str(tmp_path)}).stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pyton: {time-factor: 2}", "python"),
        ("python: {time-facter: 2}", "time-factor"),
        ("python: {time-factor: 0}", "0.1"),
        ("python: {program: pypy3 -O}", "with no options"),
        ("c: {build: 'cc a.c && true'}", "no shell runs"),
        ("c: {build: {program}}", "put all of it in quotes"),
        ("c: {build: 'cc -o entry {sorces}'}", "did you mean {sources}"),
        ("c++: {time-factor: 2}", "the name cpp"),
        ("perl: {text-encoding: utf-16}", "ASCII"),
        ("vbscript: {program: wine}", "the program of vbscript cannot be changed"),
        ("c: {error: '('}", "no regular expression"),
        ("c: {error: 'oops'}", "needs a group"),
        ("c: {product: ../entry}", "the product"),
        ("a: {extensions: .zip, program: a}", "cannot be a language's extension"),
        ("a: {extensions: .a, program: a, product: b}", "needs a build"),
        ("a: {extensions: .a, program: a, build: a, run: ./b}", "name that as its product"),
    ],
)
def test_a_bad_setting_is_told_with_its_line(doubling, text, cause):
    doubling.write("contest.yaml", f"languages:\n  {text}\n")
    told = doubling.error()
    assert "contest.yaml, line 2" in told
    assert cause in told


def test_a_plugin_keeps_its_name_and_its_extension(doubling, install):
    env = install("""
from grader import Language, hookimpl

class Sed(Language):
    program, run = "sed", ("{program}", "-f", "{source}")

class Ruby(Sed):
    name, extensions = "ruby", (".rb",)

class Render(Sed):
    name, extensions = "renderscript", (".rs",)

@hookimpl
def grader_languages():
    return [Ruby(), Render()]
""")
    for ending in ("rb", "rs"):
        doubling.entry(ending, f"double.{ending}", DOUBLING_SED)
    found = {(each["language"], each["verdict"]) for each in doubling.results(env=env).values()}
    assert found == {("ruby", "accepted"), ("renderscript", "accepted")}
