# Tools already on PATH come first; scripts/tools installs the rest here.
export ZONEWRIGHT_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zonewright
export PATH := $(ZONEWRIGHT_TOOLS)/bin:$(PATH)

PORT ?= 8080
WASM := --target wasm32-unknown-unknown --features page
# `env` makes every make look the tool up on the PATH above.
TRUNK := env trunk --offline --skip-version-check
SCRIPTS := .ci/run scripts/package scripts/page scripts/tools src/targets/*/*.sh tests/fakes/*

.PHONY: serve dist cli package test lint test-native test-wasm test-browser test-package test-provision bench format build-tools test-tools

serve: build-tools
	$(TRUNK) serve --release --address 127.0.0.1 --port $(PORT)

dist: build-tools
	$(TRUNK) build --release

cli:
	cargo build --release --locked

package: dist
	scripts/package

test: lint test-native test-wasm test-browser

lint: test-tools
	cargo fmt --check
	cargo clippy --locked --all-targets -- --deny warnings
	cargo clippy --locked --all-targets $(WASM) -- --deny warnings
	env shellcheck $(SCRIPTS)
	node scripts/dead-code.mjs
	npx prettier --check .
	npx eslint
	npx tsc

test-native:
	cargo test --locked

test-wasm: test-tools
	cargo test --locked --lib $(WASM)

test-browser: test-tools dist cli
	npx playwright test

test-package: test-tools package
	node --test --test-reporter=spec tests/package/package.test.mjs

test-provision: cli
	scripts/tools provision
	node --test --test-reporter=spec tests/provision/*.test.mjs

bench: dist cli
	scripts/tools bench
	node scripts/bench/cli.mjs
	node scripts/bench/page.mjs

format: test-tools
	cargo fmt
	npx prettier --write .

build-tools:
	scripts/tools build

test-tools: build-tools
	scripts/tools test
