"""A package's part of the Competitors' Pack, which is a package again, with only its samples.

The element `<pack>` marks it as one, and says what the whole is worth.
"""

import json
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from msgspec.structs import replace

from grader import Blob, Case, Event
from grader.formats import as_blob
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.variants import type_of

type _Files = dict[str, Blob]


def packed_files(event: Event) -> Mapping[str, Blob]:
    """Its files in the pack, by path. The event must hold only what contestants may have."""
    problem = ElementTree.Element("problem")
    files: _Files = {}
    SubElement(SubElement(problem, "names"), "name", language="english", value=event.title)
    _add_statements(problem, event, files)
    _add_judging(problem, event, files)
    _add_files(problem, event, files)
    _add_mark(problem, event)
    ElementTree.indent(problem)
    files["problem.xml"] = as_blob(ElementTree.tostring(problem, "unicode") + "\n")
    return {f"events/{event.name}/{name}": data for name, data in files.items()}


def as_packed(event: Event, problem: Element) -> Event:
    """In a pack, the event with the points of the whole, which its samples could not tell."""
    if not (mark := problem.first("pack")):
        return event
    if len(mark.all("case")) != len(event.cases) or any(case.hidden for case in event.cases):
        mark.fail("shows that this is from a pack, and its tests have been changed since")
    cases = [
        case.changed(
            name=each.needed("name"),
            group=each.get("group"),
            validator_args=tuple(each.get("full-score").split()),
        )
        for case, each in zip(event.cases, mark.all("case"), strict=True)
    ]
    return replace(
        event,
        cases=cases,
        groups=None,
        points={each.get("group"): each.number("worth") for each in mark.all("points")},
        unbounded=mark.flag("unbounded"),
        withheld=tuple(each.get("group") for each in mark.all("withheld")),
        rules=replace(
            event.rules,
            checker="testlib-points" if mark.flag("unbounded") else "testlib",
            withheld=mark.get("lacks"),
        ),
    )


def _add_statements(problem: ElementTree.Element, event: Event, files: _Files) -> None:
    statements = SubElement(problem, "statements")
    for code, text in (event.statements or {"en": ""}).items():
        files[path := f"statements/problem.{code}.md"] = as_blob(text)
        SubElement(statements, "statement", language=code, path=path, type="text/markdown")
    samples = [_sample(case.as_shown()) for case in event.cases]
    files["statements/problem-properties.json"] = as_blob(json.dumps({"sampleTests": samples}))


def _sample(case: Case) -> dict[str, str]:
    return {"input": case.input, "output": case.expect or ""}


def _add_judging(problem: ElementTree.Element, event: Event, files: _Files) -> None:
    delivery, limits = event.rules.delivery, event.rules.limits
    names = {"input-file": delivery.file or "", "output-file": delivery.output_file or ""}
    testset = SubElement(SubElement(problem, "judging", names), "testset", name="tests")
    texts = {
        "time-limit": round(limits.time * 1000),
        "memory-limit": round(limits.memory * (1 << 20)),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }
    for tag, text in texts.items():
        SubElement(testset, tag).text = str(text)
    tests = SubElement(testset, "tests")
    for number, case in enumerate(event.cases, 1):
        SubElement(tests, "test", method="manual", sample="true")
        files[f"tests/{number:02}"] = case.data
        files[f"tests/{number:02}.a"] = case.answer or as_blob("")


def _add_files(problem: ElementTree.Element, event: Event, files: _Files) -> None:
    listed, assets = SubElement(problem, "files"), SubElement(problem, "assets")
    resources, attachments = SubElement(listed, "resources"), SubElement(listed, "attachments")
    validation = event.rules.validation
    assert validation
    holders = [SubElement(assets, "checker", type="testlib")]
    if validation.interactive:
        holders.append(SubElement(assets, "interactor"))
    for holder, tool in zip(holders, validation.programs, strict=False):
        SubElement(holder, "source", path=f"files/{tool.main}", type=type_of(tool.language))
        for name, data in tool.files.items():
            if name != tool.main and f"files/{name}" not in files:
                SubElement(resources, "file", path=f"files/{name}")
            files[f"files/{name}"] = data
    for name, data in event.attachments.items():
        files[path := f"attachments/{name}"] = data
        SubElement(attachments, "file", path=path)


def _add_mark(problem: ElementTree.Element, event: Event) -> None:
    mark = SubElement(problem, "pack", unbounded=str(event.unbounded).lower())
    if event.rules.withheld:
        mark.set("lacks", event.rules.withheld)
    for group, worth in event.points.items():
        SubElement(mark, "points", group=group, worth=str(worth))
    for group in event.withheld:
        SubElement(mark, "withheld", group=group)
    for case in event.cases:
        score = {"full-score": " ".join(case.validator_args)}
        SubElement(mark, "case", score, name=case.name, group=case.group)
