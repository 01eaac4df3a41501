"""Decides which pairs of an event's entries are alike enough to show to the jury."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from pygments.lexer import Lexer

from grader.model.attempt import Attempt
from grader.model.problem import Event
from grader.plugins.audit.similarity.candidates import Candidates
from grader.plugins.audit.similarity.field import Field
from grader.plugins.audit.similarity.lexing import dialect_of, lexer_for
from grader.plugins.audit.similarity.remarks import copied_with_comments
from grader.plugins.audit.similarity.runs import Runs

_PARTNERS = 3  # a pair is shown if it is among so many best of either contestant


class Similar(Struct, frozen=True):
    """Two contestants' attempts that are alike, with a score from 0 to 1. It is only a lead."""

    event: str
    attempts: tuple[Attempt, Attempt]
    score: float


def similar_entries(event: Event, attempts: Sequence[Attempt]) -> list[Similar]:
    """The flagged pairs, most alike first. Two contestants come once, by their closest attempts."""
    found = [
        pair for lexer, group in _by_language(attempts) for pair in _flagged(event, lexer, group)
    ]
    best: dict[tuple[str, ...], Similar] = {}
    for pair in sorted(found, key=lambda pair: (-pair.score, _contestants(pair))):
        best.setdefault(_contestants(pair), pair)
    seen: Counter[str] = Counter()
    shown = []
    for names, pair in best.items():
        if min(seen[name] for name in names) < _PARTNERS:
            shown.append(pair)
        seen.update(names)
    return shown


def _by_language(attempts: Sequence[Attempt]) -> list[tuple[Lexer | None, list[Attempt]]]:
    """The attempts in each language, with its lexer. What is common differs between languages."""
    lexers: dict[tuple[str, str], Lexer | None] = {}
    groups: dict[str, tuple[Lexer | None, list[Attempt]]] = {}
    entries = (each for each in attempts if each.contestant and not each.program.defect)
    for attempt in sorted(entries, key=lambda each: (each.contestant, each.program.file)):
        language, main = key = attempt.program.language, attempt.program.main
        if key not in lexers:
            # C passes for C++ when its file is renamed.
            lexers[key] = lexer_for("cpp" if language == "c" else language, main)
        groups.setdefault(dialect_of(lexers[key]) or language, (lexers[key], []))[1].append(attempt)
    return list(groups.values())


def _flagged(event: Event, lexer: Lexer | None, attempts: Sequence[Attempt]) -> Iterator[Similar]:
    runs = Runs(lexer)
    programs: dict[str, dict[frozenset[int], Attempt]] = {}
    for attempt in attempts:
        own = programs.setdefault(attempt.contestant or "", {})
        own.setdefault(runs.of(attempt.program), attempt)
    for pair in copied_with_comments(event, lexer, programs):
        yield Similar(event.name, pair, 1.0)
    given = runs.given(event, {each.program.language for each in attempts})
    field = Field(programs, given, runs.stock())
    candidates = Candidates(programs, field)
    for name, own in programs.items():
        for program, attempt in own.items():
            for other in candidates.of(name, program):
                if not field.could_tell(program & field.owned[other]):
                    continue
                alike = [
                    (likeness.score, theirs)
                    for version, theirs in programs[other].items()
                    if (likeness := field.likeness(program, version)).is_flagged
                ]
                if alike:
                    score, theirs = max(alike, key=lambda each: each[0])
                    pair = (attempt, theirs) if name < other else (theirs, attempt)
                    yield Similar(event.name, pair, score)


def _contestants(pair: Similar) -> tuple[str, ...]:
    return tuple(attempt.contestant or "" for attempt in pair.attempts)
