PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: test test-slow docs examples bench demo picture accuracy fuzz lint format clients offline

test: $(READY) clients
	$(BIN)/pytest -n auto --dist worksteal -m "not slow" $(ARGS)

test-slow: $(READY) clients
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)

docs: $(READY)
	$(BIN)/python -m tools.schema
	$(BIN)/python -m tools.hearing_tables
	mkdir -p share/man/man1
	$(BIN)/git-lessons manual > share/man/man1/git-lessons.1
	$(BIN)/git-lessons manual --markdown > docs/commands.md
	$(BIN)/python -m tools.reference

# Runs the examples of the README and the guide, and writes their output into the pages.
examples: $(READY)
	$(BIN)/python -m tools.examples

demo: $(READY)
	@$(BIN)/python -m tests.demo

# The README's picture of the Lessons page. It needs chromium on the PATH.
picture: $(READY)
	$(BIN)/python -m tools.page_picture

CORPORA = $(wildcard $(patsubst %,tests/data/%*.jsonl,pairs prompts rules shell))

accuracy: $(READY)
	@$(BIN)/python -m benchmarks.accuracy $(or $(ARGS),benchmarks/unseen/*.jsonl $(CORPORA))

bench: $(READY) clients
	@$(BIN)/python -m benchmarks.speed $(ARGS)

# A crash, or an input that takes 10 seconds, ends the run and is saved in .fuzz/.
fuzz: $(READY)
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.fuzz .fuzz -artifact_prefix=.fuzz/ -timeout=10 -max_total_time=$(or $(SECONDS),600)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The extra for the offline model. Its tests and its accuracy figures skip without it.
offline: $(READY)
	$(BIN)/pip install --quiet --editable ".[offline]"

# The agent clients, husky, lefthook and prettier, for the tests that run them. Without npm those tests skip.
clients: $(READY)
	@$(BIN)/python -m tests.support.tools

# Before 25.2, pip wrote launchers that import more than those of pipx and uv do, which `make bench` would measure.
$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "pip>=25.2"
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
