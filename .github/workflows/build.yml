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

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libportaudio2 libgl1 libegl1
      - run: python -m pip install ".[package]"
      - run: python release/build.py build/native dist
      - run: '"build/native/Maze Wars/mazewars" simulate wars --games 10'
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: mazewars-${{ runner.os }}
          path: dist/*.zip
