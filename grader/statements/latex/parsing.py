"""Parses expanded LaTeX with pylatexenc, which must be told what arguments each command takes."""

import re
from typing import Any

from pylatexenc import latexwalker, macrospec

from grader.statements.latex.tokens import CODE_BLOCK, INLINE_CODE

type Node = Any  # pylatexenc has no annotations

MATHS_COLUMN = "MathsColumn"

_READS_OF_A_CHARACTER = 20
_MATHS_EDGE = re.compile(r"([<>]\{(?:\\[a-z]+\{[^{}$]*+\})?)(?:\$|\\[()])(?:\\displaystyle)?\}")


def _taking(arguments: str, names: str) -> dict[str, str]:
    """In `arguments`, `{` is one that is needed, `[` one that is optional, and `*` a star."""
    return dict.fromkeys(names.split(), arguments)


# These show nothing, and nor do their arguments.
SILENT = {
    **_taking("", "nextsample remainingsamples problemyamlname maketitle noindent indent relax"),
    **_taking("", "centering raggedright raggedleft protect xspace nopagebreak nobreak sloppy"),
    **_taking("", "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"),
    **_taking("", "sc scshape sf sffamily selectfont makeatletter makeatother global long / - @"),
    **_taking("", "hline endhead endfirsthead allowbreak leavevmode strut displaystyle null"),
    **_taking("[", "toprule midrule bottomrule pagebreak addlinespace"),
    **_taking("{", "problemname label cline hhline vphantom pagestyle index"),
    **_taking("{", "thispagestyle lstset tikzset usetikzlibrary graphicspath selectlanguage"),
    **_taking("[{", "documentclass usepackage captionsetup cmidrule todo arrayrulecolor"),
    **_taking("*{", "vspace enlargethispage"),
    **_taking("{{", "setlength addtolength fontsize"),
    **_taking("", f"{MATHS_COLUMN} arraybackslash endfoot endlastfoot FloatBarrier mdseries"),
    **_taking("", "unskip ignorespaces samepage frenchspacing boldmath unboldmath phantomsection"),
    **_taking("[", "nolinebreak"),
    **_taking("{", "noalign hyphenation hypersetup linespread newlength urlstyle geometry"),
}
# These show their last argument as it is.
WRAPPERS = {
    **_taking("{", "mbox hbox text textsc textsf textrm textnormal textup textmd centerline"),
    **_taking("[{", "makecell thead shortstack hyperref smash"),
    **_taking("[[{", "makebox"),
    **_taking("[[[{{", "parbox"),
    **_taking("[{{", "foreignlanguage"),
    **_taking("{[{", "scalebox raisebox"),
    **_taking("*{{{", "resizebox"),
}
_OTHERS = {
    **_taking("{", "textbf textit textsl emph texttt t underline uline ul sout st url ensuremath"),
    **_taking("{", f"textsuperscript textsubscript enquote num {INLINE_CODE} {CODE_BLOCK}"),
    **_taking("{", "fbox phantom hphantom hl"),
    **_taking("*{", "hspace"),
    **_taking("[", "item footnotemark"),
    **_taking("[{", "footnote footnotetext color cellcolor"),
    **_taking("[{[[", "rowcolor columncolor"),
    **_taking("[[{", "framebox"),
    **_taking("*[{", "section subsection subsubsection paragraph subparagraph caption"),
    **_taking("*[{", "includegraphics"),
    **_taking("{{", "href epigraph"),
    **_taking("[{{", "textcolor colorbox rotatebox rule colorlet"),
    **_taking("[{{{", "illustration fcolorbox definecolor providecolor"),
    **_taking("{{{", "multicolumn multicol"),
    **_taking("[{[{[{", "multirow"),
    **_taking("*[{{{", "rowcolors"),
    **_taking("{[{", "newcolumntype"),
}
# These show their content as it is, whatever they do to its place on the page.
LAYOUTS = {
    **_taking("", "document center flushleft flushright samepage sloppypar landscape"),
    **_taking("", "tiny scriptsize footnotesize small normalsize large Large centering"),
    **_taking("[", "figure figure* table table*"),
    **_taking("[{[{", "wrapfigure wraptable"),
    **_taking("{", "multicols adjustbox spacing otherlanguage"),
}
_ENVIRONMENTS = {
    **_taking("", "itemize enumerate description"),
    **_taking("[{", "tabular longtable subfigure subtable"),
    **_taking("{[{", "tabular* tabularx tabulary"),
    **_taking("[[[{", "minipage"),
    **_taking("{", "alignat alignat*"),
}


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """A parser that gives up in time. Each unclosed `[` doubles the work of the library's own."""

    def __init__(self, source: str, context: Any) -> None:
        super().__init__(source, latex_context=context, tolerant_parsing=True)
        self._reads_left = _READS_OF_A_CHARACTER * len(source) + 1000

    def get_token(self, *args: Any, **options: Any) -> Any:
        self._reads_left -= 1
        if self._reads_left < 0:
            raise ValueError("it takes too long to parse")
        return super().get_token(*args, **options)


def parse(source: str) -> list[Node]:
    # Dashes and quotes are left in the text, since they depend on the font.
    context = latexwalker.get_default_latex_context_db().filter_context(
        keep_which=["macros", "environments"]
    )
    context.add_context_category(
        "statement",
        macros=[macrospec.MacroSpec(*each) for each in (SILENT | WRAPPERS | _OTHERS).items()],
        environments=[
            macrospec.EnvironmentSpec(*each) for each in (LAYOUTS | _ENVIRONMENTS).items()
        ],
        specials=[macrospec.SpecialsSpec("&")],
        prepend=True,
    )
    source = re.sub(r"(?<=\\cmidrule)\([lr]*\)", "", source)  # no kind of argument fits this
    # These dollars would open maths in one group and close it in another.
    source = _MATHS_EDGE.sub(rf"\1\\{MATHS_COLUMN} }}", source)
    walker = _Walker(source, context)
    nodes: list[Node] = []
    position = 0
    while position < len(source):  # the walker may stop at a brace that closes nothing
        found, start, length = walker.get_latex_nodes(position)
        nodes += found
        position = max(start + length, position + 1)
    return nodes


def command(node: Node) -> str | None:
    return str(node.macroname) if isinstance(node, latexwalker.LatexMacroNode) else None


def argument(node: Node, index: int = -1) -> list[Node]:
    """What is in one of a command's arguments. It is empty if that is left out."""
    given = node.nodeargd.argnlist if node.nodeargd else []
    if not -len(given) <= index < len(given) or given[index] is None:
        return []
    is_group = isinstance(given[index], latexwalker.LatexGroupNode)
    return list(given[index].nodelist) if is_group else [given[index]]


def has_argument(node: Node) -> bool:
    return any(getattr(getattr(node, "nodeargd", None), "argnlist", ()))


def source_of(nodes: list[Node]) -> str:
    return "".join(node.latex_verbatim() for node in nodes)
