"""What `grade show` prints."""

from rich.console import Console
from rich.padding import Padding
from rich.rule import Rule
from rich.syntax import Syntax
from rich.text import Text

from grader.core.feedback.redaction import shown_cases
from grader.core.reports.cases import Part, expected_files, given_parts
from grader.core.reports.event.prose import terminal_statement
from grader.core.reports.terminal.columns import page_width
from grader.core.reports.wording import terms, titled
from grader.files.reading import shown
from grader.files.times import format_time
from grader.model import Blob, Case, Event, FileBlob, LimitOrigin
from grader.text import as_written, as_written_lines, plural, printable_lines, shorten

_EXAMPLES = 3
_LONGEST_EXAMPLE, _MOST_LINES, _MOST_FILES = 600, 40, 6


def render_statement(event: Event, statement: str) -> str:
    console = _console()
    console.print(Text(as_written(titled(event)), style="bold"))
    for label, value in _facts(event):
        console.print(Text.assemble((f"{label:<10}", "dim"), as_written(value)))
    console.print()
    console.print(terminal_statement(statement))
    for case in _examples(event):
        console.print()
        console.print(Text(as_written(f"Example: {case.name}"), style="bold"))
        printed = [Part("Output", case.answer)] if case.answer else []
        given = given_parts(case, _MOST_FILES, event.files)
        for label, data in (*given, *printed, *expected_files(case, _MOST_FILES)):
            console.print(Text(f"  {as_written(label)}", style="dim"))
            console.print(Padding(Text(_start_of(data)), (0, 0, 0, 4), expand=False))
    return _text(console)


def _start_of(data: Blob) -> str:
    lines = shorten(data.head(2 * _LONGEST_EXAMPLE).rstrip("\n"), _LONGEST_EXAMPLE).split("\n")
    cut = lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "..."]
    return printable_lines("\n".join(cut))


def render_references(event: Event) -> str:
    console = _console()
    for reference in event.references:
        for title, text in reference.listings().items():
            console.print(Rule(Text(as_written(title)), align="left"))
            source = as_written_lines(text.rstrip())
            coloured = Syntax(source, reference.language, theme="ansi_dark").highlight(source)
            console.print(coloured, soft_wrap=True)  # a line that we broke would not run if copied
    return _text(console)


def _console() -> Console:
    console = Console(width=page_width(), highlight=False)
    console.begin_capture()
    return console


def _text(console: Console) -> str:
    return "".join(line.rstrip(" ") + "\n" for line in console.end_capture().splitlines())


def _facts(event: Event) -> list[tuple[str, str]]:
    groups = ", ".join(f"{group} {points}" for group, points in event.points.items() if group)
    limits = event.rules.limits
    time = f"{plural(limits.time, 'second')} of CPU"
    if event.timing.origin is LimitOrigin.PENDING:
        time = "a time that grade verify is yet to derive,"
    worth = "no maximum" if event.unbounded else str(event.worth)
    facts = {
        "Division": event.division,
        "Event": None if event.number is None else str(event.number),
        "Points": f"{worth} ({groups})" if groups else worth,
        "Practice": "it does not count" if event.practice else None,
        "Starts": format_time(event.start) if event.start else None,
        "Deadline": format_time(event.deadline) if event.deadline else "none",
        "Limits": f"{time} and {limits.memory} MiB a case",
        **terms(event),
        "Files": ", ".join(
            shown(data.path) if isinstance(data, FileBlob) else name
            for name, data in event.attachments.items()
        ),
    }
    return [(label, value) for label, value in facts.items() if value]


def _examples(event: Event) -> list[Case]:
    """The first public case of each group, and then more up to a few."""
    public = shown_cases(event)
    firsts = {case.group: case for case in reversed(public)}.values()
    more = [case for case in public if case not in firsts][: max(0, _EXAMPLES - len(firsts))]
    return [case for case in public if case in firsts or case in more]
