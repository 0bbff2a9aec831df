PYTHON ?= python3
UV := .tools/bin/uv

# Or every test process compiles every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint schema puzzles bench

run: $(UV)  ## Serve the game; pass flags as ARGS="--port 9000"
	@$(UV) sync --quiet --locked --inexact --no-dev
	@.venv/bin/noughts serve $(ARGS)

test: $(UV)  ## The quick tests; ARGS='-m slow' runs the others that need only Python
	$(UV) run --locked pytest -q -n 2 -m 'not slow' $(ARGS)

lint: $(UV)  ## Style, types, import directions, the schema and migrations
	$(UV) run --locked --group ci sh .ci/lint

schema: $(UV)  ## Rewrite docs/openapi.yaml from the code
	$(UV) run --locked noughts spectacular --validate --fail-on-warn --file docs/openapi.yaml

puzzles: $(UV)  ## Rewrite the book of daily puzzles
	$(UV) run --locked python -m games.engine.puzzles.writing

bench: $(UV)  ## Measure; needs wrk and PostgreSQL's programs
	$(UV) run --locked --group bench python -m benchmarks $(ARGS)

# uv lives in an environment of its own, so nothing is installed outside this folder.
$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.13,<0.14'
