"""The `oddsmith` command. Only `serve` and its worker import gunicorn."""
