name: CI

on:
  push:
    branches: [main]
  pull_request:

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
      - run: .ci/run
