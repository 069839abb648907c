PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
BIOME := node_modules/.bin/biome
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary :all: --constraint constraints.txt

.PHONY: run setup test quick lint format messages bench

run:  ## Start the site. Pass options as ARGS="--port 8080".
	@exec $(PYTHON) start.py $(ARGS)

setup: $(INSTALLED)  ## Install the project, editable, with its development tools.

# One worker more than two cores, since many tests wait for a lease, a poll or a browser.
test: $(INSTALLED)  ## Every test.
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

quick: $(INSTALLED)  ## The tests that start no server and no browser.
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

lint: $(INSTALLED) $(BIOME)  ## Style, old browsers, types and layers.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check .
	$(BIOME) ci .
	node_modules/.bin/eslint platform leagues
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED) $(BIOME)  ## Lay out Python, templates, CSS and JavaScript.
	$(BIN)/ruff format .
	$(BIN)/djangofmt .
	$(BIOME) format --write .

messages: $(INSTALLED)  ## Merge the sources' messages into every catalogue, or into one, new or not, with ONLY=de.
	$(BIN)/python -m tests.languages.extract $(ONLY)

bench: $(INSTALLED)  ## Every benchmark, or one with ONLY=odds. Run it on an idle machine.
	@status=0; for file in tests/benchmarks/bench_$(or $(ONLY),*).py; do \
		echo "== $$file"; $(BIN)/python -m tests.benchmarks.$$(basename $$file .py) $(ARGS) || status=1; \
	done; exit $$status

$(BIN)/python:
	@$(PYTHON) start.py --only-environment

# uv takes a fifth of pip's time over so many packages. Running the site needs only pip.
$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) uv
	$(BIN)/python -m uv pip install --quiet --python $(BIN)/python --compile-bytecode --only-binary :all: --constraint constraints.txt --editable ".[dev]"
	@touch $@

$(BIOME): package-lock.json
	npm ci --silent
	@touch $@
