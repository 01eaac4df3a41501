PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/for-run
	@$(BIN)/grade events/

test: .venv/for-test
	$(BIN)/pytest --numprocesses=auto

lint: .venv/for-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

.venv/for-run: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "grade needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Setting up .venv, this once." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/for-test: .venv/for-run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
