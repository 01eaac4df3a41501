"""Contestants' habits and slips that a runtime's own ways could have misjudged."""

import pytest

from tests.kit import ON_PYPY, require_language, require_sandbox
from tests.toolchains.test_behaviour import ENDINGS


def java(body):
    return f"class Main {{ public static void main(String[] args) {{\n{body}\n}} }}"


GIVE_UP = "e.printStackTrace(); System.exit(1);"
RIGHT = ("accepted", "")
HABITS = {
    "php": {
        '<?php file_put_contents("/dev/stdout", 2 * (int) file_get_contents("/dev/stdin"));': RIGHT,
        '<?php fwrite(STDERR, "x=1 ");\nthrow new Exception("a\\nb");': (
            "runtime-error",
            "line 2: Uncaught Exception: a",
        ),
    },
    "haskell": {
        "{- module No -}\nmodule Twice (main) where\nmain = readLn >>= print . (2 *)": RIGHT,
        "main = do\n  [a, b] <- words <$> getLine\n  putStr a": ("runtime-error", "line 2: Patt"),
    },
    "java": {
        java("try { System.out.print((new int[54000000])[0] + 4); } catch (Error e) {}"): RIGHT,
        java('System.err.print("x=1 "); args[0] = "";'): ("runtime-error", "line 2: java.lang.Arr"),
        java(f"try {{ args[0] = null; }} catch (Exception e) {{ {GIVE_UP} }}"): (
            "runtime-error",
            "line 2: java.lang.Arr",
        ),
        java("total++;"): ("compile-error", "line 2: cannot find symbol: variable total"),
    },
    "pypy": {
        "import threading\nthreading.Thread(target=lambda: [][0]).start()": (
            "runtime-error",
            "line 2: IndexError",
        ),
    },
    "rust": {
        'fn main() {\nlet _ = std::thread::spawn(|| panic!("lost")).join(); }': (
            "runtime-error",
            "line 2: lost",
        ),
    },
    "ruby": {'$stderr.print "x=1 "\nnil.size': ("runtime-error", "line 2: undefined method")},
    "cpp": {
        "#include <atcoder/all>": (
            "compile-error",
            "line 1: atcoder/all: No such file or directory; only the standard library",
        ),
        "long a[1 << 29], b[1 << 29]; int main(int n, char **) { return a[n] + b[n]; }": (
            "compile-error",
            "its static arrays take over 2 GiB",
        ),
    },
}


# Only PHP's habits depend on the sandbox. test_behaviour.py has a crash and a full heap in both.
@pytest.mark.matrix
@pytest.mark.parametrize(
    ("language", "sandbox"),
    [*((language, "auto") for language in HABITS), ("php", "landlock")],
)
def test_habits(contest, language, sandbox):
    require_language(language)
    require_sandbox(sandbox)
    contest.event("double", [{"name": "only", "input": "2", "expect": "4"}], limits={"time": 10})
    contest.write("contest.yaml", ON_PYPY if language == "pypy" else {})
    for number, source in enumerate(HABITS[language]):
        contest.entry(str(number), f"double.{ENDINGS[language]}", source.encode())
    results = contest.results("--sandbox", sandbox)
    for number, (verdict, start) in enumerate(HABITS[language].values()):
        (case,) = results[str(number)]["cases"]
        assert (case["verdict"], case["message"][: len(start)]) == (verdict, start), case["message"]
