name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: swift:6.3
    timeout-minutes: 60
    steps:
      # The image has no make. `make test` installs the rest itself.
      - run: apt-get update -qq && apt-get install -y -qq make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
      - run: make dist
