"""Makes a Markdown statement self-contained. Doing so twice changes nothing more.

The source is edited in place, so that all else reaches the renderers as its author wrote it.
"""

import re
from collections.abc import Mapping

from grader.model import Blob
from grader.statements.image_links import IMAGE, html_link, markdown_link
from grader.statements.images import Images
from grader.statements.latex.expansion import Expander
from grader.statements.outline import Outline, without_titles
from grader.statements.sources import UnusableFile
from grader.statements.syntax import BREAK_IN_A_CELL, EMBEDDED, display_maths, inline_maths

_LONGEST_TEXT = 500_000  # beside the images
_CONSTANT = re.compile(r"\{\{([A-Za-z_]\w*(?:\.\w+)?)\}\}")
_SAMPLES = {"nextsample": "", "remainingsamples": ""}
_IN_PARAGRAPH = r"(?!\n[ \t>]*\n)"
_PIECE = re.compile(
    rf"""
      (?P<comment> <!-- .*? (?:-->|\Z) )
    | (?P<kept> \\. | \$`[^`\n]+`\$ | <https?://[^\s<>]*> | \]\([^\s()\[\]]*\)
        | (?<!`)(?P<ticks>`++) (?:{_IN_PARAGRAPH}.){{1,2000}}? (?<!`)(?P=ticks)(?!`) | `+ )
    | \$\$ (?P<display> (?:\\.|[^\\$`]|\$(?!\$)){{1,5000}}+ ) \$\$
    | \$ (?P<inline> (?:\\.|{_IN_PARAGRAPH}[^\\$`]){{1,2000}}+ ) \$ (?!\d)
    | (?P<dollar> \$ )
    | {IMAGE}
    | (?P<tag> </? (?P<element>img|br|b|strong|i|em|center|div|p) (?:\s[^<>]*+)? /?> )
    """,
    re.VERBOSE | re.DOTALL,
)
_TAGS = {"b": "**", "strong": "**", "i": "*", "em": "*", "br": BREAK_IN_A_CELL}


def from_markdown(source: str, files: Mapping[str, Blob], constants: Mapping[str, str]) -> str:
    values = {f"{name}.value": value for name, value in constants.items()}
    values |= {**constants, **_SAMPLES}
    growth = sum(len(values.get(name, "")) for name in _CONSTANT.findall(source))
    check_length(source, growth)
    source = _CONSTANT.sub(lambda match: values.get(match[1], match[0]), source)
    return without_titles(_Editor(source, files).edited())


def check_length(markdown: str, growth: int = 0) -> None:
    if len(EMBEDDED.sub("", markdown)) + growth > _LONGEST_TEXT:
        raise UnusableFile(f"it has more than {_LONGEST_TEXT:,} characters")


class _Editor:
    def __init__(self, source: str, files: Mapping[str, Blob]) -> None:
        self._source = source
        self._outline = Outline(source)
        self._images = Images(files)
        self._macros = Expander({}, {})  # as in MathJax, a definition serves later formulas too

    def edited(self) -> str:
        parts, done = [], 0
        while match := _PIECE.search(self._source, done):
            if end := self._outline.end_of_code(match.start()):
                parts.append(self._source[done:end])
                done = end
            else:
                replacement, end = self._replacement(match)
                parts += [self._source[done : match.start()], replacement]
                done = end
        return "".join(parts) + self._source[done:]

    def _replacement(self, match: re.Match[str]) -> tuple[str, int]:
        """What goes in a piece's place, and where the source goes on."""
        if match["dollar"] or (match["inline"] and not _is_maths(match["inline"])):
            return r"\$", match.start() + 1
        if match["description"] is not None:
            image = self._image(match)
            return (image, match.end()) if image else ("!", match.start() + 1)
        if match["display"]:
            return self._display(match), match.end()
        if match["inline"]:
            return inline_maths(self._formula(match["inline"], match.start())), match.end()
        if match["tag"]:
            return self._tag(match), match.end()
        return match["kept"] or "", match.end()

    def _formula(self, tex: str, position: int) -> str:
        if ">" in self._outline.indent(position):
            tex = re.sub(r"\n[ \t>]*", "\n", tex)
        return self._macros.expand(tex)

    def _display(self, match: re.Match[str]) -> str:
        """A fence needs lines of its own, inside whatever list or quote the formula is in."""
        formula = self._formula(match["display"], match.start())
        if self._outline.must_stay_one_line(match.start()):
            return inline_maths(formula)
        fence = display_maths(formula)
        if fence and not self._outline.opens_line(match.start()):
            fence = "\n" + fence
        if fence and self._source[match.end() : match.end() + 1] not in ("\n", ""):
            fence += "\n"
        return fence.replace("\n", "\n" + self._outline.indent(match.start()))

    def _image(self, match: re.Match[str]) -> str | None:
        if not (link := markdown_link(match, self._outline.references)):
            return None
        if link.address.startswith("data:"):
            return match[0]
        return self._images.markdown(link.path, link.description)

    def _tag(self, match: re.Match[str]) -> str:
        """The renderers take no HTML, so the commonest tags become Markdown."""
        if match["element"] != "img":
            return _TAGS.get(match["element"], "")
        link = html_link(match[0])
        if EMBEDDED.fullmatch(link.address):
            return f"![{link.description}]({link.address})"
        return self._images.markdown(link.path, link.description)


def _is_maths(between_dollars: str) -> bool:
    """Prices, as in "$5 or 6 $", have a space just inside a dollar and nothing of TeX."""
    is_tight = between_dollars == between_dollars.strip()
    return is_tight or bool(re.search(r"[\\^_=]|^ \w $", between_dollars))
