name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      # The script installs PostgreSQL and pgvector with it. The image has Node, rustup and Chrome.
      - uses: mamba-org/setup-micromamba@v2
      # Cargo rebuilds what has changed, and the scripts check what they find installed.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            ~/.npm
            .cache
            target
          key: ${{ runner.os }}-${{ hashFiles('scripts/setup/**') }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', 'package-lock.json') }}
          restore-keys: ${{ runner.os }}-${{ hashFiles('scripts/setup/**') }}-
      - run: .ci/run
