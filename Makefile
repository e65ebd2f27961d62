PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: test demo lint format clients

test: $(READY) clients
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

demo: $(READY)
	@$(BIN)/python -m tests.demo

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Claude Code, husky, lefthook and prettier, for the tests that run them. Without npm those tests skip.
clients: $(READY)
	@$(BIN)/python -m tests.support.tools

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
