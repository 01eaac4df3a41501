"""A verdict is the entry's own doing: it cannot pick one, and is not given ours."""

import pytest

from tests.kit import matrix, require_language

OK = [{"name": "only", "input": "1", "expect": "ok"}]
ENGINE_SAYS = 'vbLf & Chr(1) & "line 1, unsupported: the COM object Word.Application"'
COM_ERROR = (
    "\"NamedParameterNotFound,Microsoft.PowerShell.Commands.NewObjectCommand parameter name 'com'\""
)
PRETENDERS = {
    "python": {
        "no-seat.py": "import sys; sys.exit('cannot allocate a seat')",
        "memory-error.py": "raise MemoryError",
        "too-large.py": "import sys; sys.exit('OSError: File too large')",
        "semaphore.py": "import multiprocessing, sys\n"
        "sys.exit('/multiprocessing/x.py _multiprocessing.SemLock(\\nPermissionError: Pool(')",
        "lock.py": "import sys, threading, multiprocessing; threading.Lock()\n"
        "sys.exit('/multiprocessing/\\nPermissionError')",
        "tmp.py": "import sys; sys.exit('/tmp/notes: Permission denied')",
        "status-137.py": "exit(137)",
        **{
            f"{name.lower()}.py": "import os, signal as s\n"
            f"if s.{name} != 9: s.signal(s.{name}, s.SIG_DFL)\nos.kill(os.getpid(), s.{name})"
            for name in ("SIGXFSZ", "SIGXCPU", "SIGSYS", "SIGKILL")
        },
    },
    "perl": {
        "win32.pl": 'die "Can\'t locate Win32 thing"',
        "dead-code.pl": 'require Win32 if 0; die "Can\'t locate Win32.pm in \\@INC"',
        "in-a-string.pl": "$_ = '; use Win32;'; die \"Can't locate Win32.pm in \\@INC\"",
        "never-reached.pl": 'warn "Can\'t locate Win32.pm"; exit 1; require Win32;',
        "checked.pl": "BEGIN { die if $^C } exit 1",
        "memory.pl": "die 'Out of memory!'",
    },
    "javascript": {"heap.js": "throw new Error('JavaScript heap out of memory')"},
    "powershell": {
        "com.ps1": "throw \"parameter name 'ComObject'\"",
        "prompt.ps1": "$n = [Console]::In.ReadLine(); throw 'NonInteractive mode'",
        "dead-code.ps1": f"if ($false) {{ New-Object -com X }}; throw {COM_ERROR}",
        "printed.ps1": f"[Console]::Error.WriteLine({COM_ERROR}); exit 1; New-Object -com X",
        "a-variable.ps1": "$mandatory = 1; Write-Error 'missing mandatory parameters' "
        "-ErrorId MissingMandatoryParameter; exit 1",
        "quoted.ps1": "[int]::Parse('NonInteractive mode'); exit 1; Get-Credential",
        "memory.ps1": "throw [OutOfMemoryException]::new()",
    },
    "vbscript": {
        "written.vbs": f"WScript.StdErr.WriteLine {ENGINE_SAYS} : WScript.Quit 1",
        "raised.vbs": f'Err.Raise 429, "", {ENGINE_SAYS}',
        "quoted.vbs": f"x = CreateObject({ENGINE_SAYS})",
        "opened.vbs": 'Set fso = CreateObject("Scripting.FileSystemObject")\n'
        f'fso.OpenTextFile("/dev/stderr", 8).Write {ENGINE_SAYS}',
    },
}


@pytest.mark.parametrize("language", matrix(PRETENDERS, quick=["python", "perl", "vbscript"]))
def test_no_word_or_status_earns_a_softer_verdict(contest, language, sandbox):
    require_language(language)
    contest.event("task", OK)
    for file, source in PRETENDERS[language].items():
        name, _, ending = file.partition(".")
        contest.entry(name, f"task.{ending}", source.encode())
    report = contest.report("--sandbox", sandbox)
    verdicts = {result["contestant"]: result["verdict"] for result in report["results"]}
    assert verdicts == {file.partition(".")[0]: "runtime-error" for file in PRETENDERS[language]}
    assert not report["provisional"]


def holding(size):
    return (
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"
        f"size_t size = {size}; volatile char *p = malloc(size);\n"
        'for (size_t i = 0; i < size; i += 4096) p[i] = 1;\nputs("ok"); }'
    )


def test_memory_goes_by_the_kernels_account(contest, sandbox):
    require_language("c")
    contest.event("task", OK, limits={"memory": 64})
    sizes = {"60-mib": "60ul << 20", "68-mib": "68ul << 20", "4-gib": "4ul << 30"}
    for name, size in (sizes | {"refused": "1ul << 45"}).items():
        contest.entry(name, "task.c", holding(size))
    contest.entry("static", "task.c", "volatile char a[1ul << 43]; int main() { return a[0]; }")
    verdicts = contest.verdicts("--sandbox", sandbox)
    assert verdicts.pop("60-mib") == "accepted"
    assert verdicts == dict.fromkeys(["68-mib", "4-gib", "refused", "static"], "memory-limit")


def test_a_child_that_borrows_its_parents_memory_is_not_counted_again(contest, sandbox):
    require_language("c")
    contest.event("task", OK, limits={"memory": 64})
    lingering = holding("40ul << 20").replace(
        'puts("ok");', 'if (!vfork()) { usleep(400000); _exit(0); } puts("ok");'
    )
    contest.entry("vfork", "task.c", "#include <unistd.h>\n" + lingering)
    assert contest.verdicts("--sandbox", sandbox) == {"vfork": "accepted"}


@pytest.mark.slow
def test_waiting_for_a_child_does_not_pass_for_a_busy_machine(contest, sandbox):
    require_language("c")
    contest.event("task", OK, limits={"time": 0.1})
    source = "#include <unistd.h>\nint main(void) { if (!vfork()) { sleep(60); _exit(0); } }"
    contest.entry("vfork", "task.c", source)
    assert contest.verdicts("--sandbox", sandbox) == {"vfork": "time-limit"}


def test_an_empty_input_has_no_line(contest):
    contest.event("count", [{"name": "empty", "input": "", "expect": "0"}])
    contest.entry("counts", "count.py", "import sys; print(len(sys.stdin.readlines()))")
    assert contest.verdicts() == {"counts": "accepted"}


def test_stdin_is_no_way_to_the_fixture(contest, sandbox):
    cases = [{"name": name, "input-file": "in.txt", "expect": "intact"} for name in "ab"]
    contest.event("task", cases)
    fixture = contest.write("expected/in.txt", "intact\n")
    source = """
        import os
        print(input())
        for spoil in (
            lambda: os.write(0, b"spoilt"),
            lambda: open("/proc/self/fd/0", "w").write("spoilt"),
            lambda: (os.chmod("/dev/stdin", 0o666), os.truncate("/dev/stdin", 0)),
        ):
            try:
                spoil()
            except OSError:
                pass
        """
    contest.entry("spoiler", "task.py", source)
    assert contest.verdicts("--sandbox", sandbox) == {"spoiler": "accepted"}
    assert fixture.read_text() == "intact\n"


def test_a_module_that_we_lack_is_explained(contest):
    hopeful = {
        "perl": ("task.pl", "use Date::Calc::Nowhere;"),
        "python": ("task.py", "import numpy"),
        "javascript": ("task.js", "require('left-pad-nowhere')"),
        "c": ("task.c", "#include <nowhere/gmp.h>\nint main(void) {}"),
    }
    contest.event("task", OK)
    for language, (file, source) in hopeful.items():
        require_language(language)
        contest.entry(language, file, source)
    results = contest.results()
    for language in hopeful:
        (case,) = results[language]["cases"]
        assert results[language]["verdict"] in ("compile-error", "runtime-error"), language
        assert case["message"].endswith("only the standard library is here"), language


def test_one_entrys_imports_are_not_forgiven_to_another(contest):
    contest.event("task", OK, limits={"memory": 64})
    imports = "import argparse, dataclasses, decimal, json, pathlib, random, statistics, typing"
    for number in range(4):
        contest.entry(f"a-{number}", "task.py", f"{imports}\nprint('ok')  # {number}")
    contest.entry("z-hoarder", "task.py", "hoard = bytearray(b'x') * (66 << 20); print('ok')")
    assert contest.verdicts("--jobs", "1")["z-hoarder"] == "memory-limit"


def test_a_limit_above_the_machines_memory_leaves_room_for_threads(contest):
    contest.event("task", OK, limits={"memory": 65536})
    contest.entry(
        "thread", "task.py", "import threading; threading.Timer(0, print, ['ok']).start()"
    )
    assert contest.verdicts() == {"thread": "accepted"}


def test_a_crash_is_no_compile_error_just_because_the_check_fails(contest):
    cases = [{"name": n, "group": n, "input": n, "expect": "4"} for n in "23"]
    contest.event("task", cases, points={"2": 1, "3": 1})
    contest.entry("begin", "task.pl", "BEGIN { $n = <STDIN> // die 'no input' } print 4 / (3 - $n)")
    contest.entry("notes", "task.sh", "read n; echo 4; exit $((n - 2))\nIt's done (at last")
    results = contest.results().values()
    assert [(each["verdict"], each["points"]) for each in results] == [("runtime-error", 1)] * 2
