r"""Numbers items, captions, equations and sections as LaTeX does, while macros are expanded.

It goes in step with the expansion, since a statement may redefine `\theenumi` or set a counter
anywhere. What comes out has every number written in it.
"""

import re
from dataclasses import dataclass, field

from grader.statements.latex import references
from grader.statements.latex.counters import Counters
from grader.statements.latex.enumerations import Labels, Lists
from grader.statements.latex.expansion import Expander
from grader.statements.latex.references import Part, Reference, References, Target
from grader.statements.latex.tokens import Reader, Token, joined, spelt, tokens_of

_DEEPEST = 20  # each level of lists or tables costs as much time and room as all that is inside it
_EDGE = re.compile(r"\\(begin|end)\{(.*)\}")
_FLOAT = re.compile(r"(?:wrap|sideways|long)?(figure|table)\*?")
_SUBFLOATS = ("subfigure", "subtable", "subfloat")
_NUMBERED_BY_LINE = ("align", "alignat", "flalign", "gather", "eqnarray")
_EQUATIONS = ("equation", "multline", *_NUMBERED_BY_LINE)
# These mark places in what is read again. No source has a token with a space in it.
_END_OF_NOTE, _SECTION_NUMBER = r"\end of note", r"\section number"


@dataclass
class _Line:
    """A line of an equation, whose number is settled at its end."""

    is_numbered: bool
    tag: str = ""
    labels: list[str] = field(default_factory=list)


@dataclass
class _Float:
    kind: str
    has_caption: bool = False
    has_number: bool = False  # which a subfigure may need before the caption comes


@dataclass
class _Scope:
    """An environment. It starts with the `target`, `floating` and `line` of the one around it."""

    name: str
    target: Target | None
    floating: _Float
    line: _Line | None = None
    labels: Labels | None = None
    braces: int = 0


def numbered(source: str, expander: Expander) -> str:
    """The source, expanded and numbered. It is a ValueError if that is beyond bounds."""
    return _Numbering(source, expander).source()


class _Numbering:
    def __init__(self, source: str, expander: Expander) -> None:
        self._expander, self._reader = expander, Reader.of(source)
        self._counters = Counters(expander)
        self._lists = Lists(self._counters)
        self._references = References(self._counters, expander.unfollowed)
        self._scopes = [_Scope("", None, _Float("figure"))]

    def source(self) -> str:
        parts: list[Part] = []
        for text in self._expander.stream(self._reader):
            self._scope.braces += (text == "{") - (text == "}")
            parts += self._command(text) if text.startswith("\\") else [text]
        return joined(self._references.resolved(parts))

    @property
    def _scope(self) -> _Scope:
        return self._scopes[-1]

    def _command(self, command: str) -> list[Part]:
        if edge := _EDGE.fullmatch(command):
            return [self._begin(edge[2]) if edge[1] == "begin" else self._end(edge[2])]
        if command in references.COMMANDS:
            self._reader.skip("*")
            name = self._name()
            labels = name.split(",") if command.lower() == r"\cref" else [name]
            return [Reference(command, [label.strip() for label in labels])]
        if command == _SECTION_NUMBER:
            return [self._scope.target or ""]
        if self._lists.follow(command, self._reader):
            return []
        if self._scope.line and (text := self._in_equation(command, self._scope.line)) is not None:
            return [text]
        value = self._counters.follow(command, self._reader)
        return [self._numbered(command) if value is None else value]

    def _numbered(self, command: str) -> str:
        match command:
            case r"\item":
                return self._item()
            case r"\section" | r"\subsection" | r"\subsubsection":
                return self._section(command)
            case r"\caption" | r"\captionof" | r"\subcaption":
                return self._caption(command)
            case r"\subfloat" | r"\subfigure" | r"\subtable" | r"\subcaptionbox":
                self._subfloat(command)
            case r"\label":
                self._references.targets[self._name()] = self._scope.target
            case r"\refstepcounter":
                name = self._reader.name()
                self._scope.target = self._stepped(name, name)
            case r"\footnote" | r"\footnotetext":
                self._option()
                self._enter(_END_OF_NOTE).target = self._stepped("footnote", "footnote")
                self._read_again("{", self._reader.argument(), "}", [Token(_END_OF_NOTE)])
                return command
            case _ if command == _END_OF_NOTE:
                self._end(_END_OF_NOTE)
            case _:
                return command
        return ""

    def _begin(self, name: str) -> str:
        outer = [each.labels for each in self._scopes if each.labels and each.labels.counter]
        scope, bare = self._enter(name), name.removesuffix("*")
        if bare in self._lists.kinds:
            scope.labels = self._lists.open(bare, self._option() or [], outer)
            return rf"\begin{{{self._lists.kinds[bare]}}}{{}}"
        if floating := _FLOAT.fullmatch(name):
            scope.floating = _Float(floating[1])
        elif bare in _EQUATIONS:
            scope.line = _Line(is_numbered=name == bare)
        return rf"\begin{{{name}}}"

    def _enter(self, name: str) -> _Scope:
        if len(self._scopes) > _DEEPEST:
            raise ValueError("its environments are nested too deep")
        self._scopes.append(
            _Scope(name, self._scope.target, self._scope.floating, self._scope.line)
        )
        return self._scope

    def _end(self, name: str) -> str:
        number, bare = "", name.removesuffix("*")
        if name and name == self._scope.name:
            if self._scope.labels:
                self._lists.close(self._scope.labels)
                name = self._lists.kinds[bare]
            elif self._scope.line and bare in _EQUATIONS:
                number = self._end_line(self._scope.line)
            elif _FLOAT.fullmatch(name) and not self._scope.floating.has_caption:
                # Only a caption takes a number for good.
                self._counters.values[self._scope.floating.kind] -= self._scope.floating.has_number
            self._scopes.pop()
        return rf"{number}\end{{{name}}}"

    def _item(self) -> str:
        scope = next((each for each in reversed(self._scopes) if each.labels), self._scope)
        if (given := self._option()) is not None:
            label = number = self._counters.expand(spelt(given))
        elif scope.labels and (scope.labels.label or scope.labels.counter):
            self._counters.step(scope.labels.counter)
            label, number = map(self._counters.expand, (scope.labels.label, scope.labels.reference))
        else:
            return r"\item{}"
        if number:
            scope.target = self._scope.target = Target("item", number)
        return rf"\item[{{{label}}}]"

    def _section(self, command: str) -> str:
        if self._reader.skip("*"):
            self._scope.target = None
            return command
        self._option()
        self._scope.target = self._stepped(command[1:], "section")
        self._read_again("{", [Token(_SECTION_NUMBER)], self._reader.argument(), "}")
        return command

    def _caption(self, command: str) -> str:
        floating = self._scope.floating
        is_starred = self._reader.skip("*")
        if command == r"\captionof":
            floating = _Float("table" if self._reader.name() == "table" else "figure")
        self._option()
        if is_starred:
            return r"\caption"
        if command == r"\subcaption" or any(each.name in _SUBFLOATS for each in self._scopes):
            opening = f"({self._subcaption(floating)}) "
        else:
            if floating.has_caption or not floating.has_number:
                self._counters.step(floating.kind)
            floating.has_number, floating.has_caption = True, True
            self._scope.target = target = self._float_target(floating)
            opening = f"{target.kind} {target.number}: "
        self._read_again("{" + opening, self._reader.argument(), "}")
        return r"\caption"

    def _subcaption(self, floating: _Float) -> str:
        if not floating.has_number:
            self._counters.step(floating.kind)
            floating.has_number = True
        whole, letter = self._float_target(floating), self._stepped(f"sub{floating.kind}").number
        cited = f"({letter})" if self._scope.name == "subfloat" else letter
        self._scope.target = Target(whole.kind, whole.number + letter, cited)
        return letter

    def _float_target(self, floating: _Float) -> Target:
        kind, number = rf"\{floating.kind}name", rf"\the{floating.kind}"
        return Target(self._counters.expand(kind), self._counters.expand(number))

    def _subfloat(self, command: str) -> None:
        """It becomes an environment, with the caption first for the labels in it to refer to."""
        caption = self._reader.argument() if command == r"\subcaptionbox" else None
        options = [option for option in (self._option(), self._option()) if option is not None]
        if caption is None and options:
            caption = options[-1]
        captioned = [] if caption is None else [*tokens_of(r"\caption{"), *caption, Token("}")]
        content = self._reader.argument()
        self._read_again(r"\begin{subfloat}", captioned, "{", content, r"}\end{subfloat}")

    def _in_equation(self, command: str, line: _Line) -> str | None:
        ends_line = self._scope.name.removesuffix("*") in _NUMBERED_BY_LINE
        if command == r"\\" and ends_line and not self._scope.braces:
            self._scope.line = _Line(is_numbered=not self._scope.name.endswith("*"))
            return self._end_line(line) + command
        if command == r"\label":
            line.labels.append(self._name())
        elif command == r"\tag":
            self._reader.skip("*")
            line.tag = self._name()
        elif command in (r"\nonumber", r"\notag"):
            line.is_numbered = False
        else:
            return None
        return ""

    def _end_line(self, line: _Line) -> str:
        if not (line.tag or line.is_numbered):
            return ""
        target = Target("Equation", line.tag) if line.tag else self._stepped("equation", "Equation")
        self._references.targets |= dict.fromkeys(line.labels, target)
        return rf" \qquad ({target.number.replace('$', '')})"

    def _stepped(self, counter: str, kind: str = "") -> Target:
        self._counters.step(counter)
        return Target(kind, self._counters.expand(rf"\the{counter}"))

    def _name(self) -> str:
        return self._counters.expand(self._reader.name())

    def _option(self) -> list[Token] | None:
        option = self._reader.option()
        if option is not None and not self._reader:
            raise ValueError("a bracket is not closed")
        return option

    def _read_again(self, *runs: str | list[Token]) -> None:
        tokens = [
            each for run in runs for each in (tokens_of(run) if isinstance(run, str) else run)
        ]
        self._counters.spend(len(tokens))
        self._reader.push(tokens)
