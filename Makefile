PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.3.8
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: run test quick lint bench openapi lock

run: .venv/run-installed
	$(BIN)/oddsmith serve $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest --numprocesses=2 --dist=loadfile $(ARGS)

quick: .venv/dev-installed
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m "not slow" $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/dev-installed
	$(BIN)/python -m tests.support.samples
	$(BIN)/oddsmith openapi > openapi.yaml

# Needs uv. Its universal output records no index address and no local path.
lock:
	$(LOCK) --output-file requirements.txt
	$(LOCK) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Oddsmith needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/run-installed
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	touch $@
