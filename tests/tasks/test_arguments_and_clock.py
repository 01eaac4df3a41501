"""A case's `args` and `now`, in every language."""

import pytest

from grader.core.languages.values import Unavailable
from grader.core.running import clock
from grader.files.times import parse_time
from tests.kit import require
from tests.tasks.conftest import powershell_apart

ARGS = ["--from", "two words", "é;$(x) 'a' \"b\" *", "010"]
ECHO_ARGUMENTS = {
    "python": "import sys\nfor each in sys.argv[1:]: print(each)",
    "perl": 'print "$_\\n" for @ARGV;',
    "bash": 'for each in "$@"; do echo "$each"; done',
    "javascript": "for (const each of process.argv.slice(2)) console.log(each);",
    "c": "int puts(const char *); int main(int n, char **v) { while (*++v) puts(*v); }",
    "powershell": "$args",
    "vbscript": [
        "For Each each1 In WScript.Arguments\nWScript.Echo each1\nNext",
        "Set a = WScript.Arguments\nFor i = 0 To a.Count - 1\nWScript.Echo a(i)\nNext",
        "For i = 1 To WScript.Arguments.Length\nWScript.Echo WScript.Arguments(i - 1)\nNext",
    ],
}
# Each prints the day, the hour and the minute where the case is set.
TELL_THE_TIME = {
    "python": "from datetime import datetime\nprint(f'{datetime.now():%Y-%m-%d %H:%M}')",
    "perl": 'use POSIX; print strftime("%Y-%m-%d %H:%M", localtime);',
    "bash": ["sleep 0.1; date '+%F %H:%M'", "printf '%(%F %H:%M)T' -1"],
    "javascript": "setTimeout(() => console.log(new Date().toLocaleString('sv').slice(0, 16)), 20)",
    "c": """
        #include <stdio.h>
        #include <time.h>
        int main(void) {
            char text[20];
            time_t now = time(0);
            strftime(text, sizeof text, "%F %H:%M", localtime(&now));
            puts(text);
        }
    """,
    "powershell": "Get-Date -Format 'yyyy-MM-dd HH:mm'",
    "vbscript": 'Function Two(n)\nTwo = Right("0" & n, 2)\nEnd Function\nWScript.Echo Year(Now) '
    '& "-" & Two(Month(Now)) & "-" & Two(Day(Now)) & " " & Two(Hour(Now)) & ":" & Two(Minute(Now))',
}
# It sleeps until a deadline on the clock that its argument names, and then sleeps wrongly.
SLEEP_UNTIL = """
    #include <errno.h>
    #include <stdio.h>
    #include <time.h>
    int main(int count, char **args) {
        clockid_t clock = *args[1] == 'm' ? CLOCK_MONOTONIC : CLOCK_REALTIME;
        struct timespec due, woke, invalid = {0, -1};
        clock_gettime(clock, &due);
        due.tv_sec += (due.tv_nsec + 100000000) / 1000000000;
        due.tv_nsec = (due.tv_nsec + 100000000) % 1000000000;
        int status = clock_nanosleep(clock, TIMER_ABSTIME, &due, NULL);
        clock_gettime(clock, &woke);
        double late = woke.tv_sec - due.tv_sec + (woke.tv_nsec - due.tv_nsec) / 1e9;
        printf("%d %s", status, late < -0.01 ? "early" : "due");
        errno = 0;
        status = clock_nanosleep(clock, 0, &invalid, NULL);
        printf(" %s %d", status == EINVAL ? "refused" : "taken", errno);
        printf(" %ld", 1970 + time(NULL) / 31556952);
    }
"""
CANCEL_A_SLEEPER = """
    #include <pthread.h>
    #include <stdio.h>
    #include <time.h>
    static void *rest(void *unused) {
        clock_nanosleep(CLOCK_MONOTONIC, 0, &(struct timespec){600, 0}, NULL);
        return NULL;
    }
    int main(void) {
        pthread_t thread;
        void *result;
        pthread_create(&thread, NULL, rest, NULL);
        pthread_cancel(thread);
        pthread_join(thread, &result);
        puts(result == PTHREAD_CANCELED ? "cancelled" : "woke");
    }
"""


@powershell_apart
def test_arguments_arrive_as_written(contest, failures):
    some = {"name": "some", "args": ARGS, "expect": "\n".join(ARGS)}
    contest.event("task", [some, {"name": "none", "expect": ""}])
    assert failures(ECHO_ARGUMENTS) == {}


def test_named_arguments_bind_as_on_windows(contest, failures):
    contest.event("task", [{"name": "a", "args": ["-Count", "3", "/to:x", "y"], "expect": "3 x"}])
    sources = {
        "powershell": 'param($Where, [int]$Count) "$Count $($Where.Substring(4))"',
        "vbscript": 'Set a = WScript.Arguments\nWScript.Echo a.Unnamed(1), a.Named("TO")',
    }
    assert failures(sources) == {}


@powershell_apart
def test_the_clock_starts_at_the_cases_time_in_its_zone(contest, failures):
    require("faketime")
    times = ["2008-02-20 23:30 -08:00", "2031-07-01 00:10 Europe/Berlin", "1999-12-31 10:00 +05:30"]
    contest.event("task", [{"name": now, "now": now, "expect": now[:16]} for now in times])
    assert failures(TELL_THE_TIME) == {}


def test_vbscript_counts_the_time_until_a_date(contest, failures):
    require("faketime")
    case = {"name": "a", "args": ["2009-03-03"], "now": "2008-02-20 10:30 PST"}
    contest.event("task", [{**case, "expect": "1 13 53 377 9038 377"}])
    units = ", ".join(f'DateDiff("{unit}", Now, due)' for unit in ("yyyy", "m", "w", "d", "h"))
    source = f"due = WScript.Arguments(0)\nWScript.Echo {units}, DateValue(due) - Date"
    assert failures({"vbscript": source}) == {}


def test_the_clock_runs_and_a_case_with_none_has_the_real_one(contest, failures):
    require("faketime")
    cases = [
        {"name": "set", "now": "2008-02-20 10:00 UTC", "expect": "True True"},
        {"name": "real", "expect": "True False"},
    ]
    contest.event("task", cases)
    source = "import time\nt = time.time()\ntime.sleep(0.2)\nprint(time.time() > t + 0.1, t < 13e8)"
    assert failures({"python": source}) == {}


def test_a_program_sleeps_until_a_deadline_on_either_clock(contest, failures):
    require("faketime")
    case = {"now": "2008-02-20 10:00 UTC", "expect": "0 due refused 0 2008"}
    contest.event(
        "task", [{**case, "name": name, "args": [name]} for name in ("monotonic", "real")]
    )
    assert failures({"c": SLEEP_UNTIL}) == {}


def test_a_sleeping_thread_can_be_cancelled(contest, failures):
    require("faketime")
    contest.event("task", [{"name": "a", "now": "2008-02-20 10:00 UTC", "expect": "cancelled"}])
    assert failures({"c": CANCEL_A_SLEEPER}) == {}


def test_without_faketime_it_is_unavailable(monkeypatch):
    monkeypatch.setattr(clock, "_LIBRARIES", [])
    with pytest.raises(Unavailable, match="sudo apt install faketime"):
        clock.Clock(parse_time("2008-02-20 10:00 UTC"))
