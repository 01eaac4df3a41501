"""Honest programs work inside."""

import json
import os
import subprocess
import tempfile

import pytest

from tests.kit import GRADE, require


def test_ordinary_programs_work(rig):
    rig.event(cases=2)
    rig.enter(
        threads="""
            from concurrent.futures import ThreadPoolExecutor
            with ThreadPoolExecutor(16) as pool:
                print(*set(pool.map(lambda _: "ok", range(64))))
            """,
        children="""
            import subprocess, sys
            sleeper = subprocess.Popen(["sleep", "30"], start_new_session=True)
            sleeper.terminate()
            sleeper.wait()
            subprocess.run([sys.executable, "-c", "print('ok')"], stderr=subprocess.DEVNULL)
            """,
        temporary="""
            import os, shutil, tempfile
            with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("w") as file:
                with open(folder + "/a", "w") as out:
                    out.write("ok")
                shutil.copy2(folder + "/a", "b")
                os.mkdir("inner")
                os.rename("b", "inner/b")
                shutil.move("inner/b", folder + "/c")
                print(open(folder + "/c").read())
            """,
        devices="""
            open("/dev/null", "w").write("x")
            assert open("/dev/stdin").read().strip().isdigit()
            assert len(open("/dev/urandom", "rb").read(4)) == 4
            open("/dev/stdout", "w").write("ok")
            """,
        library="""
            import asyncio, ctypes, decimal, getpass, hashlib, json, sqlite3, ssl, uuid, zlib
            async def answer():
                return sqlite3.connect("db").execute("select 'ok'").fetchone()[0]
            print(asyncio.run(answer()))
            """,
        modules_pl="""
            use strict; use warnings; use List::Util "sum"; use POSIX; use File::Temp "tempfile";
            use Data::Dumper; use Time::HiRes; use Encode;
            my ($handle, $name) = tempfile(UNLINK => 1);
            print $handle "ok"; close $handle;
            print `cat $name`;
            """,
        pipeline_sh="cat <(echo ko) - <<< '' | rev | sort -r | sed 's/x/y/' | head -n 1",
        files_c='#include <stdio.h>\nint main(void) { return !fopen("f", "w") || puts("ok") < 0; }',
    )
    assert rig.failures() == {}


def test_multiprocessing_works_or_is_put_to_the_jury(rig):
    rig.event()
    rig.enter(
        pool="""
            from multiprocessing import Pool
            if __name__ == "__main__":
                with Pool(2) as pool:
                    print(*pool.map(str, ["ok"]))
            """
    )
    wanted = {"bubblewrap": ("accepted", False), "landlock": ("runtime-error", True)}[rig.sandbox]
    result = rig.results()["pool"]
    assert (result["verdict"], bool(result["plea"])) == wanted


def test_a_read_only_contest_still_grades(doubling, sandbox):
    argv = [*GRADE, "events/", "--sandbox", sandbox, "--format", "json"]
    if os.geteuid() == 0:  # who may otherwise write anywhere
        require("setpriv")
        argv = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *argv]
    doubling.entry("right", "double.py", "print(2 * int(input()))")
    doubling.root.chmod(0o555)
    done = subprocess.run(argv, cwd=doubling.root, capture_output=True, text=True, timeout=60)
    assert "Grading without the cache" in done.stderr
    assert [each["verdict"] for each in json.loads(done.stdout)["results"]] == ["accepted"]


@pytest.mark.parametrize("parent", ["/dev/shm", "/var/tmp"])
def test_the_temporary_folder_may_be_one_that_the_sandbox_replaces(doubling, sandbox, parent):
    doubling.entry("right", "double.sh", "cat >$TMPDIR/n; echo $((2 * $(<$TMPDIR/n)))")
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        assert doubling.verdicts("--sandbox", sandbox, env={"TMPDIR": folder}) == {
            "right": "accepted"
        }
