# Needs Python 3.11 or later, and Rust. Everything else is installed into .venv.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
RUST := $(shell find rust -name '*.rs' -o -name Cargo.toml) Cargo.toml Cargo.lock
export PATH := $(CURDIR)/$(BIN):$(PATH)
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python

.PHONY: demo test lint format bench fuzz build

demo: build
	@echo; echo "Honest games of both kinds verify:"
	$(BIN)/plurisnake verify replays/samples/wipeout.msgpack replays/samples/wipeout-solved.msgpack --game wipeout --seed 7
	$(BIN)/plurisnake verify replays/samples/snake.msgpack replays/samples/snake-solved.msgpack --game snake --seed 7
	@echo; echo "A forged score is rejected, with status 1:"
	$(BIN)/plurisnake verify replays/rejected/score_mismatch.msgpack --game wipeout --seed 7; test $$? = 1
	@echo; echo "A game, move by move:"
	$(BIN)/plurisnake show replays/samples/snake.msgpack --game snake --seed 7 $$(test -t 1 && echo --delay 0.4)
	@echo; echo "Next: $(BIN)/plurisnake view replays/samples/wipeout-solved.msgpack"

test: build $(VENV)/.dev
	cargo test --locked -p plurisnake-core -p plurisnake-solver
	PLURISNAKE_NO_SIMD=1 cargo test --locked -p plurisnake-core -p plurisnake-solver
	PLURISNAKE_NO_SIMD=1 $(BIN)/pytest -q tests/engine/test_vectors.py tests/envs/test_batches.py
	$(BIN)/pytest

lint: build $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest plurisnake._native --mypy-config-file pyproject.toml
	$(BIN)/lint-imports
	cargo fmt --all --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --all-features -- -D warnings

format: $(VENV)/.dev
	$(BIN)/ruff format
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml

bench: build $(VENV)/.bench
	cargo bench --locked -p plurisnake-core --bench engine -- --warm-up-time 1 --measurement-time 2
	$(BIN)/pytest -q benches/engine --benchmark-columns=min,median,rounds --benchmark-sort=name

fuzz: $(VENV)/.dev
	fuzz/run

build: $(VENV)/.built

$(VENV)/.made:
	$(PYTHON) -m venv $(VENV)
	$(PIP) 'pip>=25.1' 'maturin>=1.10,<2'
	@touch $@

$(VENV)/.built: $(VENV)/.made pyproject.toml $(RUST)
	@echo "Building the extension, which takes a minute or two the first time."
	$(PIP) --no-build-isolation --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/.built
	$(PIP) --no-build-isolation --editable '.[all]' --group dev
	@touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(PIP) --group bench
	@touch $@
