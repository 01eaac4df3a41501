"""Turns a statement that is only a PDF into pictures of its pages, and then its text."""

from grader.model import Blob
from grader.statements.images import LARGEST_FILE, bitmap_uri
from grader.statements.pdf_pages import draw_pages
from grader.statements.sources import ROOM_FOR_IMAGES, notice, read_bytes
from grader.statements.syntax import LINE_BREAK, escaped, paragraph

_MOST_PAGES = 12
_SECONDS = 20


def from_pdf(file: Blob) -> str:
    """The text is for the terminal and for screen readers, which the pictures do not serve."""
    drawing = draw_pages(read_bytes(file, LARGEST_FILE), _MOST_PAGES, _SECONDS)
    pictures, room = [], ROOM_FOR_IMAGES
    for number, page in enumerate(drawing.pages, 1):
        uri = bitmap_uri(page.png)
        room -= len(uri)
        if room >= 0:
            pictures.append(f"![page {number}]({uri})")
    blocks = [*pictures, *(_lines(page.text) for page in drawing.pages)]
    if not drawing.is_whole:
        blocks.append(notice(f"Only the first {_MOST_PAGES} pages are shown"))
    return "\n\n".join(filter(None, blocks))


def _lines(text: str) -> str:
    # PDFium puts this control character for a hyphen at which a word was broken.
    lines = [line.strip() for line in text.replace("\x02", "").replace("\0", "").splitlines()]
    return paragraph(LINE_BREAK.join(escaped(line) for line in lines if line))
