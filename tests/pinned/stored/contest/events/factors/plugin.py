from pathlib import Path

from grader import WrongAnswer, hookimpl

from .rules import factors


@hookimpl
def grader_judge(case, output):
    found = factors(output)
    if len(found) != 2 or min(found) < 2:
        raise WrongAnswer("expected two numbers above 1")
    if found[0] * found[1] != int(case.input):
        complaint = Path(__file__).with_name("complaint.txt").read_text().strip()
        raise WrongAnswer(complaint, kind="product")
    return True
