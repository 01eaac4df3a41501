"""Builds Polygon packages on disk. Their programs speak as testlib's do, but are in Python."""

import json
from xml.sax.saxutils import quoteattr

from tests.packages.kit import RIGHT, Package

QUIT = """\
import sys
def leave(status, words):
    print(words, file=sys.stderr)
    sys.exit(status)
"""
CHECKER = (
    QUIT + "given, output, answer = (open(p, errors='replace').read() for p in sys.argv[1:])\n"
)
SAME_WORDS = """\
if output.split() != answer.split():
    leave(1, f"wrong answer expected {answer.strip()}, found {output.strip()}")
leave(0, "ok")
"""
# The entry prints the points that it wants, unless it prints the answer.
AS_ASKED = 'leave(0, "ok") if output == answer else leave(7, f"points {output.strip()} near")'
GENERATOR = "import sys\nprint(sum(map(int, sys.argv[1:])))\n"
TYPES = {"py": "python.3", "cpp": "cpp.g++17"}


def element(tag, /, *inside, **attributes):
    pairs = (f" {key.replace('_', '-')}={quoteattr(str(each))}" for key, each in attributes.items())
    return f"<{tag}{''.join(pairs)}>{''.join(map(str, inside))}</{tag}>"


class Polygon:
    """Unless told otherwise, its task is to double a number. `save` writes its `problem.xml`."""

    write, snapshot = Package.write, Package.snapshot

    def __init__(self, contest, name="double", *, main=RIGHT, checker=SAME_WORDS, **judging):
        self.folder, self.judging = contest.root / "events" / name, judging
        self.tests, self.groups, self.solutions, self.assets = [], [], [], []
        self.executables, self.resources, self.statements = [], [], []
        self.checker = self.source("files/check.py", CHECKER + checker)
        if main:
            self.solution("main.py", main, "main")

    def source(self, path, text, kind=None):
        self.write(path, text)
        return element("source", path=path, type=kind or TYPES[path.rpartition(".")[2]])

    def test(self, given=None, answer=None, **attributes):
        self.tests.append(element("test", **attributes))
        for ending, data in (("", given), (".a", answer)):
            if data is not None:
                data = data if isinstance(data, bytes) else f"{data}\n"
                self.write(f"tests/{len(self.tests):02}{ending}", data)

    def usual_tests(self):
        self.test(1, 2, sample="true")
        self.test(2, 4)
        self.test(4242, 8484)
        return self

    def group(self, name, policy, *dependencies, **attributes):
        needs = element("dependencies", *(element("dependency", group=g) for g in dependencies))
        self.groups.append(element("group", needs, name=name, points_policy=policy, **attributes))

    def solution(self, name, text, tag, *inside, kind=None):
        source = self.source(f"solutions/{name}", text, kind)
        self.solutions.append(element("solution", source, *inside, tag=tag))

    def executable(self, name, text, kind=None):
        self.executables.append(element("executable", self.source(f"files/{name}", text, kind)))

    def resource(self, name, text, *inside):
        self.write(f"files/{name}", text)
        self.resources.append(element("file", *inside, path=f"files/{name}"))

    def interactor(self, body):
        source = self.source("files/interactor.py", QUIT + body)
        self.assets.append(element("interactor", source))

    def statement(self, language, text, samples=()):
        path = f"statements/{language}/problem.tex"
        self.write(path, text)
        self.statements.append(element("statement", language=language, path=path))
        shown = [{"input": given, "output": answer} for given, answer in samples]
        properties = json.dumps({"sampleTests": shown})
        self.write(f"statements/{language}/problem-properties.json", properties)

    def save(self):
        testset = element(
            "testset",
            element("time-limit", 500),
            element("memory-limit", 128 << 20),
            element("test-count", len(self.tests)),
            element("input-path-pattern", "tests/%02d"),
            element("answer-path-pattern", "tests/%02d.a"),
            element("tests", *self.tests),
            element("groups", *self.groups),
            name="tests",
        )
        files = element("resources", *self.resources), element("executables", *self.executables)
        checker = element("checker", self.checker, type="testlib")
        problem = element(
            "problem",
            element("names", element("name", language="english", value="Doppelt für dich")),
            element("statements", *self.statements),
            element("judging", testset, **self.judging),
            element("files", *files),
            element("assets", checker, *self.assets, element("solutions", *self.solutions)),
        )
        self.write("problem.xml", '<?xml version="1.0" encoding="utf-8"?>\n' + problem)
        return self

    def edit(self, old, new):
        text = (self.folder / "problem.xml").read_text()
        assert old in text
        self.write("problem.xml", text.replace(old, new))
