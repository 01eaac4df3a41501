"""Runtimes as version managers, ccache and Homebrew install them, and sources in any encoding."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.kit import require, require_language

PERL = "print 2 * <STDIN>"
C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/usr/bin/env bash\n{body}\n")
    path.chmod(0o755)
    return path


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)
    return path


def verdict(contest, file, source, program, sandbox):
    contest.entry("right", file, source)
    env = {"PATH": f"{program.parent}:{os.environ['PATH']}"}
    result = contest.results("--sandbox", sandbox, env=env)["right"]
    return result["verdict"], result["cases"][0]["message"]


def test_a_shim_that_reads_the_users_settings(doubling, tmp_path, sandbox):
    require_language("javascript")
    (settings := tmp_path / "tool-versions").write_text(shutil.which("node"))
    shim = script(tmp_path / "manager/node", f'exec "$(cat {settings})" "$@"')
    source = "console.log(2 * require('fs').readFileSync(0, 'utf8'))"
    assert verdict(doubling, "double.js", source, shim, sandbox) == ("accepted", "")


def test_a_manager_is_asked_where_a_language_cannot_be(doubling, tmp_path, sandbox):
    require_language("c")
    real = shutil.which("cc")
    manager = script(tmp_path / ".asdf/bin/asdf", f'[ "$1 $2" = "which cc" ] && echo {real}')
    shim = script(tmp_path / ".asdf/shims/cc", f'exec "$({manager} which cc)" "$@"')
    assert verdict(doubling, "double.c", C, shim, sandbox) == ("accepted", "")


def test_a_compiler_that_is_linked_to_ccache(doubling, tmp_path, sandbox):
    require("cc", "ccache")
    cc = link(tmp_path / "ccache/cc", shutil.which("ccache"))
    assert verdict(doubling, "double.c", C, cc, sandbox) == ("accepted", "")


def test_a_program_that_picks_its_job_by_its_name(doubling, tmp_path, sandbox):
    require_language("c")
    many = script(
        tmp_path / "tools/many", f'[ "${{0##*/}}" = cc ] && exec {shutil.which("cc")} "$@"'
    )
    cc = link(tmp_path / "bin/cc", many)
    assert verdict(doubling, "double.c", C, cc, sandbox) == ("accepted", "")


@pytest.mark.parametrize("keg", ["Cellar/perl/5", "elsewhere/perl"])
def test_a_runtime_whose_loader_lies_outside_its_prefix(doubling, tmp_path, sandbox, keg):
    require("perl", "patchelf")
    (perl := tmp_path / "brew" / keg / "bin/perl").parent.mkdir(parents=True)
    shutil.copy(shutil.which("perl"), perl)
    system = subprocess.check_output(["patchelf", "--print-interpreter", perl], text=True).strip()
    (glibc := tmp_path / "brew/Cellar/glibc/2/lib").mkdir(parents=True)
    link(tmp_path / "brew/opt/glibc", "../Cellar/glibc/2")
    name = Path(shutil.copy(system, glibc)).name
    loader = link(tmp_path / "brew/lib/ld.so", f"../opt/glibc/lib/{name}")
    subprocess.run(["patchelf", "--set-interpreter", loader, perl], check=True)
    on_path = link(tmp_path / "brew/bin/perl", perl)
    assert verdict(doubling, "double.pl", PERL, on_path, sandbox) == ("accepted", "")


def test_python_is_read_in_the_encoding_that_it_declares(contest):
    encodings = {
        "你好": "gbk",
        "一": "gbk",
        "表示": "shift_jis",
        "привет": "koi8-r",
        "안녕": "euc-kr",
    }
    expected = {}
    for number, (text, encoding) in enumerate(encodings.items()):
        contest.event(f"say{number}", [{"name": "only", "expect": text}])
        source = f"# -*- coding: {encoding} -*-\r\nprint('{text}')\r\n"
        for saved_as in (encoding, "utf-8"):
            contest.entry(f"{number}-{saved_as}", f"say{number}.py", source.encode(saved_as))
            expected[f"{number}-{saved_as}"] = "accepted"
    assert contest.verdicts() == expected


def test_a_comment_in_an_unknown_encoding_troubles_nobody(doubling):
    require_language("c")
    doubling.entry("c", "double.c", f"// 入力。\n{C}".encode("shift_jis"))
    doubling.entry("perl", "double.pl", f"# 入力。\n{PERL}".encode("shift_jis"))
    assert doubling.verdicts() == {"c": "accepted", "perl": "accepted"}
