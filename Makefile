# Tools already on PATH come first; scripts/tools installs the rest here.
export ZONEWRIGHT_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zonewright
export PATH := $(ZONEWRIGHT_TOOLS)/bin:$(PATH)

PORT ?= 8080
# The site that the benchmarks compare with: by default that of release 0.2.0.
BASELINE ?= target/baseline/065b5d37b6e7de6466d3749016756ba3979bc23f/dist
WASM := --target wasm32-unknown-unknown --features page
# `env` makes every make look the tool up on the PATH above.
TRUNK := env trunk --offline --skip-version-check
SCRIPTS := .ci/run scripts/manual scripts/package scripts/page scripts/tools tests/fakes/* $(shell find src -name '*.sh')
# With NO_SKIPS=1, Cargo runs ignored tests too, and the reporters in scripts/ fail a run in which a test was skipped.
UNIGNORED := $(if $(NO_SKIPS),-- --include-ignored)
NODE_TEST := node --test --test-reporter=spec --test-reporter-destination=stdout \
	--test-reporter=./scripts/no-skips/node.mjs --test-reporter-destination=stderr
# The make of macOS cannot keep the output of jobs apart.
SIDE_BY_SIDE := --jobs --no-print-directory $(if $(filter output-sync,$(.FEATURES)),--output-sync=line)

.PHONY: serve dist cli debug-cli package test lint lint-rust lint-scripts test-rust test-native test-wasm test-browser \
	test-package test-provision test-scheduler bench bench-baseline format build-tools test-tools

serve: build-tools
	$(TRUNK) serve --release --address 127.0.0.1 --port $(PORT)

dist: build-tools
	$(TRUNK) build --release

cli:
	cargo build --release --locked

# `cargo build` would compile the crate again, without the features that the tests' dependencies turn on.
debug-cli:
	cargo test --locked --no-run

package: dist
	scripts/package

# Linking the page takes one core for minutes, so the rest runs beside it. The browser tests then get every core.
test: test-tools
	$(MAKE) $(SIDE_BY_SIDE) --old-file=build-tools --old-file=test-tools dist lint-scripts test-rust
	npx playwright test

# In turn, since they share Cargo's lock on target/debug.
test-rust:
	$(MAKE) --jobs=1 --old-file=test-tools lint-rust test-native test-wasm

lint: lint-rust lint-scripts

lint-rust: test-tools
	cargo fmt --check
	cargo clippy --locked --all-targets -- --deny warnings
	cargo clippy --locked --all-targets $(WASM) -- --deny warnings

lint-scripts: test-tools
	env shellcheck $(SCRIPTS)
	npx prettier --check .
	npx eslint
	npx tsc

test-native:
	cargo test --locked $(UNIGNORED)

test-wasm: test-tools
	cargo test --locked --lib $(WASM) $(UNIGNORED)

test-browser: test-tools dist debug-cli
	npx playwright test

test-package: test-tools package debug-cli
	$(NODE_TEST) --test-concurrency=1 tests/package/*.test.mjs

# Node would otherwise leave one core free, which on two cores means one file at a time.
test-provision: dist cli
	scripts/tools provision
	$(NODE_TEST) --test-concurrency=$(shell getconf _NPROCESSORS_ONLN) tests/provision/*.test.mjs

test-scheduler: cli
	scripts/tools provision
	node tests/scheduler/agreement.mjs

bench: dist cli $(BASELINE)
	scripts/tools bench
	node scripts/bench/cli.mjs
	node scripts/bench/page.mjs
	node scripts/bench/fit.mjs
	node scripts/bench/baseline.mjs "$(BASELINE)"

bench-baseline: test-tools dist $(BASELINE)
	node scripts/bench/baseline.mjs "$(BASELINE)"

target/baseline/%/dist:
	mkdir -p $(@D)
	git archive $* | tar -x -C $(@D)
	$(MAKE) -C $(@D) dist

format: test-tools
	cargo fmt
	npx prettier --write .

build-tools:
	scripts/tools build

test-tools: build-tools
	scripts/tools test
