"""`grader_languages`, with every attribute of `Language`."""

import pytest

from tests.kit import Contest, require
from tests.pinned.matching import by, told
from tests.pinned.support import install

PACKAGE = r"""
    from grader import Language, hookimpl

    class Compiled(Language):
        name = "compiled"
        extensions = (".cx", ".cy")
        program = "sh"
        build = ("{program}", "-c", 'cc -DFACTOR=$FACTOR -x c -o made "$0"', "{source}")
        product = "made"
        run = ("./made", "argument")
        blank = "int main(void) { return 0; }"
        environment = {"FACTOR": "2"}
        comment = "//"
        error = r":(?P<line>\d+):\d+: error: .*?(?P<what>sample \w+)"

    class Checked(Language):
        name = "checked"
        extensions = (".chk",)
        program = "perl"
        build = ("{program}", "-c", "{source}")
        aliases = ("camel",)

    class Missing(Language):
        name = "missing"
        extensions = (".mis",)
        program = "no-such-sample-program"
        install = "sample-installer get it"

    @hookimpl
    def grader_languages():
        return [Compiled(), Checked(), Missing()]
"""
DOUBLES = """\
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main(int count, char **words) {
        int n;
        if (strcmp(words[1], "argument") || atoi(getenv("FACTOR")) != FACTOR) return 1;
        scanf("%d", &n);
        printf("%d", n * FACTOR);
    }
"""
MAIL = """\
    From: one@example.org
    Subject: Camel: double
    Date: 1 Mar 2008 10:00 -0800

    print 2 * <STDIN>;
"""
CASES = [{"name": f"case-{n}", "input": str(n), "expect": str(2 * n)} for n in (2, 5)]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site"), PACKAGE)


@pytest.fixture(scope="module")
def report(tmp_path_factory, env):
    require("sh", "cc", "perl")
    contest = Contest(tmp_path_factory.mktemp("languages"))
    contest.event("double", CASES)
    quiet = "// it prints nothing\nint main(void) { return 0; }"
    contest.write("events/double/mistakes/quiet.cx", quiet)
    contest.entry("compiled", "double.cy", DOUBLES)
    contest.entry("uncompiled", "double.cx", "\n" * 36 + "#error sample refusal, and more\n")
    contest.entry("checked", "double.chk", "print 2 * <STDIN>;")
    contest.entry("quiet", "double.chk", "1;")
    contest.entry("bad-syntax", "double.chk", "print (;")
    contest.entry("crash", "double.chk", r'die "first line\nsecond line\n";')
    contest.entry("missing", "double.mis", "anything")
    return contest.report(env=env)


@pytest.fixture(scope="module")
def results(report):
    return by("contestant", report["results"])


@pytest.mark.parametrize("name", ["compiled", "checked"])
def test_a_right_entry(results, name):
    assert (results[name]["language"], told(results[name])) == (name, ("accepted", ""))


def test_error_picks_the_line_and_the_cause(results):
    verdict, message = told(results["uncompiled"])
    assert verdict == "compile-error"
    assert "37" in message
    assert "sample refusal" in message
    assert "and more" not in message


def test_a_build_with_no_product_is_a_syntax_check(results):
    assert results["bad-syntax"]["verdict"] == "compile-error"
    assert results["crash"]["verdict"] == "runtime-error"


def test_the_default_error_is_the_first_line(results):
    message = told(results["crash"])[1]
    assert "first line" in message
    assert "second line" not in message


def test_comment_finds_a_mistakes_hint(results):
    assert results["quiet"]["hint"] == "it prints nothing"


def test_a_missing_program_is_unavailable_and_names_its_installer(report, results):
    verdict, message = told(results["missing"])
    assert verdict == "unavailable"
    assert "sample-installer get it" in message
    assert report["provisional"] is True


def test_an_alias_serves_in_a_subject(doubling, env):
    doubling.grade("intake", doubling.write("one.eml", MAIL), env=env)
    (entry,) = doubling.root.glob("submissions/*/double.*")
    assert entry.name == "double.chk"
