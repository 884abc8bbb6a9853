PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint setup

run: setup
	$(BIN)/corefviz

test: setup .venv/dev-installed
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: setup .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt -e .
	@# Fetches spaCy's model and compiles the solver, so that the app opens at once.
	$(BIN)/corefviz resolve $(firstword $(wildcard sample_stories/*.json)) > /dev/null
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/installed
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@
