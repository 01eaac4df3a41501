"""Says so, when a program looks for its input or leaves its answer in the wrong place.

Many templates open `input.txt` only on their author's machine, so a name in the source proves
nothing. A failed public case is run again, with its input in such files too.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.core.languages.values import Unavailable
from grader.core.running.runner import Execution, Runner
from grader.core.sandbox.values import NameClash, SandboxError
from grader.model import Case, Delivery
from grader.model.names import name_key, path_parts
from grader.text import shorten

_MOST_NAMES, _LONGEST_NAME = 8, 40
_INPUT_NAME = re.compile(r"""(?:["'/]|< ?|\bcat )(\w[\w-]{0,30}\.(?i:txt|inp?|dat))\b""")
_NOT_FOR_INPUT = re.compile(r"^(?:out|ans|log|err|debug)|out(?:put)?\.", re.IGNORECASE)
_ENDING_ALONE = re.compile(r"""["'}](\.inp?)["']""", re.IGNORECASE)  # as in: name + ".in"
_STEM = re.compile(r"""["'](\w{1,30})["']""")
_MAY_WRITE = re.compile(r"open|file|fstream|writer|\.(?:txt|out)\b(?!\.)", re.IGNORECASE)


def stray_file(case: Case, runner: Runner, execution: Execution) -> str:
    """What to tell of a run that crashed or was wrong, or nothing if no file is the cause."""
    if execution.conversation or execution.transcript is not None:
        return ""
    wanted = runner.setup.delivery.output_file
    if wanted and execution.run.ended_well and wanted not in execution.files:
        return f"it wrote no {wanted}, which is where its answer must go"
    if not case.hidden:  # nobody but the jury would be told, so those are spared the runs
        with suppress(NameClash, SandboxError, Unavailable):  # no verdict may rest on them
            return _found_by_trial(case, runner, execution)
    return ""


def _found_by_trial(case: Case, runner: Runner, execution: Execution) -> str:
    delivery, names = runner.setup.delivery, _input_names(runner, case)
    is_silent = not (execution.output.strip() or runner.judges_files or case.answer_files)
    if not (names or (is_silent and _MAY_WRITE.search(runner.source))):
        return ""
    trial = _run_with(names, case, runner)
    if not trial.run.ended_well:
        return ""
    faults, advice = [], []
    if names and _needs(names, case, runner, execution, trial):
        unwritten = [name for name in names if name not in trial.files]
        faults.append(f"reads {unwritten[0] if len(unwritten) == 1 else 'a file of its own'}")
        advice.append(_way_in(delivery))
    if is_silent and not trial.output.strip() and (written := _answer_files(trial)):
        faults.append(f"writes {shorten(next(iter(written)), _LONGEST_NAME)}")
        advice.append("print the answer on stdout")
    return f"it {' and '.join(faults)}: {', and '.join(advice)}" if faults else ""


def _needs(
    names: Sequence[str], case: Case, runner: Runner, failed: Execution, trial: Execution
) -> bool:
    """Whether those files change its answer. One that is left to chance shows nothing."""
    if failed.run.ended_well and not failed.output.strip():  # what it wrote was not gathered
        failed = _run_with((), case, runner)
    return _answer(failed) != _answer(trial) == _answer(_run_with(names, case, runner))


def _input_names(runner: Runner, case: Case) -> list[str]:
    """The files that its source may read, and that the case does not give."""
    names = _INPUT_NAME.findall(runner.source)
    if ending := _ENDING_ALONE.search(runner.source):
        names += [stem + ending[1] for stem in _STEM.findall(runner.source) if len(stem) > 1]
    delivery = runner.setup.delivery
    known = (*case.environment.files, *case.answer_files, delivery.file, delivery.output_file)
    taken = {name_key(part) for name in filter(None, known) for part in path_parts(name)}
    fresh = {name_key(name): name for name in names if not _NOT_FOR_INPUT.search(name)}
    return [name for key, name in fresh.items() if key not in taken][:_MOST_NAMES]


def _run_with(names: Sequence[str], case: Case, runner: Runner) -> Execution:
    """An open-ended case has all that is written gathered, and may change what it is given."""
    files = {**case.environment.files, **dict.fromkeys(names, case.data)}
    environment = replace(case.environment, files=files)
    return runner.run(case.changed(environment=environment, open_ended=True))


def _answer_files(trial: Execution) -> dict[str, bytes]:
    return {name: data for name, data in sorted(trial.files.items()) if data.strip()}


def _answer(execution: Execution) -> str | list[bytes] | None:
    """What it printed or else wrote, if it got to its end."""
    if not execution.run.ended_well:
        return None
    return execution.output.strip() or list(_answer_files(execution).values())


def _way_in(delivery: Delivery) -> str:
    if delivery.stdin or delivery.file:
        return f"read the input from {'stdin' if delivery.stdin else delivery.file}"
    return f"take the input from the variable {delivery.variable}"
