"""`grade explain --keep`: writes a run out, so that it can be repeated by hand."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.errors import GradeError
from grader.files.reading import shown
from grader.grading import Invocation, Judge, Runner, Unavailable, open_runner
from grader.model import Blob, Case, Outcome, as_blob
from grader.model.names import is_drive, path_parts
from grader.plugins.audit.explaining import Explanation, Rerun

_SCRIPT = """\
#!/bin/sh
# Runs the entry on this case, with NO SANDBOX and no limits. Read its source in work/ first.
# To run it in the sandbox again: {again}
cd "$(dirname "$0")/work" || exit
exec env {command} <../stdin
"""


def keep(judge: Judge, explanation: Explanation, folder: Path, again: str) -> list[Path]:
    """Write a new folder for each run. `again` is the command that explains the entry."""
    homes: dict[Path, Rerun] = {}
    for run in explanation.runs:
        name = re.sub(r"[^\w.-]+", "-", run.case.name).strip(".-")[:100] or "case"
        home = folder / name
        homes[home.with_name(f"{name}-{len(homes)}") if home in homes else home] = run
    if taken := [home for home in homes if home.exists()]:
        raise GradeError(f"{shown(taken[0])} exists already; remove it, or pick another folder")
    for home, run in homes.items():
        for name, data in _record(run):
            data.save(home / name)
        command = f"{again} --case {shlex.quote(run.case.name)}"
        _stage(judge, explanation, run.case, home, " ".join(command.split("\n")))
    return list(homes)


def _record(run: Rerun) -> Iterator[tuple[str, Blob]]:
    case, evidence = run.case, run.again.evidence
    yield "input", case.data
    if case.answer:
        yield "expected", case.answer
    for name, data in case.answer_files.items():
        yield f"expected-files/{_plain(name)}", data
    if evidence:
        yield "output", as_blob(evidence.output)
        yield "stderr", as_blob(evidence.errors)
        if evidence.written is not None:
            yield f"written/{_plain(evidence.file)}", as_blob(evidence.written)
        if evidence.transcript:
            lines = (f"{speaker}: {line}\n" for speaker, line in evidence.transcript)
            yield "transcript", as_blob("".join(lines))


def _plain(name: str) -> str:
    return "/".join(part[0] if is_drive(part) else part for part in path_parts(name))


def _stage(judge: Judge, explanation: Explanation, case: Case, home: Path, again: str) -> None:
    """Write the working directory as the case found it. A program that cannot run has none."""
    assert judge.host
    job = judge.suite(explanation.event.name).job(explanation.attempt.program)
    compiled = judge.build(job.program).result()
    if isinstance(compiled, Outcome):
        return
    try:
        with open_runner(judge.host, job.rules, job.program, compiled) as runner:
            _write(runner, case, home, again)
    except Unavailable:
        return


def _write(runner: Runner, case: Case, home: Path, again: str) -> None:
    invocation, work = runner.invocation(case), home / "work"
    command = invocation.command
    for folder in ("", *command.folders):
        (work / folder).mkdir(parents=True, exist_ok=True)
    for name, data in command.files.items():
        as_blob(data).save(work / name, executable=name in command.executables)
    for name, target in command.links.items():
        (work / name).symlink_to(target)
    as_blob(b"".join(runner.stdin(case))).save(home / "stdin")
    (home / "tmp").mkdir()
    argv = [sys.executable if each == "python3" else each for each in command.argv[:2]]
    settings = (f"{key}={value}" for key, value in _variables(invocation, case, home).items())
    words = (_relocated(each, invocation) for each in (*settings, *argv, *command.argv[2:]))
    script = _SCRIPT.format(again=again, command=" ".join(words))
    as_blob(script).save(home / "run.sh", executable=True)


def _variables(invocation: Invocation, case: Case, home: Path) -> dict[str, str]:
    command, space = invocation.command, invocation.box.space
    variables, libraries = {"LANG": "C.UTF-8", "TZ": "UTC", **command.env}, []
    if package := invocation.box.needs.package:
        (home / "packages").mkdir()
        (home / "packages" / Path(package).name).symlink_to(package)
        variables["PYTHONPATH"] = f"{space.work}/../packages"
    if invocation.box.translates_paths:
        as_blob(Path(space.libraries["windows_paths"]).read_bytes()).save(home / "paths.so")
        variables["GRADE_WORK"] = space.work
        libraries.append(f"{space.work}/../paths.so")
    if case.now:  # the run's own setting is an offset from the moment when it began
        variables["FAKETIME"] = f"@{case.now:%Y-%m-%d %H:%M:%S}"
        libraries.append(command.libraries[-1])
    return variables | ({"LD_PRELOAD": " ".join(libraries)} if libraries else {})


def _relocated(word: str, invocation: Invocation) -> str:
    """A word for the shell, in which the sandbox's folders give way to the kept ones."""
    space = invocation.box.space
    places = {space.work: '"$PWD"', space.scratch: '"$PWD"/../tmp'}
    parts = re.split(f"({'|'.join(map(re.escape, places))})", word)
    return "".join(places.get(part) or shlex.quote(part) for part in parts if part) or "''"
