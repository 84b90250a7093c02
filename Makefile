# Needs only Python 3.11+ and make. Everything is installed into .venv, from uv.lock.
PYTHON ?= python3
BIN := .venv/bin
SYNC := .venv/uv/bin/uv sync --quiet --frozen --inexact --compile-bytecode

.PHONY: tables report test local slurm

tables report: .venv/installed
	$(BIN)/myopia workflow $@ --cores 8 $(ARGS)

# Three workers keep two cores busy, since many tests wait on a server or a scheduler.
test: .venv/installed
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

local slurm: .venv/installed
	$(SYNC) --extra $@

.venv/installed: pyproject.toml uv.lock | .venv/uv
	$(SYNC)
	touch $@

.venv/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $@ uv
