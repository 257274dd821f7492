name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: node:20-bookworm  # Debian, whose Firefox and WebKit the tests drive
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
