"""Makes inputs by running an event's generators. Each runs as any job does, in a sandbox."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from grader.core.running.tools import tool_rules
from grader.core.scheduling.dispatch import Dispatcher
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.keys import program_key
from grader.model import (
    Blob,
    Case,
    Environment,
    Outcome,
    Program,
    Recipe,
    Validation,
    Verdict,
    failed,
)

_MOST_OUTPUT = 256  # MiB from one command, printed or in files


def start_recipes(
    recipes: Mapping[str, Recipe], dispatcher: Dispatcher
) -> Callable[[], tuple[dict[str, Blob], dict[str, Outcome]]]:
    """The result waits for the inputs by name, and for the outcome of each that cannot be made."""
    by_program: defaultdict[bytes, dict[str, Recipe]] = defaultdict(dict)
    for name, recipe in recipes.items():
        by_program[program_key(recipe.program)][name] = recipe
    jobs = [(own, _job(own)) for own in by_program.values()]
    running = [(own, job, dispatcher.submit(job)) for own, job in jobs]

    def finish() -> tuple[dict[str, Blob], dict[str, Outcome]]:
        inputs, failures = {}, {}
        for own, job, future in running:
            outcomes = dict(zip(job.cases, future.result(), strict=True))
            for name, recipe in own.items():
                made = _input(recipe, outcomes[_command(recipe)].excused())
                if isinstance(made, Blob):
                    inputs[name] = made
                else:
                    failures[name] = gave_nothing(recipe.program, "input", made)
        return inputs, failures

    return finish


def gave_nothing(program: Program, what: str, outcome: Outcome) -> Outcome:
    """What everyone gets for a case that one of the event's own programs could not complete."""
    missing = outcome.verdict is Verdict.UNAVAILABLE
    verdict = Verdict.UNAVAILABLE if missing else Verdict.JUDGE_ERROR
    return failed(verdict, f"{program.file} gave no {what} ({outcome.verdict}): {outcome.message}")


def _job(recipes: Mapping[str, Recipe]) -> Job:
    """For recipes of one program. A command that writes several inputs runs only once."""
    commands = tuple(dict.fromkeys(map(_command, recipes.values())))
    rules = tool_rules(Validation(output=_MOST_OUTPUT))
    rules = replace(rules, limits=replace(rules.limits, disk=2 * _MOST_OUTPUT), has_files=True)
    program = next(iter(recipes.values())).program
    return Job(rules, program, commands, answering=True, should_pass=True)


def _command(recipe: Recipe) -> Case:
    name, environment = " ".join(recipe.args), Environment(recipe.args)
    return Case(name, "", environment=environment, open_ended=bool(recipe.files))


def _input(recipe: Recipe, outcome: Outcome) -> Blob | Outcome:
    if outcome.answer is None or not recipe.files:
        return outcome.answer or outcome
    written = outcome.answer_files or {}
    missing = failed(Verdict.RUNTIME_ERROR, f"it wrote no file named {recipe.files[0]}")
    return next((written[name] for name in recipe.files if name in written), missing)
