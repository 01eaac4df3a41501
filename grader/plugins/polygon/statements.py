"""Finds a package's statements, which are written for olymp.sty, and the examples in them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePath

import msgspec
lazy from babel import Locale

from grader import Blob, EventFolder, decode
from grader.formats import Example, Statement, Statements, as_blob
from grader.plugins.polygon.descriptor import Element, is_there

_BEST_FIRST = (".md", ".tex", ".pdf")
_SECTIONS = {  # each command's heading in English, Russian and Ukrainian
    "InputFile": ("Input", "Входные данные", "Вхідні дані"),
    "OutputFile": ("Output", "Выходные данные", "Вихідні дані"),
    "Interaction": ("Interaction", "Протокол взаимодействия", "Протокол взаємодії"),
    "Scoring": ("Scoring", "Система оценки", "Система оцінювання"),
    "Constraints": ("Constraints", "Ограничения", "Обмеження"),
    "Specification": ("Specification", "Спецификация", "Специфікація"),
    "Illustration": ("Illustration", "Иллюстрация", "Ілюстрація"),
    "Explanation": ("Explanation", "Пояснение", "Пояснення"),
    "Explanations": ("Explanations", "Пояснения", "Пояснення"),
    "Note": ("Note", "Примечание", "Примітка"),
    "Notes": ("Notes", "Примечания", "Примітки"),
}
_SUBTASK = ("Subtask", "Подзадача", "Підзадача")
_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six")
# The title, the limits and the examples are shown apart from a statement.
_COMMANDS = (
    r"\newenvironment{problem}[5]{}{}\newcommand{\Example}{}\newcommand{\Examples}{}"
    r"\newenvironment{example}[1][]{}{}\newenvironment{examplewide}[1][]{}{}"
    r"\newcommand{\exmpfile}[2]{}\newcommand{\s}[1]{\sout{#1}}"
    r"\def\t#1{\texttt{#1}}\providecommand{\No}{№}\newcounter{subtasknum}"
)
_BABELS_DASH = re.compile(r'(?<=[\s~])"---')
_LARGEST_LATEX, _LARGEST_PROPERTIES = 1 << 20, 16 << 20  # bytes


class _Sample(msgspec.Struct):
    input: str
    output: str


class _Properties(msgspec.Struct, rename="camel"):
    sample_tests: list[_Sample]


def read_title(problem: Element) -> str:
    names = {each.get("language"): each.get("value") for each in problem.all("names/name")}
    return names.get("english") or next(filter(None, names.values()), problem.folder.name)


def read_statements(problem: Element) -> Statements:
    sources: dict[str, Statement] = {}
    for each in _listed(problem):
        path, code = PurePath(each.path()), _language_code(each.get("language") or "english")
        if code not in sources:
            files = problem.folder.files(str(path.parent))
            files |= _as_usual_latex(files, each.get("charset"))
            sources[code] = Statement(path.name, files, preamble=_preamble(code))
    return Statements(sources)


def _as_usual_latex(files: Mapping[str, Blob], charset: str) -> dict[str, Blob]:
    """Its LaTeX files in UTF-8, and without the dash that babel gives to Russian."""
    texts = {}
    for name, data in files.items():
        if name.lower().endswith(".tex") and data.size <= _LARGEST_LATEX:
            with suppress(ValueError):  # the converter says what is wrong with it
                texts[name] = as_blob(_BABELS_DASH.sub("---", decode(data.read(), charset)))
    return texts


def read_examples(problem: Element) -> list[Example]:
    """The samples as the statement shows them, which need not be as the tests have them."""
    for each in _listed(problem):
        if examples := _examples_in(problem.folder, PurePath(each.path()).parent):
            return examples
    return []


def _listed(problem: Element) -> Iterator[Element]:
    """Those that are here, and that we can show, with the best kind first."""
    for ending in _BEST_FIRST:
        for each in problem.all("statements/statement"):
            if each.path().lower().endswith(ending) and is_there(problem.folder, each.path()):
                yield each


def _examples_in(folder: EventFolder, statement: PurePath) -> list[Example]:
    path = str(statement / "problem-properties.json")
    if is_there(folder, path) and (data := folder.file(path)).size <= _LARGEST_PROPERTIES:
        with suppress(ValueError):  # the samples are then shown as they are judged
            samples = msgspec.json.decode(decode(data.read()), type=_Properties).sample_tests
            texts = ([decode(text.encode()) for text in (s.input, s.output)] for s in samples)
            return [Example(as_blob(given), as_blob(answer)) for given, answer in texts]
    return []


def _language_code(name: str) -> str:
    """Polygon names a language in English. A pack has the code itself."""
    if name == "english":  # which spares loading the table
        return "en"
    codes = {each.lower(): code for code, each in Locale("en").languages.items()}
    return str(codes.get(name.lower(), name)).lower().replace("_", "-")


def _preamble(code: str) -> str:
    column = {"ru": 1, "uk": 2}.get(code, 0)
    subtask = _SUBTASK[column]
    headings = {name: words[column] for name, words in _SECTIONS.items()}
    headings |= {f"Subtask{word}": f"{subtask} {n}" for n, word in enumerate(_NUMBERS, 1)}
    return "".join(
        [
            _COMMANDS,
            *(rf"\newcommand{{\{name}}}{{\section*{{{text}}}}}" for name, text in headings.items()),
            rf"\newcommand{{\Subtask}}[1]{{\section*{{{subtask} #1}}}}",
            rf"\newcommand{{\SubtaskWithCost}}[2]{{\section*{{{subtask} #1 (#2)}}}}",
            r"\newcommand{\SubtaskWithScore}[1]{\stepcounter{subtasknum}",
            rf"\section*{{{subtask} \arabic{{subtasknum}} (#1)}}}}",
        ]
    )
