name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      # Without git, the checkout would be an archive and not a repository.
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  # CMake fetches the dependencies.
  unit-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: >-
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
          -DMARROW_BUILD_PROGRAM=OFF -DMARROW_BUILD_EXAMPLES=OFF -DMARROW_BUILD_BENCHMARKS=OFF
      - run: cmake --build build --config Release --parallel 4 --target unit_tests
      - run: ctest --test-dir build --build-config Release --label-regex unit --output-on-failure --no-tests=error
