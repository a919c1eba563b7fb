"""The calculator page and the interactive docs. Neither may load anything from elsewhere."""

from pathlib import Path

from flask import Flask, Response, send_from_directory
from flask_swagger_ui import get_swaggerui_blueprint

from service import web

_STATIC = Path(web.__file__).parent / "static"
_CALCULATOR_POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'"
_DOCS_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"


def add_pages(app: Flask) -> None:
    @app.get("/")
    def calculator() -> Response:
        response = send_from_directory(_STATIC, "index.html")
        response.headers["Content-Security-Policy"] = _CALCULATOR_POLICY
        return response

    @app.get("/static/<name>")
    def asset(name: str) -> Response:
        return send_from_directory(_STATIC, name)

    config = {
        "app_name": "Oddsmith API",
        "layout": "BaseLayout",
        "validatorUrl": None,
        "oauth2RedirectUrl": None,  # otherwise the request's own URL is written into the page
    }
    docs = get_swaggerui_blueprint("/docs", "/openapi.json", config=config)

    @docs.after_request  # type: ignore[untyped-decorator]
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _DOCS_POLICY
        return response

    app.register_blueprint(docs)
