"""Reads a form whose file has a name that is not UTF-8, as curl sends from a Windows console."""

import io
import re
from typing import IO, Any

from flask import Request
from werkzeug.formparser import FormDataParser


class _Parser(FormDataParser):
    """Werkzeug drops the whole form for such a name. Only its extension is ever used."""

    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> Any:
        if boundary := (options or {}).get("boundary", "").encode(errors="replace"):
            headers = re.compile(
                rb"^--%s\r?\n(?:[^\r\n]+\r?\n)+" % re.escape(boundary), re.MULTILINE
            )
            body = headers.sub(
                lambda part: part[0].decode(errors="replace").encode(), stream.read()
            )
            stream, content_length = io.BytesIO(body), len(body)
        return super().parse(stream, mimetype, content_length, options)


class LenientRequest(Request):
    form_data_parser_class = _Parser
