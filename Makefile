PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# The tests of `make quick`: what was released, and the way from a contest's files to its standings.
QUICK := $(addprefix tests/,pinned contest judging checkers ranking feedback)
SLOWER := $(filter-out $(QUICK) tests/__pycache__,$(patsubst %/,%,$(wildcard tests/*/)))

.PHONY: run test quick lint

run: $(VENV)/for-run
	@$(BIN)/grade events/

test: $(VENV)/for-test
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(TESTS)

quick:
	@$(MAKE) --no-print-directory test TESTS="$(QUICK)"
	@echo "Left out, for make test and CI: $(sort $(notdir $(SLOWER)))"

lint: $(VENV)/for-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

$(VENV)/for-run: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "grade needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Setting up $(VENV), this once." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/for-test: $(VENV)/for-run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
