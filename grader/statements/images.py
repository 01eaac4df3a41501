"""Embeds a statement's images as `data:` URIs, small enough for a page and for a pack."""

import base64
import io
import posixpath
import time
import warnings
from collections.abc import Mapping

from grader.model import Blob
from grader.statements.pdf_pages import draw_pages
from grader.statements.sources import UnusableFile, find, notice, read_bytes
from grader.statements.syntax import escaped
from grader.text import MIB

LARGEST_FILE = 32 * MIB
ROOM_FOR_IMAGES = 8 * MIB  # of one statement, as URIs

_SUFFIXES = (".png", ".jpg", ".jpeg", ".pdf", ".svg", ".PNG", ".JPG", ".JPEG", ".PDF")
_SECONDS = 20  # for all the images of one statement
_MOST_PIXELS = 50_000_000
_LONGEST_SIDE = 1400
_SMALL_FILE = 150_000


class Images:
    """The images of one statement, which share an allowance of time and of room."""

    def __init__(self, files: Mapping[str, Blob]) -> None:
        self._files = files
        self._uris: dict[str, str] = {}
        self._room = ROOM_FOR_IMAGES
        self._deadline = time.monotonic() + _SECONDS

    def markdown(
        self, name: str, description: str = "", width: float | None = None, place: str = ""
    ) -> str:
        """An image, or a notice of why it is left out.

        Markdown has no word for `width`, a fraction of the page's, nor for a `place`, which is
        `aside` the text or `beside` other images. They go in the URI's fragment, which the site
        reads and others ignore.
        """
        description = description or escaped(posixpath.basename(" ".join(name.split())))
        try:
            uri = self._uri(find(self._files, name, _SUFFIXES))
        except UnusableFile as error:
            return notice(f"The image {name} is left out: {error}")
        if width:
            uri += f"#width={round(100 * min(max(width, 0.01), 1))}" + (place and f",{place}")
        return f"![{description}]({uri})"

    def _uri(self, name: str) -> str:
        if name not in self._uris:
            self._uris[name] = self._encode(name)
        if len(self._uris[name]) > self._room:
            raise UnusableFile("the statement's images are too large")
        self._room -= len(self._uris[name])
        return self._uris[name]

    def _encode(self, name: str) -> str:
        seconds = self._deadline - time.monotonic()
        if seconds <= 0:
            raise UnusableFile("the statement's images take too long to draw")
        data = read_bytes(self._files[name], LARGEST_FILE)
        if name.lower().endswith(".svg"):
            return _data_uri("svg+xml", data)
        if name.lower().endswith(".pdf"):
            data = draw_pages(data, 1, seconds).pages[0].png
        return bitmap_uri(data)


def bitmap_uri(data: bytes) -> str:
    """A PNG, JPEG, GIF or WebP image as a URI. A large one is shrunk."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
            is_photo = image.format in ("JPEG", "MPO")  # the latter is a camera's kind of JPEG
            if len(data) <= _SMALL_FILE and max(image.size) <= 3 * _LONGEST_SIDE:
                return _data_uri("jpeg" if is_photo else str(image.format).lower(), data)
            image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))  # a JPEG can be decoded smaller
            if image.width * image.height > _MOST_PIXELS:
                raise UnusableFile(f"it has more than {_MOST_PIXELS:,} pixels")
            shrunk = ImageOps.exif_transpose(image).convert("RGB" if is_photo else "RGBA")
            shrunk.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            kind, saved = "jpeg" if is_photo else "webp", io.BytesIO()
            shrunk.save(saved, kind, quality=85)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnusableFile("it is damaged, too large, or not PNG, JPEG, PDF or SVG") from error
    return _data_uri(kind, saved.getvalue())


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
