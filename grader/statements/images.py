"""Embeds a statement's images as `data:` URIs, small enough for a page and for a pack."""

import base64
import io
import posixpath
import time
import warnings
from collections.abc import Mapping
from contextlib import suppress

from grader.model import Blob, as_blob
from grader.statements.pdf_pages import draw_pages
from grader.statements.sources import (
    ROOM_FOR_IMAGES,
    UnusableFile,
    find,
    folded,
    notice,
    read_bytes,
)
from grader.statements.syntax import escaped
from grader.text import MIB
lazy from grader.statements.svg import harmless_svg

LARGEST_FILE = 32 * MIB

_SUFFIXES = (".png", ".jpg", ".jpeg", ".pdf", ".svg", ".PNG", ".JPG", ".JPEG", ".PDF")
_SECONDS = 20  # for all the images of one statement
_MOST_PIXELS = 50_000_000
_LONGEST_SIDE = 1400
_SMALL_FILE = 150_000


class Images:
    """The images of one statement, which share an allowance of time and of room."""

    def __init__(self, files: Mapping[str, Blob]) -> None:
        self._files = files
        self._by_folded = {folded(name): name for name in files}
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
            uri = self._uri(self._find(name))
        except UnusableFile as error:
            return left_out(name, str(error))
        if width:
            uri += f"#width={round(100 * min(max(width, 0.01), 1))}" + (place and f",{place}")
        return f"![{description}]({uri})"

    def file(self, name: str) -> tuple[str, Blob]:
        """An image's true name, and a file to hand out. Raises UnusableFile if it is left out."""
        self._uri(name := self._find(name))
        file = self._files[name]
        return name, as_blob(harmless_svg(file)) if _is_svg(name) else file

    def _find(self, name: str) -> str:
        with suppress(UnusableFile):
            return find(self._files, name, _SUFFIXES)
        return self._by_folded[find(self._by_folded, folded(name))]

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
        if _is_svg(name):
            return _data_uri("svg+xml", harmless_svg(self._files[name]))
        data = read_bytes(self._files[name], LARGEST_FILE)
        if name.lower().endswith(".pdf"):
            data = draw_pages(data, 1, seconds).pages[0].png
        return bitmap_uri(data)


def left_out(name: str, cause: str) -> str:
    return notice(f"The image {name} is left out: {cause}")


def _is_svg(name: str) -> bool:
    return name.lower().endswith(".svg")


def bitmap_uri(data: bytes) -> str:
    """A PNG, JPEG, GIF or WebP image as a URI. A large one is shrunk."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
            is_photo = image.format in ("JPEG", "MPO")  # the latter is a camera's kind of JPEG
            if len(data) <= _SMALL_FILE and max(image.size) <= 3 * _LONGEST_SIDE:
                image.load()  # a file that is half copied fails only here
                return _data_uri("jpeg" if is_photo else str(image.format).lower(), data)
            image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))  # a JPEG can be decoded smaller
            if image.width * image.height > _MOST_PIXELS:
                raise UnusableFile(f"it has more than {_MOST_PIXELS:,} pixels")
            shrunk = ImageOps.exif_transpose(image).convert("RGB" if is_photo else "RGBA")
            shrunk.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            kind, saved = "jpeg" if is_photo else "webp", io.BytesIO()
            shrunk.save(saved, kind, quality=85)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnusableFile("it is damaged, too large, or not PNG, JPEG, GIF or WebP") from error
    return _data_uri(kind, saved.getvalue())


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
