# Checks cluster.yaml in each pull request. Copy it into your repository, and fill in the two values under `env`.
name: Cluster design

on:
  pull_request:
    paths: [cluster.yaml, infra/**, .github/workflows/design.yml]

permissions:
  contents: read

env:
  ZONEWRIGHT_REPOSITORY: <REPOSITORY-URL>
  # A full commit hash. One release always gives one result, so findings and exports change only when this does.
  ZONEWRIGHT_COMMIT: <COMMIT>

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is the base branch.
          fetch-depth: 2

      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/zonewright
          key: zonewright-${{ runner.os }}-${{ env.ZONEWRIGHT_COMMIT }}

      - name: Install Zonewright
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$ZONEWRIGHT_REPOSITORY" --rev "$ZONEWRIGHT_COMMIT" zonewright

      - name: Check the design
        run: zonewright check cluster.yaml --format github

      - name: Say what the change does to running nodes
        run: |
          if git cat-file -e HEAD^:cluster.yaml; then
            git show HEAD^:cluster.yaml | zonewright diff - cluster.yaml --format markdown >>"$GITHUB_STEP_SUMMARY"
          fi

      - name: Check that the Terraform is up to date
        run: zonewright export cluster.yaml --out infra --check
