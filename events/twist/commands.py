"""`grade twist`."""

import sys
from itertools import groupby
from pathlib import Path

import click

from grader import decode, printable


@click.command()
@click.argument("file", default="-", type=click.Path(allow_dash=True, readable=False))
def twist(file: str) -> None:
    """Reverse every word of a file or of stdin.

    Spacing is kept, and accented letters and emoji stay whole.

    \b
    Examples:
      grade twist Alice.txt
      echo 'Oh dear!' | grade twist
    """
    try:
        data = _read(file)
        text = decode(data)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        name = "stdin" if file == "-" else printable(file)
        raise click.BadParameter(f"{name}: {cause}", param_hint="FILE") from None
    # Decoding made every line end \n. The zero bytes are those of UTF-16.
    line_end = "\r\n" if b"\r\n" in data.replace(b"\0", b"") else "\n"
    click.echo(twist_text(text).replace("\n", line_end).encode(), nl=False)


def _read(file: str) -> bytes:
    if file != "-":
        return Path(file).read_bytes()
    if not sys.stdin:
        return b""
    if sys.stdin.isatty():
        click.echo("Type the text, then press Ctrl-D on a line of its own.", err=True)
    return sys.stdin.buffer.read()


def twist_text(text: str) -> str:
    import regex

    graphemes = (match[0] for match in regex.finditer(r"\X", text))
    runs = groupby(graphemes, key=lambda grapheme: grapheme[0].isspace())
    return "".join("".join(run if is_gap else reversed(list(run))) for is_gap, run in runs)
