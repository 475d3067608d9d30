PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint

demo: .venv/.demo
	rm -rf .demo
	$(BIN)/advisor new .demo --example readmission --set name=readmission
	cd .demo && ../$(BIN)/python -m readmission train

test: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal

quick: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[tables]"
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@
