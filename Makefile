PYTHON ?= python3
BIN := .venv/bin
# Between them, these use every library that users get.
LOWEST_TESTS := tests/test_libraries.py tests/tools/cli/test_main.py tests/tools/web/test_serve.py

.PHONY: demo test test-slow test-ci test-lowest lint docs grammar bench faults false-alarms

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: .venv/installed
	@$(BIN)/python examples/demo.py

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal

test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m slow

test-ci: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m ci

.venv-lowest/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python -m pip install --quiet $$($(PYTHON) .ci/lowest.py) --editable . pytest httpx
	touch $@

test-lowest: .venv-lowest/installed
	.venv-lowest/bin/python -m pytest -q $(LOWEST_TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: .venv/installed-dev
	$(BIN)/mkdocs build --strict

grammar: .venv/installed
	$(BIN)/python -m boardrules.rules.parser.parse_table

bench: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python tests/benchmarks/kernel.py
	$(BIN)/python tests/benchmarks/run.py
	$(BIN)/python tests/benchmarks/bots.py thinking --game oasis
	$(BIN)/python tests/benchmarks/bots.py strength --game oasis --pair mcts,greedy --games 400 --seed 2000
	$(BIN)/python tests/benchmarks/bots.py expert --games 400 --seed 900000
	$(BIN)/python tests/benchmarks/reports.py
	$(BIN)/python tests/benchmarks/growth.py
	$(BIN)/python tests/benchmarks/shares.py

faults: .venv/installed-dev
	$(BIN)/python tests/benchmarks/faults.py --planted tests/benchmarks/planted --seed 1

false-alarms: .venv/installed-dev
	$(BIN)/python tests/benchmarks/faults.py --sound 20
