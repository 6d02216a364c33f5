name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      # The network's tests make namespaces, which Ubuntu allows only when told to.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test

  build-linux:
    runs-on: ubuntu-latest
    # The zip needs a C library as new as this one, which is older than the runner's own.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: mazewars-${{ runner.os }}-${{ runner.arch }}
          path: dist/*.zip

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ".[package]"
      - run: python release/build.py build/native dist
      - uses: actions/upload-artifact@v4
        with:
          name: mazewars-${{ runner.os }}-${{ runner.arch }}
          path: dist/*.zip
