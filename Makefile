# onnxruntime has no build for Python 3.15, and on an older Mac none for 3.14, so that comes last.
FITS = import sys; sys.exit(not (3, 11) <= sys.version_info < (3, $(1)))
FIRST_BELOW = $(shell for it in python3 python3.13 python3.12 python3.11 python3.14 python; do \
	$$it -c '$(FITS)' 2> /dev/null && echo $$it && break; done)
PYTHON ?= $(or $(call FIRST_BELOW,14),$(call FIRST_BELOW,15),python3)
INSTALL := install --quiet --prefer-binary --constraint constraints.txt --editable
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test quick lint constraints

run: .venv/installed
	@$(BIN)/townsfolk run first --watch

test: .venv/installed-dev
	@# Many tests start the program, which is slow where Python may not keep bytecode by itself.
	@$(BIN)/python -m compileall -q sim
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

quick: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 -m 'not real_model' \
		$(addprefix tests/,world scenario memory minds record/test_run_file.py engine/test_rules.py)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.3.8 check --error-on-warnings
	npx --yes --package typescript@5.9 tsc --project sim/web/jsconfig.json

# The newest versions that pyproject.toml allows, as ceilings: an older Mac needs older wheels.
constraints: .venv/installed-dev
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable | sed 's/==/<=/' > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c '$(call FITS,15)' || { echo "Townsfolk needs Python 3.11 to 3.14. Install one, or name it: make PYTHON=python3.13"; exit 1; }
	@echo "Installing Townsfolk into .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip $(INSTALL) '.[skills,video]' || { echo "See 'Machines' in README.md for where it installs."; exit 1; }
	@touch $@

.venv/installed-dev: .venv/installed
	@$(BIN)/pip $(INSTALL) '.[dev]'
	@touch $@
