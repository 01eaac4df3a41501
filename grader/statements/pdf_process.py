"""The script behind `draw_pages`: a PDF comes in, and a `Drawing` goes out as MessagePack."""

import io
import resource
import sys

import msgspec
import pypdfium2

_MEMORY = 2 << 30
_LONGEST_SIDE = 1400
_LARGEST_SCALE = 2.0
_LONGEST_TEXT = 10_000  # of a page


def _draw(page: pypdfium2.PdfPage) -> dict[str, bytes | str]:
    scale = min(_LARGEST_SCALE, _LONGEST_SIDE / max(page.get_size()))
    png = io.BytesIO()
    page.render(scale=scale).to_pil().save(png, "png")
    return {"png": png.getvalue(), "text": page.get_textpage().get_text_bounded()[:_LONGEST_TEXT]}


def _main(most: int) -> None:
    if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    pages = [_draw(document[number]) for number in range(min(most, len(document)))]
    drawing = {"pages": pages, "is_whole": len(document) <= most}
    sys.stdout.buffer.write(msgspec.msgpack.encode(drawing))


if __name__ == "__main__":
    _main(int(sys.argv[1]))
