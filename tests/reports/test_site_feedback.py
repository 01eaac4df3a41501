"""What the site tells a contestant whose entry did not earn its points."""

import pytest

from grader.plugins.site.names import language_name
from tests.kit import Contest, matrix, require_language
from tests.reports.browsing import build_site, follow, text
from tests.reports.games import ECHO, RIGHT, add_contestant, add_events

PHONE = {"width": 360, "height": 640}
CRASHES = {
    "python": {
        "secret = 0\nprint(1 / secret)": "ZeroDivisionError at line 2",
        "int('secret')": "ValueError at line 1",
        "import json\njson.loads('secret')": "json.decoder.JSONDecodeError at line 2",
        "class SecretError(Exception): ...\nraise SecretError": "exit status 1 at line 2",
        "raise SystemExit('it was ended by signal 9 (secret)')": "exit status 1",
        "import sys\nprint('secret', file=sys.stderr)\nsys.exit(3)": "exit status 3",
        "import os\nos.abort()": "signal 6 (Aborted)",
    },
    "perl": {
        "my $secret = 0;\nprint 1 / $secret;": "division by zero at line 2",
        "$! = 7;\ndie 'secret';": "exit status 7 at line 2",
    },
    "bash": {"set -u\necho $secret": "undefined variable at line 2", "exit 4": "exit status 4"},
    "javascript": {"\nsecret();": "ReferenceError at line 2"},
    "powershell": {"$secret = 0\n1 / $secret": "division by zero at line 2"},
    "c": {"int main(void) { return *(volatile int *)0; }": "signal 11 (Segmentation fault)"},
}
EXTENSIONS = dict(zip(CRASHES, ("py", "pl", "sh", "js", "ps1", "c"), strict=True))


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("crashes"))
    add_events(contest)
    for language, sources in CRASHES.items():
        for number, source in enumerate(sources):
            contest.entry(f"{language}-{number}", f"echo.{EXTENSIONS[language]}", source)
    build_site(contest)
    return build_site(contest)  # from the cache


@pytest.mark.parametrize("language", matrix(CRASHES, quick=["python"]))
def test_a_crash_is_told_in_our_words_alone(crashed, visit, language):
    require_language(language)
    page = visit(crashed)
    for number, told in enumerate(CRASHES[language].values()):
        follow(page, f"{language}-{number}")
        assert text(page, ".messages samp") == told
        assert "secret" not in page.content().lower()
        page.go_back()


def test_a_crash_on_a_hidden_case_shows_only_its_verdict(contest, visit):
    add_events(contest)
    contest.entry("sample", "double.py", "n = int(input())\nprint(2 * n if n < 100 else 1 / 0)")
    page = visit(build_site(contest))
    follow(page, "sample")
    assert "It failed only on hidden cases" in text(page)
    for detail in ("ZeroDivisionError", "exit status", "at line"):
        assert detail not in page.content()
    assert page.locator(".entry a").count() == 0


@pytest.mark.slow
def test_a_file_that_was_not_graded_is_told_without_its_name(contest, visit):
    add_events(contest)
    add_contestant(contest, "ranked", {"double.py": RIGHT, "double.PY": RIGHT, "echo.secret": ""})
    files = ("secret echo (2).py", "secret.py", "secret.txt", "secret/echo.py")
    add_contestant(contest, "unranked", dict.fromkeys(files, ECHO))
    add_contestant(contest, "slip", {"echo.py": ECHO}, secret="an unknown key")
    page = visit(index := build_site(contest))
    assert text(page, "tbody th") == "ranked 2 files were not graded slip"
    assert text(page, "#unranked li") == "unranked: 4 files were not graded"
    follow(page, "unranked")
    assert "A file for echo was not graded: it is misnamed; to enter echo, name it echo.py." in (
        text(page)
    )
    assert "that of an event, with a language's extension. (2 files)" in text(page)
    assert "it is a folder" in text(page)
    page.go_back()
    follow(page, "ranked")
    assert "another file is the entry in its language" in text(page)
    assert "A file for echo was not graded: its name must end in" in text(page)
    assert not any("secret" in each.read_text("utf-8") for each in index.parent.rglob("*.html"))


@pytest.mark.slow
def test_what_could_not_be_judged_is_neither_zero_nor_a_failure(contest, visit):
    plugin = """
        from grader import hookimpl

        @hookimpl
        def grader_judge(output):
            if "puzzling" in output:
                raise OSError
    """
    cases = [{"name": each, "group": each, "input": each, "expect": each} for each in "ab"]
    # The judge fails on the reference too, so the fault is not the entries'.
    puzzles = "print('puzzling')"
    contest.event("echo", cases, plugin=plugin, points={"a": 5, "b": 1}, reference=puzzles)
    entries = {
        "right": ECHO,
        "partly": "print(input().replace('b', 'puzzling'))",
        "unknown": "print('puzzling')",
        "wrong": "print()",
    }
    for name, source in entries.items():
        add_contestant(contest, name, {"echo.py": source}, country=f"Sample {name}")
    page = visit(build_site(contest, status=1))
    assert text(page, "tbody td:nth-child(3)") == "6 5? ? 0"
    assert text(page, "tbody td:last-child") == "6 5? ? 0"
    assert "? An entry could not be judged" in text(page, ".key")
    assert text(page, ".rates li") == "Echo 50% 1 of 2 solved it, 2 not judged"
    follow(page, "Countries")
    assert text(page, "tbody td:last-child") == "6 5? ? 0"
    page.go_back()
    follow(page, "unknown")
    assert "Points ?" in text(page, ".hero")
    assert "? of 6" in text(page)
    assert "0" not in text(page)


def test_settled_standings_have_no_legend_for_the_unknown(visit, site):
    assert visit(site / "index.html").locator(".key").count() == 0


def test_a_failed_public_case_links_to_its_input(contest, visit):
    cases = [{"name": f"case #{n}", "input": f"in {n}", "expect": f"in {n}"} for n in range(30)]
    contest.event("echo", cases)
    contest.entry("sample", "echo.py", "print(input().replace('25', ''))")
    page = visit(build_site(contest), viewport=PHONE)
    follow(page, "sample")
    follow(page, "case #25")
    given = page.locator(":target pre").first
    assert given.inner_text() == "in 25"
    assert 0 < given.bounding_box()["y"] < PHONE["height"]


def test_an_event_opens_with_its_deadline_and_its_translations(visit, site):
    page = visit(site / "index.html", viewport=PHONE)
    follow(page, "Double")
    assert text(page, ".deadline") == "Deadline 2008-03-03 08:00 PST · 2 s, 256 MiB a case"
    assert page.locator("time").bounding_box()["y"] < PHONE["height"] / 3
    assert text(page, "a[lang=en][hreflang=en]") == "English"
    assert text(page, "a[lang=pt][hreflang=pt]") == "Português"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("de", "Deutsch"),
        ("pt-br", "Português (Brasil)"),
        ("zh-hant", "中文 (繁體)"),
        ("ka", "ქართული"),
        ("draft", "draft"),
        ("2-old", "2-old"),
    ],
)
def test_a_language_goes_by_its_own_name(code, name):
    assert language_name(code) == name


def test_right_to_left_names_leave_their_neighbours_in_order(contest, visit):
    add_events(contest)
    add_contestant(contest, "sample", {"echo.py": ECHO}, name="דוגמה", country="ארץ", group="חוג")
    ruling = {"contestant": "sample", "event": "echo", "points": 3, "reason": "סיבה\nשנייה"}
    contest.write("contest.yaml", {"rulings": [ruling]})
    page = visit(build_site(contest))
    country, group = (each.bounding_box() for each in page.locator(".from bdi").all())
    assert country["x"] < group["x"]
    follow(page, "Countries")
    assert page.locator(".ruling bdi").all_inner_texts() == ["echo", "דוגמה", "סיבה\nשנייה"]
