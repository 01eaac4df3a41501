"""Draws the pages of a PDF, in a process of its own.

A small PDF can take for ever to draw, and PDFium can be neither interrupted nor shared by threads.
"""

import subprocess
import sys
from pathlib import Path

import msgspec

from grader.statements.sources import UnusableFile


class Page(msgspec.Struct):
    png: bytes
    text: str


class Drawing(msgspec.Struct):
    pages: list[Page]
    is_whole: bool


def draw_pages(pdf: bytes, most: int, seconds: float) -> Drawing:
    """The first pages, of which there is at least one."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_process.py")), str(most)]
    try:
        done = subprocess.run(command, input=pdf, capture_output=True, timeout=seconds, check=True)
        drawing = msgspec.msgpack.decode(done.stdout, type=Drawing)
    except subprocess.TimeoutExpired as error:
        raise UnusableFile("it takes too long to draw") from error
    except (subprocess.CalledProcessError, OSError, msgspec.DecodeError) as error:
        raise UnusableFile("it cannot be read as a PDF") from error
    if not drawing.pages:
        raise UnusableFile("it has no pages")
    return drawing
