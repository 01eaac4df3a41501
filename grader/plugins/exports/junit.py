"""`--format junit`: a suite for each program, in the dialect of Jenkins's `junit-10.xsd`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from xml.sax.saxutils import quoteattr

from grader.model import Blob, Case, Outcome, Report, Result, Ruling, Verdict
from grader.model.access import awaits_final
from grader.reports import Board, Row, boards, cases, display_names, scores, undecided, wording
from grader.text import as_written, printable, shorten

# Any other verdict but `accepted` is the program's fault, which is what JUnit calls a failure.
_TAGS = {Verdict.JUDGE_ERROR: "error", Verdict.UNAVAILABLE: "skipped", Verdict.NOT_RUN: "skipped"}
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_LONGEST_QUOTE = 200
_MOST_FILES = 3
_PROVISIONAL = "The standings are provisional: points and ranks may change"


def render(report: Report) -> str:
    parts = []
    totals: Counter[str] = Counter()
    # One suite at a time, so that a large contest is never held as a tree.
    for suite in _suites(report):
        counts = {key: sum(1 for _ in suite.iter(tag)) for key, tag in _COUNTS.items()}
        totals.update(counts)
        suite.attrib |= {key: str(count) for key, count in counts.items()}
        indent(suite, level=1)
        parts.append(f"  {tostring(suite, encoding='unicode')}\n")
    sums = " ".join(f'{key}="{totals[key]}"' for key in ("tests", "failures", "errors"))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<testsuites name={quoteattr(as_written(report.contest.title))} {sums}>\n"
        f"{''.join(parts)}</testsuites>\n"
    )


def _suites(report: Report) -> Iterator[Element]:
    names = display_names(report.contest)
    rulings = {(each.contestant, each.event): each for each in report.contest.rulings}
    for result in (*report.references, *report.results):
        who = result.contestant or ""
        yield _program(result, names.get(who, ""), rulings.get((who, result.event)))
    if report.contest.skipped:
        suite = _suite("not graded", {})
        for each in report.contest.skipped:
            test = _add(suite, "testcase", classname="not graded", name=each.file)
            _add(test, "skipped", message=wording.why_skipped(each))
        yield suite
    yield _standings(report)


def _program(result: Result, name: str, ruling: Ruling | None) -> Element:
    properties = {
        "contestant": result.contestant,
        "name": name,
        "event": result.event,
        "language": result.language,
        "verdict": result.verdict,
        "points": str(result.points),
        **{key: _told(n) for key, n in scores.result_measure_fields(result).items()},
        "uncounted": result.uncounted,
        "note": result.note,
        "hint": result.hint,
    }
    suite = _suite(result.file, properties)
    if ruling:  # its reason may have several lines, which `_add` would spell out
        SubElement(suite[0], "property", name="ruling", value=wording.ruled(ruling))
    suite.set("time", f"{sum(outcome.seconds for outcome in result.outcomes):.3f}")
    # Viewers split a class name at its last dot, into a package and a class.
    owner = result.contestant or f"references.{result.event}"
    classname = f"{owner}.{PurePosixPath(result.file).name.replace('.', '_')}"
    measured = result.measured()
    for case, outcome in result.judged():
        time = f"{outcome.seconds:.3f}"
        test = _add(suite, "testcase", classname=classname, name=case.name, time=time)
        if outcome.verdict is not Verdict.ACCEPTED:
            tag = _TAGS.get(outcome.verdict, "failure")
            detail = _detail(case, outcome, result.hint) if tag != "skipped" else ()
            message = outcome.message or wording.spoken(outcome.verdict)
            _add(test, tag, detail, type=outcome.verdict, message=message)
        elif case.name in measured:
            _add(test, "system-out", [scores.beside_best(measured[case.name])])
    return suite


def _told(number: object) -> str | None:
    return None if number is None else str(number)


def _detail(case: Case, outcome: Outcome, hint: str) -> Iterator[str]:
    yield f"{wording.spoken(outcome.verdict)}: {outcome.message}"
    if not outcome.general:
        for label, data in cases.given_parts(case, _MOST_FILES):
            is_hidden = case.hidden and label == cases.INPUT
            yield f"{'Hidden input' if is_hidden else label}: {_quote(data)}"
        if case.answer:
            yield f"Expected: {_quote(case.answer)}"
        for label, data in cases.expected_files(case, _MOST_FILES):
            yield f"{label}: {_quote(data)}"
    if hint:
        yield f"Known mistake: {hint}"


def _quote(data: Blob) -> str:
    return printable(shorten(data.head(_LONGEST_QUOTE + 1), _LONGEST_QUOTE))


def _standings(report: Report) -> Element:
    """The suite that holds the standings, each of whose lines is also a test's name.

    That is all that CI servers are sure to show: Jenkins and GitLab drop a suite with no test, and
    GitLab reads no suite's output or properties.
    """
    provisional = str(report.provisional).lower()
    suite = _suite("standings", {"sandbox": report.sandbox, "provisional": provisional})
    lines = []

    def add_test(text: str, section: str, skipped: str = "") -> None:
        test = _add(suite, "testcase", classname=f"standings.{section}", name=text)
        if skipped:
            _add(test, "skipped", message=skipped)

    if report.provisional:
        lines.append(_PROVISIONAL)
        add_test(_PROVISIONAL, "status", _PROVISIONAL)
    else:
        add_test("Every entry was judged", "status")
    if awaits_final(report.contest, datetime.now(UTC)):
        lines.append(wording.NOT_FINAL)
        add_test(wording.NOT_FINAL, "status", wording.NOT_FINAL)
    for board in boards(report, report.request.by):
        lines.append(board.title)
        for row in board.rows:
            place = _place(board, row)
            lines.append(f"  {place}")
            skipped = undecided.LEGEND if row.undecided else ""
            add_test(place, board.title.replace(".", "_"), skipped)
        lines += undecided.legends(board)
    for standing in report.standings:
        for event, score in standing.scores.items():
            if score.is_merged:
                lines.append(f"{standing.contestant}, {event}: {scores.made_up(score)}")
    for contestant, event, words in wording.all_rulings(report.contest):
        told = f"Ruling on {event} for {contestant}, {words}".split("\n")
        lines += told
        add_test(" ".join(told), "rulings")
    for who in filter(report.contest.is_disqualified, report.contest.contestants):
        lines.append(told_of := f"{who} is disqualified")
        add_test(told_of, "rulings")
    _add(suite, "system-out", lines)
    return suite


def _place(board: Board, row: Row) -> str:
    cells = zip(board.columns, undecided.marked_cells(board, row), strict=True)
    figures = ", ".join(f"{column} {cell}" for column, cell in cells if cell is not None)
    return f"{row.rank or '-'}. {row.name}: {figures}"


def _suite(name: str, properties: Mapping[str, str | None]) -> Element:
    suite = Element("testsuite", name=as_written(name))
    if properties:
        holder = _add(suite, "properties")
        for key, value in properties.items():
            if value:
                _add(holder, "property", name=key, value=value)
    return suite


def _add(parent: Element, tag: str, lines: Iterable[str] = (), **attributes: str) -> Element:
    """Add an element. XML has no escape for most control characters, so they are spelt out."""
    element = SubElement(parent, tag, {key: as_written(text) for key, text in attributes.items()})
    element.text = "\n".join(map(as_written, lines))
    return element
