"""`grade doctor`."""

import shutil

import pytest

from tests.kit import grade


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("#!/bin/sh\necho 'cc: fatal error: no cc1 here' >&2; exit 1", "no cc1 here"),
        ("#!/bin/sh\necho 'the licence has run out'; exit 1", "the licence has run out"),
        ("#!/bin/sh\nexit 3", "cc exited with status 3, and gave no reason"),
        ("#!/no/such/shell", "No such file or directory"),
    ],
)
def test_a_compiler_that_fails_is_quoted(tmp_path, script, said):
    (compiler := tmp_path / "bin/cc").parent.mkdir()
    compiler.write_text(script)
    compiler.chmod(0o755)
    if bubblewrap := shutil.which("bwrap"):
        (compiler.parent / "bwrap").symlink_to(bubblewrap)
    # With no other language on its PATH, it has little else to try.
    shown = grade("doctor", env={"PATH": str(compiler.parent)}).stdout
    words = " ".join(shown.split())
    assert said in words.partition("cc does not work in the sandbox: ")[2]
    assert "('" not in words


def test_it_lists_the_plugins_and_runs_no_events(contest, install, tmp_path):
    env = install("from grader import hookimpl\n@hookimpl\ndef grader_reports(): return {}")
    plugin = "raise SystemExit\nfrom .rules import grader_judge\ndef grader_validate(): pass"
    contest.event("odd", plugin=plugin)
    contest.event("torn", plugin="def (")
    shown = contest.grade("doctor", env=env | {"PATH": str(tmp_path)}).stdout
    assert "for sandboxes: bubblewrap, landlock, unconfined\n" in shown
    assert "extra, from the package extra 1.0: reports\n" in shown
    assert "events/odd/plugin.py: judge, validate\n" in shown
    assert "events/torn/plugin.py cannot be read: invalid syntax" in shown
