# The tests that need nothing outside this repository. `.ci/run` adds those that need the reference material.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/zonewright
            ~/.cargo/registry
            target
          key: test-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/tools') }}
      - run: make test test-package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: |
            target/package/*.crate
            target/package/*.tar.gz
