# A tag such as v0.3.0 builds the CLI for each system, the site's archive and the crate, and drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  cli:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # Templates and scripts are compiled in, and exports must be the same on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - name: Try it
        run: |
          test "$(built/bin/zonewright --version)" = "zonewright ${GITHUB_REF_NAME#v}"
          built/bin/zonewright export examples/ci/clusters/production.yaml --out built/infra
      - run: tar -czf "zonewright-${GITHUB_REF_NAME#v}-$TARGET.tar.gz" LICENSE README.md -C built bin
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: zonewright-*.tar.gz

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: |
            target/package/*.crate
            target/package/*.tar.gz

  draft:
    needs: [cli, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum zonewright-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
