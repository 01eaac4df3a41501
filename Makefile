PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

PYTEST := $(BIN)/pytest $(TESTS) -m
PARALLEL := --numprocesses=auto --dist=worksteal
# TESTS may hold no test of one kind, for which pytest's status is 5.
OR_NONE := $(if $(TESTS),|| [ $$? = 5 ])

.PHONY: run test test-matrix test-all lint
.NOTPARALLEL:

run: $(VENV)/for-run
	@$(BIN)/grade events/

test: $(VENV)/for-test
	$(PYTEST) 'not (matrix or slow or alone)' $(PARALLEL) $(OR_NONE)

test-matrix: $(VENV)/for-test
	$(PYTEST) '(matrix or slow) and not alone' $(PARALLEL) $(OR_NONE)
	$(PYTEST) alone $(OR_NONE)

test-all: test test-matrix

lint: $(VENV)/for-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

$(VENV)/for-run: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "grade needs Python 3.15 or later: make PYTHON=python3.15")'
	@echo "Setting up $(VENV), this once." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/for-test: $(VENV)/for-run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
