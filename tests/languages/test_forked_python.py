"""A forked entry behaves as `python entry.py` does. Each script is run both ways."""

import pytest
from msgspec.structs import replace

from grader.core.running.building import Compiled
from grader.core.running.host import Host
from grader.core.running.runner import open_runner
from grader.core.sandbox.choice import choose_sandbox
from grader.model import Delivery, Limits, Program, Rules
from grader.plugins.languages.interpreted.python import Python

SCRIPTS = {
    "identity": "import sys; print(__name__, __file__, __spec__, sys.argv, sys.path, sys.flags)",
    "globals": "print(sorted(globals()), type(__builtins__), __doc__, __package__)",
    "modules": "import sys; print(sorted(sys.modules))",
    "environment": "import os, sys; print(dict(os.environ), sys.executable, os.listdir())",
    "streams": "import sys\nfor s in sys.stdin, sys.stdout, sys.stderr:\n"
    "    print(s.encoding, s.errors, s.line_buffering, s.isatty(), s.seekable(), s.name, s.mode)",
    "signals": "import signal\nprint([signal.getsignal(n) for n in (2, 13, 15, 17)])",
    "open files": "import os; print(os.open('/dev/null', 0))",
    "hashes": "print(hash('a'), list({'a', 'b', 'c'}))",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "open(0)": "print(open(0).read())",
    "open(1)": "out = open(1, 'w'); out.write('unflushed')",
    "file in a cycle": "a = [open(1, 'w')]; a.append(a); a[0].write('unflushed')",
    "wrapped": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('x')",
    "replaced": "import io, sys; print('before'); sys.stdout = io.StringIO(); print('lost')",
    "closed": "import sys; print('x'); sys.stdout.close()",
    "closed beneath": "import os; print('x'); os.close(1)",
    "status": "print('x'); exit(3)",
    "status text": "raise SystemExit('why')",
    "status false": "raise SystemExit(False)",
    "status 256": "raise SystemExit(256)",
    "_exit": "import os; print('lost'); os._exit(0)",
    "atexit": "import atexit; atexit.register(print, 'last'); print('first')",
    "atexit after error": "import atexit; atexit.register(print, 'last'); 1 / 0",
    "thread": "import threading; threading.Timer(0.05, print, ['late']).start()",
    "daemon": "import threading; t = threading.Timer(9, print); t.daemon = True; t.start()",
    "__del__": "class A:\n    def __del__(self): print('gone')\na = A()",
    "generator": "def g():\n    try: yield\n    finally: print('closed')\nx = g(); next(x)",
    "weakref": "import weakref\nclass A: pass\na = A(); weakref.finalize(a, print, 'gone')",
    "traceback": "def f(): raise KeyError('k')\ntry: f()\nexcept KeyError: int('x')",
    "excepthook": "import sys; sys.excepthook = lambda *e: print(e[2].tb_lineno); 1 / 0",
    "interrupt": "raise KeyboardInterrupt",
    "syntax": "print(1)\nprint(]",
    "warning": "import warnings; warnings.warn('old', DeprecationWarning); print(1 is 1)",
    "recursion": "def f(n):\n  try: f(n + 1)\n  except RecursionError: print(n)\nf(0)",
    "recursion limit": "import sys; print(sys.getrecursionlimit())",
    "stack": "import traceback; traceback.print_stack()",
    "caller": "import sys; print(sys._getframe().f_back)",
    "fork": "import os\nif os.fork(): os.wait()\nprint('twice')",
    "seeded": "import random\nrandom.seed(1); print(random.random())",
    "argparse": "import argparse\nargparse.ArgumentParser().parse_args(['--what'])",
    "fileinput": "import fileinput\nprint(list(fileinput.input()))",
    "doctest": "'''\n>>> 1\n1\n'''\nimport doctest; print(doctest.testmod())",
}


@pytest.fixture(scope="module")
def host():
    return Host({"python": Python()}, choose_sandbox("auto", ()), cold=False)


def run(host, source, *colds, piped=False):
    python, runs = host.languages["python"], []
    with host.box_for(Program.of_source("entry.py", "python", source), Rules()) as (box, setup):
        for cold in colds:
            command = python.run_command(replace(setup, cold=cold), source)
            if piped:
                runs.append(box.converse(command, Limits(), lambda it: it.write(b"a\nb\n"))[0])
            else:
                runs.append(box.run(command, Limits(), [b"a\nb\n"]))
    return [(each.stdout, each.stderr, each.status, each.exceeded) for each in runs]


@pytest.mark.parametrize("source", SCRIPTS.values(), ids=SCRIPTS)
def test_a_fork_behaves_like_a_cold_start(host, source):
    forked, cold = run(host, source, False, True)
    assert forked == cold


@pytest.mark.parametrize(
    "name", ["streams", "open(0)", "wrapped", "replaced", "closed", "fileinput"]
)
def test_so_it_does_in_a_dialogue(host, name):
    forked, cold = run(host, SCRIPTS[name], False, True, piped=True)
    assert forked == cold


def test_each_fork_has_its_own_random_state(host):
    assert len(set(run(host, "import random\nprint(random.random())", False, False, False))) == 3


@pytest.mark.parametrize(("source", "terminal"), [("import traceback", False), ("pass", True)])
def test_one_entrys_cold_start_is_not_forgiven_to_all(source, terminal):
    forks = []

    class Watched(Python):
        def run_command(self, setup, source):
            command = super().run_command(setup, source)
            forks.append(command.forked)
            return command

    host = Host({"python": Watched()}, choose_sandbox("auto", ()), cold=False)
    rules = Rules(delivery=Delivery(terminal=terminal))
    with open_runner(host, rules, Program.of_source("entry.py", "python", source), Compiled()):
        assert forks == [True]  # the blank program, by which starting is measured


def test_cold_starts_can_be_forced(contest):
    contest.event("how", [{"name": "only", "expect": "True"}])
    contest.entry("asks", "how.py", "import gc; print(gc.get_freeze_count() < 1000)")
    assert contest.verdicts() == {"asks": "wrong-answer"}
    assert contest.verdicts("--cold", "--no-cache") == {"asks": "accepted"}
