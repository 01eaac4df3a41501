"""Makes the contestants' version of an event, with no more of its plugin than judging needs."""

import re
import tempfile
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path, PurePath

from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import (
    EventPlugin,
    Judge,
    Suite,
    check_written,
    public_part,
    record_mistakes,
    wants_answer,
)
from grader.model import (
    Attempt,
    Blob,
    Case,
    Contest,
    Event,
    LimitOrigin,
    PluginCode,
    Program,
    Validation,
    Verdict,
    as_blob,
)
from grader.model.access import released_events
from grader.model.problem import INTERACTOR, JUDGE
from grader.model.schedule import latest
from grader.plugins.authoring.junk import junk_programs
from grader.plugins.authoring.plugin_needs import files_named_by
from grader.statements import handed_out

_NEVER = re.compile(r"(^|/)(reference|mistakes/)|^commands(\.py$|/)", re.IGNORECASE)
_WRITTEN_ANEW = re.compile(r"event\.ya?ml|include/.*|statement(\.[\w-]+)?\.md", re.IGNORECASE)
_NO_COMMANDS = b"\n\ndel grader_commands  # a pack leaves their code out\n"


def looks_secret(name: str) -> bool:
    """Whether a file's name suggests that it gives answers away."""
    return bool(re.search(r"solution|solve|secret|hidden|answer|\.(ans|out)$", name, re.IGNORECASE))


def left_out(whole: Event, packed: Event) -> list[str]:
    """The files beside a judge that its pack lacks, less those that no pack has."""
    if not (whole.rules.plugin and packed.rules.plugin):
        return []
    _, images = handed_out(packed.statements)
    names = sorted(whole.rules.plugin.files.keys() - {*packed.rules.plugin.files, *images})
    return [name for name in names if not (_NEVER.search(name) or _WRITTEN_ANEW.fullmatch(name))]


def revealed(event: Event) -> set[Blob]:
    """What judging its public cases needs, and readers are otherwise not shown."""
    programs = event.rules.validation.programs if event.rules.validation and event.cases else ()
    found = {data for program in programs for data in program.files.values()}
    for case in event.cases:
        shown = case.as_shown()
        pairs = (case.data, shown.data), (case.answer, shown.answer)
        found |= {own for own, seen in pairs if own and own.size and own != seen}
    return found


def events_to_pack(contest: Contest, now: datetime) -> dict[str, Event]:
    """Those that are out by now. A pack that is made early has those that open with the contest."""
    return released_events(contest, latest(now, contest.schedule.start) or now)


def for_pack(judge: Judge, whole: Event) -> Event:
    """Its public cases, its mistakes as signatures, and no reference.

    What judges them goes along only if the contest says that it may.
    """
    if whole.timing.origin is LimitOrigin.PENDING or whole.timing.derivation:
        whole = judge.suite(whole.name).event
    event = public_part(whole)
    plugin = judge.events[event.name]
    check_written(event, plugin, judge.plugins)
    suite = judge.suite_for(event, seed=None)
    for name, outcome in suite.unanswered.items():
        raise GradeError(f"the case {name} of {event.name} cannot be packed: {outcome.message}")
    if any(wants_answer(case, event, plugin) for case in event.cases):
        _require_a_right_reference(judge, whole)
    event = replace(suite.event, recipes={})
    secret = _secret_part(event, plugin)
    if secret and event.name not in judge.contest.publish_judges:
        return _without_judge(event, secret)
    mistakes = record_mistakes(judge, [suite])[event.name]
    code = None
    if suite.rules.plugin and suite.cases:
        hidden = {case.name for case in whole.cases if case.hidden}
        code = _needed_code(judge, suite, suite.rules.plugin, hidden)
    return replace(
        event,
        rules=replace(event.rules, plugin=code),
        references=(),
        mistakes=tuple(replace(mistake, program=None) for mistake in mistakes),
    )


def _require_a_right_reference(judge: Judge, whole: Event) -> None:
    """Its answers go out as the truth, so it must agree with those that the author wrote."""
    written = tuple(each for each in whole.cases if each.answer)
    if not written or whole.groups:
        return
    suite = judge.suite_for(replace(whole, cases=written, batches=()), seed=None)
    for result in judge.results(
        [Attempt(None, whole.name, each) for each in whole.references], suite
    ):
        for case, outcome in result.failures():
            if not outcome.verdict.undecided:
                raise GradeError(
                    f"{result.file} fails the case {case.name}, so no answer that a reference "
                    f"gives can be packed: {outcome.message}"
                )


def _secret_part(event: Event, plugin: EventPlugin) -> str:
    """What judging its public cases needs beyond what readers are shown, if anything."""
    validation = event.rules.validation or Validation()
    if "grader_interact" in plugin.judging_hooks or validation.is_dialogue:
        return INTERACTOR
    is_secret = plugin.judging_hooks or validation.programs or revealed(event)
    return JUDGE if is_secret else event.rules.withheld


def _without_judge(event: Event, withheld: str) -> Event:
    validation = event.rules.validation and replace(event.rules.validation, programs=())
    rules = replace(event.rules, plugin=None, validation=validation, withheld=withheld)
    cases = tuple(map(_as_readers_see_it, event.cases))
    return replace(event, rules=rules, cases=cases, references=(), mistakes=())


def _as_readers_see_it(case: Case) -> Case:
    shown = case.as_shown()
    if case.example and case.example.is_dialogue:
        return Case(case.name, "", group=case.group, example=case.example)
    # Not even a validator's arguments stay.
    return Case(
        *(case.name, shown.data, shown.answer, case.group),
        environment=case.environment,
        answer_files=case.answer_files,
        example=case.example,
    )


def _needed_code(judge: Judge, suite: Suite, code: PluginCode, hidden: set[str]) -> PluginCode:
    """The files that the code names, and any others without which a verdict changes."""
    main, plugin = code.file.name, judge.events[suite.event.name]
    innocent = [n for n in code.files if not looks_secret(n) and PurePath(n).stem not in hidden]
    named, imported = files_named_by(code, innocent)
    if secret := sorted(filter(_NEVER.search, imported)):
        raise _unfit(code, f"it imports {secret[0]}")
    files = {name: data for name, data in code.files.items() if not _NEVER.search(name)}
    if plugin.has("grader_commands") and b"def grader_commands" in files[main].read():
        files[main] = as_blob(files[main].read().rstrip() + b"\n" + _NO_COMMANDS)
    rewritten = set(filter(_WRITTEN_ANEW.fullmatch, files))
    certain = {main, *rewritten, *(named & files.keys())}
    doubtful = sorted(files.keys() - certain)
    programs = _telling_programs(judge, suite)
    right = _verdicts(judge, suite, programs)

    def only(names: set[str]) -> PluginCode:
        return PluginCode(
            code.file, {name: files[name] for name in names}, code.executables & names
        )

    def trouble_with(others: Sequence[str]) -> str:
        return _trouble(judge, suite, only(certain | {*others}), programs, right)

    needed: list[str] = []
    if trouble_with([]):
        if trouble := trouble_with(doubtful):
            raise _unfit(code, trouble)
        needed = _fewest(doubtful, [], trouble_with)
    return only({*certain, *needed} - rewritten)


def _telling_programs(judge: Judge, suite: Suite) -> list[Program]:
    """A reference that runs here, and wrong programs to take the judge down its other paths."""
    host, event = judge.host, suite.event
    references = [r for r in event.references if not (host and host.obstacle(r.language))]
    mistakes = [mistake.program for mistake in event.mistakes if mistake.program]
    return [*references[:1], *mistakes, *junk_programs().values()]


def _verdicts(judge: Judge, suite: Suite, programs: Sequence[Program]) -> list[list[Verdict]]:
    results = judge.results([Attempt(None, suite.event.name, each) for each in programs], suite)
    return [[outcome.verdict for outcome in result.outcomes] for result in results]


def _trouble(
    judge: Judge,
    suite: Suite,
    code: PluginCode,
    programs: Sequence[Program],
    right: list[list[Verdict]],
) -> str:
    """What goes wrong with only this code, or nothing if every verdict stays as it was."""
    with tempfile.TemporaryDirectory(prefix="grade-") as folder:
        copy = code.copied_to(Path(folder))
        try:
            check_written(suite.event, EventPlugin(copy.file), judge.plugins)
        except GradeError as error:
            return str(error).rpartition(" failed: ")[2]
        found = _verdicts(judge, replace(suite, rules=replace(suite.rules, plugin=copy)), programs)
    for program, was, now in zip(programs, right, found, strict=True):
        # A mistake whose output is random may fail by chance; a right program never does.
        certain = program in suite.event.references or Verdict.JUDGE_ERROR in now
        if was != now and certain:
            return f"{PurePath(program.file).name} would get other verdicts there"
    return ""


def _fewest(
    files: list[str], kept: list[str], trouble_with: Callable[[Sequence[str]], str]
) -> list[str]:
    """Those of the files that are needed beside `kept`, found by halving."""
    if not trouble_with(kept):
        return []
    if len(files) <= 1:
        return files
    first, second = files[: len(files) // 2], files[len(files) // 2 :]
    of_first = _fewest(first, kept + second, trouble_with)
    return of_first + _fewest(second, kept + of_first, trouble_with)


def _unfit(code: PluginCode, cause: str) -> GradeError:
    advice = "it may use nothing outside its folder, nor a reference, a mistake or commands.py"
    return GradeError(f"{code.file} would fail in a pack ({cause}); {advice}")
