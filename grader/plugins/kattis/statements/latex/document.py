"""Converts a whole LaTeX statement."""

from collections.abc import Mapping

from grader.model import Blob
from grader.plugins.kattis.statements.images import Images
from grader.plugins.kattis.statements.latex.converter import Converter
from grader.plugins.kattis.statements.latex.expansion import LARGEST_SOURCE, Expander
from grader.plugins.kattis.statements.latex.numbering import numbered
from grader.plugins.kattis.statements.latex.parsing import parse
from grader.plugins.kattis.statements.latex.tokens import restored
from grader.plugins.kattis.statements.sources import notice, read_text
from grader.plugins.kattis.statements.syntax import fenced


def from_latex(name: str, files: Mapping[str, Blob], constants: Mapping[str, str]) -> str:
    others = {other: file for other, file in files.items() if other != name}
    expander = Expander(others, constants)
    source = expander.expand(read_text(files[name], LARGEST_SOURCE))
    try:
        markdown = Converter(Images(files)).markdown(parse(numbered(source)))
    except Exception:  # on broken or very deep input, the parser fails in many ways
        warning = notice("This statement could not be converted, so here is its LaTeX")
        markdown = f"{warning}\n\n{fenced(restored(source).strip(), 'latex')}"
    if expander.is_spent:
        markdown += "\n\n" + notice("Its macros and files grow too large, so some are left out")
    return markdown
