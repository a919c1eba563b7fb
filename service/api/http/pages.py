"""The calculator page and the interactive docs. Neither may load anything from elsewhere."""

from pathlib import Path

import flask_swagger_ui
from flask import Flask, Response, send_from_directory

from service import web

_STATIC = Path(web.__file__).parent / "static"
_SWAGGER = Path(flask_swagger_ui.__file__).parent / "dist"
_CALCULATOR_POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'"
_DOCS_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"


def add_pages(app: Flask) -> None:
    @app.get("/")
    def calculator() -> Response:
        return _confined(_STATIC, "index.html", _CALCULATOR_POLICY)

    @app.get("/static/<path:name>")
    def asset(name: str) -> Response:
        return send_from_directory(_STATIC, name)

    @app.get("/docs")
    def docs() -> Response:
        return _confined(_STATIC, "docs.html", _DOCS_POLICY)

    @app.get("/docs/<name>")
    def swagger_asset(name: str) -> Response:
        return _confined(_SWAGGER, name, _DOCS_POLICY)


def _confined(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    return response
