"""The answers that are no page: a JSON document, and a download."""

from typing import IO

from flask import Response, send_file

from grader.grading import dump


def as_json(document: object, status: int = 200) -> Response:
    return Response(dump(document), status, mimetype="application/json")


def as_download(file: IO[bytes], name: str) -> Response:
    """All of the file, which no browser is to show or to keep."""
    file.seek(0)
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.cache_control.no_store = True
    return response
