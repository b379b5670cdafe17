# Needs Python 3.11 or later, and Rust. Everything else is installed into .venv.
PYTHON ?= python3
SYSTEM_PYTHON := $(or $(shell command -v $(PYTHON)),$(PYTHON))
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
RUST := $(shell find rust -name '*.rs' -o -name Cargo.toml) Cargo.toml Cargo.lock
# `make lint` fetches Biome with micromamba. To use your own, run `make lint BIOME=biome`.
BIOME_ENV := $(VENV)/biome-2.4.10
BIOME ?= $(BIOME_ENV)/bin/biome
# Another choice of packages has other features, and is compiled again. See tests/hosts/tools.py too.
CARGO_TEST := cargo test --locked -p plurisnake-core -p plurisnake-solver -p plurisnake-ffi
COG := $(BIN)/python -m cogapp -I tools -p 'from reference import *' --verbosity=1
# The tests start hundreds of Pythons, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(CURDIR)/$(BIN):$(PATH)
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python

.PHONY: demo test check lint format docs bench fuzz wheels test-arm wasm swift constraints build toolchain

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
	$(CARGO_TEST)
	PLURISNAKE_NO_SIMD=1 $(CARGO_TEST) --lib --test engine
	PLURISNAKE_NO_SIMD=1 $(BIN)/pytest -q tests/engine/test_vectors.py tests/envs/test_batches.py
	$(BIN)/pytest -n auto --dist worksteal

check: build $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cargo fmt --all --check
	$(CARGO_TEST) --quiet --test engine
	$(BIN)/pytest -q -n auto tests/replay tests/release/test_promises.py \
		$(addprefix tests/engine/test_,vectors.py values.py verify.py games.py)

lint: build $(VENV)/.dev $(filter $(BIOME_ENV)/%,$(BIOME))
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest plurisnake._native --mypy-config-file pyproject.toml
	$(BIN)/lint-imports
	$(COG) --check --diff --check-fail-msg='run `make docs`' docs/*.md
	$(BIOME) ci --error-on-warnings
	cargo fmt --all --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --all-features -- -D warnings

format: $(VENV)/.dev $(filter $(BIOME_ENV)/%,$(BIOME))
	$(BIN)/ruff format
	$(BIOME) check --write
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml

# Writes the manual's generated tables.
docs: build $(VENV)/.dev
	$(COG) -r docs/*.md

bench: build $(VENV)/.bench
	cargo bench --locked -p plurisnake-core --bench engine -- --warm-up-time 1 --measurement-time 2
	$(BIN)/pytest -q benches/engine --benchmark-columns=min,median,rounds --benchmark-sort=name
	$(BIN)/python -m benches.hosts.measure
	$(BIN)/python -m benches.pages.first_visit
	$(BIN)/python -m benches.leaderboard.throughput
	$(BIN)/python -m benches.leaderboard.backup
	$(BIN)/python -m benches.leaderboard.board_size --repeats 1
	$(BIN)/python -m benches.leaderboard.case_queue
	$(BIN)/python -m benches.leaderboard.worst_requests

fuzz: $(VENV)/.dev
	fuzz/run

wheels: $(VENV)/.made
	$(PIP) 'maturin[zig]>=1.10,<2'
	tools/wheels $(TARGETS)

# Unoptimised, some of them never finish under emulation.
test-arm:
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu' \
	cargo test --locked --release --target aarch64-unknown-linux-gnu -p plurisnake-core --lib --tests

build: $(VENV)/.built

# Needs Rust's wasm32-unknown-unknown target, and Binaryen. Commit the result when behaviour has changed.
wasm:
	rust/ffi/build-wasm engine solver

# Needs Swift 6, on Linux.
swift: build $(VENV)/.dev
	$(BIN)/pytest tests/hosts/check_swift.py

# Moves every pin to the newest version that pyproject.toml allows, for each Python and platform.
constraints: $(VENV)/.made
	$(PIP) uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--custom-compile-command 'make constraints' --output-file constraints.txt \
		pyproject.toml --all-extras --group dev

toolchain:
	@$(SYSTEM_PYTHON) tools/check_toolchain.py

# An environment is made afresh if its Python is gone or too old, or if making it failed midway.
$(VENV)/.made: $(shell $(BIN)/python tools/check_toolchain.py >/dev/null 2>&1 || echo toolchain)
	$(SYSTEM_PYTHON) -m venv --clear $(VENV)
	$(PIP) 'pip>=25.1' 'maturin>=1.10,<2'
	@touch $@

$(VENV)/.built: $(VENV)/.made pyproject.toml constraints.txt $(RUST)
	@echo "Building the extension, which takes a minute or two the first time."
	$(PIP) --no-build-isolation --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/.built
	$(PIP) --no-build-isolation --editable '.[all]' --group dev
	@touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(PIP) --group bench
	@touch $@

$(VENV)/biome-%/bin/biome: | $(VENV)/.made
	micromamba create --quiet --yes --prefix $(CURDIR)/$(VENV)/biome-$* --channel conda-forge biome=$*
