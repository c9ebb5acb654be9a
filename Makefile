PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test run bench soak docs pictures

demo: $(VENV)/.demo
	$(BIN)/enfilade demo

test: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist worksteal

run: $(VENV)/.bot
	$(BIN)/enfilade run

bench: $(VENV)/.dev
	for each in commands load starting reading rules odds forecasts panels pictures files timers rounds summaries overload; do \
		$(BIN)/python -m tests.benchmarks.$$each || exit; done
	$(BIN)/python -m tests.phrasebook
	$(BIN)/python -m tests.post_book

soak: $(VENV)/.dev
	ENFILADE_THOROUGH=1 $(BIN)/pytest -q -n auto --dist worksteal
	$(BIN)/python -m tests.soak
	$(BIN)/python -m tests.auto_soak

docs: $(VENV)/.dev
	$(BIN)/python -m tests.manual
	$(BIN)/python -m tests.releases.interface

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.pictures

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.bot: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

$(VENV)/.demo $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".[$*]"
	touch $@
