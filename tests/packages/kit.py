"""Builds problem packages on disk."""

import json
from functools import cache
from textwrap import dedent

import yaml

from grader.core.contest.event_folder import EventFolder, read_event
from grader.core.loading import Plugins

RIGHT = "print(2 * int(input()))\n"
WRONG = "print(3 * int(input()))\n"
CRASHES = "raise SystemExit(3)\n"
LOOPS = "while True: pass\n"
CURRENT = {"problem_format_version": "2025-09"}

# The start of a validator in Python
VALIDATOR = """\
import sys
given, answer, feedback = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3]
flags = sys.argv[4:]
def leave(name, text):
    with open(feedback + name, "a") as file:
        file.write(str(text))
"""


def wrong_on(*inputs, instead="print('no')"):
    return f"n = int(input())\nif n in {inputs}:\n    {instead}\nelse:\n    print(2 * n)\n"


class Package:
    """Unless told otherwise, its task is to double a number within a second."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.settings(**settings)

    def settings(self, **settings):
        self.write("problem.yaml", {"name": "Double", "limits": {"time_limit": 1}, **settings})

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, bytes | str):
            content = yaml.safe_dump(content, sort_keys=False)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def case(self, name, given, answer=None):
        self.write(f"data/{name}.in", given if isinstance(given, bytes) else f"{given}\n")
        self.write(f"data/{name}.ans", f"{2 * given}\n" if answer is None else answer)

    def cases(self, group, *numbers):
        for number in numbers:
            self.case(f"{group}/{number}", number)

    def solution(self, name, source):
        return self.write(f"submissions/{name}", source)

    def validator(self, body, name="output_validators/check.py"):
        self.write(name, VALIDATOR + dedent(body))

    def snapshot(self):
        paths = [self.folder, *self.folder.rglob("*")]
        return {path: path.lstat().st_mtime_ns for path in paths}


def add_package(contest, name, **settings):
    """A package with a sample and three secret cases."""
    package = Package(contest.root / "events" / name, **settings)
    package.cases("sample", 1)
    package.cases("secret", 2, 3, 4242)
    return package


def read(package):
    """The event, read in this process."""
    return read_event(EventFolder(package.folder, "double", package.folder.parent, _plugins(), []))


@cache
def _plugins():
    return Plugins()


def all_verified(contest, *args, status=0):
    """Each event of a contest by its name, as `verify` reports it."""
    said = contest.grade("verify", "--format", "json", *args, status=status).stdout
    return {each["event"]: each for each in json.loads(said)["events"]}


def refusals(contest):
    """Why each package of a contest cannot be read. One `verify` reports them all."""
    events = all_verified(contest, status=2)
    return {name: "\n".join(texts(event, "fail")) for name, event in events.items()}


def verified(contest, *args, status=0):
    """The one event of a contest, as `verify` reports it."""
    (event,) = all_verified(contest, *args, status=status).values()
    return event


def rows(event):
    return {each["file"].removeprefix("submissions/"): each for each in event["solutions"]}


def texts(event, level):
    return [each["text"] for each in event["findings"] if each["level"] == level]


def enter(contest, event="double", /, **sources):
    """An entry in Python from each contestant."""
    for who, source in sources.items():
        contest.entry(who, f"{event}.py", source)


def scores(contest, *args, **settings):
    results = contest.results(*args, **settings)
    return {who: (each["verdict"], each["points"]) for who, each in results.items()}


def scores_by_event(contest):
    found = {}
    for each in contest.report()["results"]:
        found.setdefault(each["event"], {})[each["contestant"]] = each["verdict"], each["points"]
    return found


def case_verdicts(result):
    return {case["name"]: case["verdict"] for case in result["cases"]}
