"""Bytes that are asked for again and again, and so are tagged and compressed once."""

import gzip
import hashlib
from functools import cached_property

from flask import Response, request


class CachedResponse:
    """Only what is `shared` is sent compressed, since the size could give a form's token away."""

    def __init__(self, data: bytes, mimetype: str) -> None:
        self._data, self._mimetype = data, mimetype
        self.tag = hashlib.sha256(data).hexdigest()[:20]

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._data, compresslevel=1)

    def response(self, *, shared: bool) -> Response:
        response = Response(self._data, mimetype=self._mimetype)
        response.set_etag(self.tag, weak=True)
        response.vary.add("Accept-Encoding")
        response.make_conditional(request)
        if shared and response.status_code == 200 and request.accept_encodings["gzip"]:
            response.data, response.content_encoding = self._compressed, "gzip"
        return response
