"""The baseline: a Flask view that only echoes, on the service's own gunicorn settings."""

import argparse

from flask import Flask, Response, jsonify, request

from service.commands.serve import Gunicorn

app = Flask(__name__)


@app.post("/v1/caribbean/call-ev")
def echo() -> Response:
    return jsonify(request.get_json())


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--bind")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    Gunicorn(app, options.bind, options.workers, "INFO").run()
