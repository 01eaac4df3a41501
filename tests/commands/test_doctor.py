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
