"""Converts a whole LaTeX statement."""

from collections.abc import Mapping

from grader.model import Blob
from grader.statements.images import Images
from grader.statements.latex.converter import Converter
from grader.statements.latex.expansion import LARGEST_SOURCE, Expander
from grader.statements.latex.numbering import numbered
from grader.statements.latex.parsing import parse
from grader.statements.latex.tokens import restored
from grader.statements.markdown import check_length
from grader.statements.sources import notice, read_text
from grader.statements.syntax import fenced


def from_latex(
    name: str, files: Mapping[str, Blob], constants: Mapping[str, str], preamble: str
) -> str:
    others = {other: file for other, file in files.items() if other != name}
    source = read_text(files[name], LARGEST_SOURCE)
    expander = Expander(others, constants)
    try:
        nodes = parse(numbered(preamble + source, expander))
        parts = [Converter(Images(files), expander.unfollowed).markdown(nodes)]
        check_length(parts[0])
    except Exception:  # on broken or very deep input, the parser fails in many ways
        expander = Expander(others, constants)
        parts = [
            notice("This statement could not be converted, so here is its LaTeX"),
            fenced(restored(expander.expand(source)).strip(), "latex"),
        ]
    if expander.is_spent:
        parts.append(notice("Its macros and files grow too large, so some are left out"))
    return "\n\n".join(filter(None, [*parts, expander.unfollowed.notice()]))
