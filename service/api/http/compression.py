"""Compress large replies, where the caller accepts it."""

from flask import Flask, Response, request
from flask_compress import Compress

from service.api.calculation import JSON, NDJSON

LARGE_BYTES = 8 << 10
_ALGORITHMS = ["zstd", "gzip"]

_compress = Compress()


def set_up_compression(app: Flask) -> None:
    """Only `compressed` replies pay for it: a hook on every reply would slow the small ones."""
    app.config.update(
        COMPRESS_REGISTER=False,
        COMPRESS_MIMETYPES=[JSON, NDJSON],
        COMPRESS_MIN_SIZE=LARGE_BYTES,
        COMPRESS_ALGORITHM=_ALGORITHMS,
        COMPRESS_ALGORITHM_STREAMING=_ALGORITHMS,
        COMPRESS_LEVEL=3,
    )
    _compress.init_app(app)


def compressed(response: Response) -> Response:
    if request.accept_encodings.best_match(_ALGORITHMS):  # the library takes `q=0` for a yes
        _compress.after_request(response)
    response.vary.add("Accept-Encoding")
    return response
