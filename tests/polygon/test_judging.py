"""Checkers, interactors and named files, as testlib has them."""

import pytest

from tests.kit import require_language
from tests.packages.kit import CRASHES, LOOPS, RIGHT, WRONG, enter, scores, wrong_on
from tests.polygon.kit import Polygon, element


def test_a_package_is_graded_in_place_and_never_written_to(contest):
    package = Polygon(contest).usual_tests().save()
    package.write("check.exe", b"MZ\0")
    package.write("plugin.py", "raise SystemExit('it ran')")
    before = package.snapshot()
    enter(contest, right=RIGHT, wrong=WRONG, late=wrong_on(4242), crashes=CRASHES, loops=LOOPS)
    results = contest.results()
    assert {who: (each["verdict"], each["points"]) for who, each in results.items()} == {
        "right": ("accepted", 1),
        "wrong": ("wrong-answer", 0),
        "late": ("wrong-answer", 0),
        "crashes": ("runtime-error", 0),
        "loops": ("time-limit", 0),
    }
    assert results["wrong"]["cases"][0]["message"] == "expected 2, found 3"
    assert (
        "expected 2, found 3"
        in contest.grade("check", "submissions/wrong/double.py", status=1).stdout
    )
    assert "8484" not in contest.grade("check", "submissions/late/double.py", status=1).stdout
    assert package.snapshot() == before


ENDINGS = {
    "ok": ('leave(0, "ok fine")', "accepted"),
    "silent": ("sys.exit(1)", "wrong-answer"),
    "presentation": ('leave(2, "wrong output format Unexpected end of file")', "wrong-answer"),
    "early-end": ('leave(8, "unexpected eof")', "wrong-answer"),
    "fail": ('leave(3, "FAIL the jury is wrong")', "judge-error"),
    "raises": ("int('x')", "judge-error"),
    "unknown": ("sys.exit(42)", "judge-error"),
    "pc-0": ('leave(0, "partially correct (0) none")', "wrong-answer"),
    "pc-3": ('leave(3, "partially correct (3) some")', "partially-accepted"),
    "pc-100": ('leave(100, "partially correct (100)")', "accepted"),
    "quoted": ('leave(1, "wrong answer found\\npartially correct (1)")', "wrong-answer"),
    "logged": ('leave(0, "ok so far: 0 partially correct (0) none")', "wrong-answer"),
    "echoed": ('leave(1, "found partially correct (1) partially correct (207)")', "wrong-answer"),
    "points": ('leave(7, "points 5")', "judge-error"),
}


def test_each_way_that_a_checker_ends(contest):
    Polygon(contest, checker="exec(output)", main="print('sys.exit(0)')").usual_tests().save()
    enter(contest, **{who: f"print({code!r})" for who, (code, _) in ENDINGS.items()})
    results = contest.results(status=None)
    verdicts = {who: each["cases"][0]["verdict"] for who, each in results.items()}
    assert verdicts == {who: verdict for who, (_, verdict) in ENDINGS.items()}
    assert {who for who, each in results.items() if each["points"]} == {"ok", "pc-100"}
    assert "the jury is wrong" in results["fail"]["cases"][0]["message"]


def test_named_files_take_the_place_of_the_streams(contest):
    by_files = "print(2 * int(open('in.txt').read()), file=open('out.txt', 'w'))\nprint('log')"
    package = Polygon(contest, main=by_files, input_file="in.txt", output_file="out.txt")
    package.test(1, sample="true")
    package.test(5)
    package.save()
    prints = "print(2 * int(open('in.txt').read()))"
    enter(contest, right=by_files, prints=prints, reads=RIGHT, wrong=by_files.replace("2", "3"))
    results = contest.results()
    assert results["right"]["verdict"] == "accepted"
    assert "did not write the file out.txt" in results["prints"]["cases"][0]["message"]
    assert results["reads"]["verdict"] == "runtime-error"
    assert results["wrong"]["cases"][0]["message"] == "expected 2, found 3"
    shown = contest.grade("show", "double").stdout
    assert "in.txt" in shown.partition("Example")[0] and "out.txt" in shown


INTERACTOR = """\
secret, tries = int(open(sys.argv[1]).read()), 0
for line in sys.stdin:
    tries += 1
    if not line.strip().isdigit():
        leave(2, "wrong output format no number")
    print("higher" if int(line) < secret else "lower" if int(line) > secret else "yes", flush=True)
    if int(line) == secret:
        print(tries, file=open(sys.argv[2], "w"))
        leave(0, "ok")
leave(2, "wrong output format Unexpected end of file")
"""
HALVING = """\
low, high = 1, 64
while True:
    print(middle := (low + high) // 2, flush=True)
    if (reply := input()) == "yes":
        break
    low, high = (middle + 1, high) if reply == "higher" else (low, middle - 1)
"""
NO_MORE_TRIES = 'leave(0, "ok") if int(output) <= int(answer) else leave(1, "wrong answer slow")'


def test_the_checker_reads_what_the_interactor_wrote(contest):
    package = Polygon(contest, main=HALVING, checker=NO_MORE_TRIES)
    package.interactor(INTERACTOR)
    package.test(47, sample="true")
    package.test(13)
    package.save()
    counting = "for n in range(1, 65):\n    print(n, flush=True)\n    if input() == 'yes': break"
    enter(
        contest,
        right=HALVING,
        slow=counting,
        babbles="while True: print('x', flush=True)",
        leaves="print(1)",
        crashes=CRASHES,
        crashes_after=HALVING + CRASHES,
    )
    results = contest.results()
    assert {who: each["verdict"] for who, each in results.items()} == {
        "right": "accepted",
        "slow": "wrong-answer",
        "babbles": "wrong-answer",
        "leaves": "wrong-answer",
        "crashes": "runtime-error",
        "crashes_after": "runtime-error",
    }
    assert results["slow"]["cases"][0]["message"] == "slow"
    assert "47" not in contest.grade("show", "double").stdout


def test_an_interactors_points_wait_for_the_entry_to_end(contest):
    package = Polygon(contest, main="print(1)")
    package.interactor('input()\nleave(100, "partially correct (100)")')
    package.test(1, 1, points=10)
    package.save()
    enter(contest, ends="print(1)", loops="print(1, flush=True)\nwhile True: pass")
    assert scores(contest) == {"ends": ("accepted", 10), "loops": ("time-limit", 0)}


def test_a_checker_that_does_not_parse_rejects_nobody(contest):
    Polygon(contest, checker="if True print(1)").usual_tests().save()
    enter(contest, right=RIGHT)
    assert scores(contest, status=None) == {"right": ("judge-error", 0)}


HEADER = """\
#include <cstdio>
inline long read(const char *path) {
    long n = -1;
    std::fscanf(std::fopen(path, "r"), "%I64d", &n);
    return n;
}
bool differ(long a, long b);
"""
# No standard from C++17 on takes such a `throw`.
OLD_CHECKER = """\
#include "judge.h"
int verdict(char **paths) throw(int) { return differ(read(paths[2]), read(paths[3])); }
int main(int, char **paths) { return verdict(paths); }
"""
OLD_MAIN = """\
#include <cstdio>
long long twice(long long n) throw(int) { return 2 * n; }
int main() { long long n; std::scanf("%I64d", &n); std::printf("%I64d\\n", twice(n)); }
"""


@pytest.mark.slow
def test_programs_are_built_from_source_as_they_were_for_windows(contest):
    require_language("cpp")
    package = Polygon(contest, main=None)
    package.resource("judge.h", HEADER)
    package.resource("other.cpp", "int main() {}")
    linked = element("assets", element("asset", name="checker"))
    package.resource("linked.cpp", "bool differ(long a, long b) { return a != b; }", linked)
    package.checker = package.source("files/check.cpp", OLD_CHECKER, "cpp.g++11")
    package.checker += element("binary", path="check.exe", type="exe.win32")
    package.solution("main.c", OLD_MAIN, "main", kind="cpp.g++")
    package.test(b"5000000000\r\n")
    package.save()
    enter(contest, right=RIGHT, wrong="print(10**10 % 2**32)")
    assert scores(contest) == {"right": ("accepted", 1), "wrong": ("wrong-answer", 0)}
