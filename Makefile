# Needs only Python 3.15 or later. uv is taken from PATH, or else installed into .tools/.
PYTHON ?= python3
PORT ?= 8000
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen

.PHONY: demo serve test lint bench faults fuzz

demo serve: | $(UV)
	$(RUN) --no-dev --extra pdf priorly $@ --port $(PORT)

test: | $(UV)
	$(RUN) pytest -n auto

lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: | $(UV)
	$(RUN) python -m benchmarks.marking
	$(RUN) python -m benchmarks.marking --at-scale
	$(RUN) python -m benchmarks.crowds
	$(RUN) python -m benchmarks.problems
	$(RUN) python -m benchmarks.checking
	$(RUN) python -m benchmarks.pages
	$(RUN) --group peers python -m benchmarks.inference

faults: | $(UV)
	$(RUN) python -m benchmarks.faults

fuzz: | $(UV)
	PRIORLY_FUZZ_EXAMPLES=20000 $(RUN) pytest -n auto --dist load tests/test_fuzzing.py
	$(RUN) --with schemathesis python -m benchmarks.fuzzing

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
