"""What contestants expect of the contest languages, as Debian and conda-forge install them.

One program a language does every job, so that it is built once.
"""

import os
from pathlib import Path

import pytest

from tests.kit import ON_PYPY, lacking, matrix, require, require_language

PROGRAMS = Path(__file__).with_name("programs")
ENDINGS = {
    **{"cpp": "cpp", "java": "java", "kotlin": "kt", "csharp": "cs", "go": "go", "rust": "rs"},
    **{"haskell": "hs", "ruby": "rb", "php": "php", "lua": "lua", "pypy": "py"},
}
CONDA_PACKAGES = {
    **{"gxx": "cpp", "openjdk": "java", "kotlin": "kotlin", "dotnet-sdk": "csharp"},
    **{"mono": "csharp", "go": "go", "rust": "rust", "ghc": "haskell", "ruby": "ruby"},
    **{"php": "php", "lua": "lua", "pypy3.9": "pypy"},
}
ARGS = ["--help", "-h", "two words", "é;$(x) *", "@file", "+RTS", "--"]
CASES = [
    {"name": "double", "input": "21", "expect": "42"},
    {"name": "talk", "args": ["double"]},
    {"name": "echo", "args": ["echo", *ARGS], "expect": "\n".join(ARGS)},
    {"name": "judge", "expect": "yes"},
    {"name": "now", "now": "2008-02-20 10:00 UTC", "expect": "1203"},
    {
        "name": "copy",
        "files": {r"C:\Scripts\Data.txt": {"text": "copied"}},
        "expect-files": {r"C:\Temp\Out.txt": {"text": "copied"}},
    },
    *({"name": name, "expect": "never"} for name in ("hoard", "huge", "endless", "crash")),
]
TALKER = """
    from grader import hookimpl

    @hookimpl
    def grader_interact(case, dialogue):
        if case.name == "talk":
            for number in (1, 2, 3):
                dialogue.send(str(number))
                assert dialogue.receive() == str(2 * number)
            return True
"""


def check_behaviour(contest, language, sandbox, folder):
    require("faketime", "cc")
    cases = [{"args": [case["name"]], **case} for case in CASES]
    contest.event("task", cases, plugin=TALKER, scoring="each", limits={"time": 20})
    contest.write("contest.yaml", ON_PYPY if language == "pypy" else {})
    program = PROGRAMS / f"task.{ENDINGS[language]}"
    contest.entry("one", program.name, program.read_bytes())
    env = {"PATH": f"{folder}:{os.environ['PATH']}"}
    result = contest.results("--sandbox", sandbox, env=env, status=None)["one"]
    told = {case["name"]: (case["verdict"], case["message"]) for case in result["cases"]}

    assert told.pop("endless")[0] in ("runtime-error", "memory-limit")
    line = program.read_text().partition("crashes here")[0].count("\n") + 1
    verdict, message = told.pop("crash")
    assert (verdict, message.partition(":")[0]) == ("runtime-error", f"line {line}"), message
    expected = dict.fromkeys(told, ("accepted", ""))
    expected |= dict.fromkeys(("hoard", "huge"), ("memory-limit", "it needed over 256 MiB"))
    if language == "go":
        reason = "the case sets the clock, which cannot be done for a static program"
        expected["now"] = ("runtime-error", reason)
    assert told == expected


@pytest.mark.parametrize("language", matrix(ENDINGS, quick=["cpp"]))
def test_as_the_system_has_it(contest, language, sandbox):
    require_language(language)
    check_behaviour(contest, language, sandbox, "/usr/bin")


@pytest.mark.matrix
@pytest.mark.parametrize("package", CONDA_PACKAGES)
def test_from_conda_forge(contest, package, sandbox):
    """`CONDA_TOOLCHAINS` is a folder with an environment for each package. None is active."""
    environment = Path(os.environ.get("CONDA_TOOLCHAINS", "/nowhere"), package)
    if not environment.is_dir():
        lacking(f"{package} in $CONDA_TOOLCHAINS")
    check_behaviour(contest, CONDA_PACKAGES[package], sandbox, environment / "bin")
