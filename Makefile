PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint bench install

demo: $(INSTALLED)
	$(BIN)/umpire demo --dir demo-campaign

test: $(INSTALLED)
	$(BIN)/pytest -n 2

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The yardstick is installed apart, so that it never becomes a dependency.
bench: $(INSTALLED)
	@test -d .venv/yardstick || $(BIN)/python -m pip install --quiet --disable-pip-version-check --target .venv/yardstick diplomacy==1.1.2
	PYTHONPATH=.venv/yardstick $(BIN)/python -m bench.speed $(PARTS)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[test]'
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "umpire needs Python 3.11 or later, and '$(PYTHON) --version' says: $$($(PYTHON) --version 2>&1)"; \
	  echo "Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	@$(PYTHON) -m venv .venv || { \
	  echo "Could not make .venv. On Debian and Ubuntu, install the package python3-venv."; exit 1; } >&2
