"""`input: {terminal: true}`, and `dialogue.wait()`."""

import pytest

from tests.tasks.conftest import powershell_apart

HOST = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_interact(case, dialogue):
        heard = [dialogue.wait()]
        for line in case.input.split():
            dialogue.send(line)
            heard.append(dialogue.wait())
        if [" ".join(each.split()) for each in heard] != case.expect.split("|"):
            raise WrongAnswer(repr(heard))
        return True
"""
CASE = {"name": "a", "input": "1 2", "expect": "Hi Guess:|got 1 Guess:|got 2 Bye"}
# None of them flushes, and each pauses between two parts of one turn.
PLAYERS = {
    "python": [
        """
import time
print('Hi')
for _ in range(2):
    time.sleep(0.4)
    print('got', input('Guess: '))
print('Bye')
""",
        """
import select, sys
print('Hi')
for _ in range(2):
    sys.stdout.write('Guess: ')
    select.select([sys.stdin], [], [])
    print('got', sys.stdin.readline())
print('Bye')
""",
    ],
    "perl": r"""
print "Hi\n";
for (1, 2) { select undef, undef, undef, 0.4; print "Guess: "; $n = <STDIN>; print "got $n" }
warn "a warning is no part of it";
print "Bye";
""",
    "bash": [
        "set -e; clear; echo Hi; for i in 1 2; do read -p Guess: n </dev/tty; echo got $n; done\n"
        "echo Bye",
        "echo Hi; for i in 1 2; do sleep 0.4; read -p 'Guess: ' n; echo got $n; done; echo Bye",
        "echo Hi; for i in 1 2; do echo Guess:; echo got $(head -n1 /dev/stdin); done; echo Bye",
    ],
    "c": r"""
#include <stdio.h>
int main(void) {
    puts("Hi");
    for (int i = 0, n; i < 2; i++) {
        for (volatile long spin = 0; spin < 50000000; spin++);
        printf("Guess: ");
        if (scanf("%d", &n) == 1) printf("got %d\n", n);
    }
    puts("Bye");
}
""",
    "javascript": """
const lines = require('readline/promises').createInterface(process.stdin, process.stdout);
(async () => {
    console.log('Hi');
    for (const _ of [1, 2]) {
        await new Promise(done => setTimeout(done, 400));
        console.log('got', Number(await lines.question('Guess: ')));
    }
    console.log('Bye');
    process.exit();
})();
""",
    "powershell": "'Hi'; 1, 2 | % { sleep -m 400; \"got $(Read-Host Guess)\" }; Write-Host Bye",
    "vbscript": [
        'MsgBox "Hi"\nFor i = 1 To 2\nMsgBox "got " & InputBox("Guess:")\nNext\nMsgBox "Bye"',
        """
WScript.Echo "Hi"
For i = 1 To 2
    WScript.Sleep 200
    WScript.StdOut.Write "Guess: "
    WScript.Echo "got " & WScript.StdIn.ReadLine
Next
WScript.Echo "Bye"
""",
    ],
}


@powershell_apart
def test_wait_gives_each_turn_whole_with_its_prompt(contest, failures):
    contest.event("task", [CASE], plugin=HOST, input={"terminal": True})
    assert failures(PLAYERS) == {}


def test_wait_works_on_pipes_too(contest, failures):
    contest.event("task", [CASE], plugin=HOST)
    assert failures({"python": PLAYERS["python"][0], "perl": "$| = 1;" + PLAYERS["perl"]}) == {}


def test_what_goes_wrong_while_the_judge_waits(contest, failures):
    told = {
        "input('Guess: '); 1 / 0": ("runtime-error", "line 1: ZeroDivisionError: division by zero"),
        "while True: pass": ("time-limit", "it used over 0.5 s of CPU"),
        "import time; time.sleep(60)": ("time-limit", "it sat waiting for over 2 s"),
        "while True: print('x' * 999)": ("output-limit", "it printed over 0.1 MiB"),
        "print('Hi')": ("wrong-answer", "['Hi\\n', '', '']"),
    }
    contest.event(
        "task", [CASE], plugin=HOST, input={"terminal": True}, limits={"time": 0.5, "output": 0.1}
    )
    assert failures({"python": told}) == told


def test_receive_needs_no_flush_on_a_terminal(contest, failures):
    host = """
        from grader import hookimpl

        @hookimpl
        def grader_interact(dialogue):
            for n in range(200):
                dialogue.send(n)
                if dialogue.receive() != str(2 * n):
                    return False
            return dialogue.finish() == "end\\n"
    """
    contest.event("task", [{"name": "a"}], plugin=host, input={"terminal": True})
    sources = {
        "python": "import sys\nfor line in sys.stdin: print(2 * int(line))\nprint('end')",
        "perl": 'print 2 * $_, "\\n" while <STDIN>; print "end\\n";',
    }
    assert failures(sources) == {}


@pytest.mark.parametrize("text", ["", "a\tb\x7f\x03\x15é\n\nc", "x" * 10_000 + "\n" + "y\n" * 9000])
def test_a_batch_case_on_a_terminal_gets_its_input_untouched_and_then_its_end(
    contest, failures, text
):
    size = len(f"{text.rstrip()}\n".encode()) if text else 0
    case = {"name": "a", "input": text, "expect": f"True {size} 0"}
    contest.event("task", [case], input={"terminal": True})
    source = (
        "import sys\nread = sys.stdin.buffer.read\n"
        "print(sys.stdin.isatty() and sys.stdout.isatty(), len(read()), len(read()))"
    )
    assert failures({"python": source}) == {}
