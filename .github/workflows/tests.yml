name: Tests and the Windows build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python -m pip install -e ".[dev]" && python -m pytest
        shell: bash

  build:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64 xvfb zip gcc-mingw-w64-x86-64-win32
      - run: scripts/build-windows GomokuTutor-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: GomokuTutor-windows.zip

  smoke:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: |
          Expand-Archive GomokuTutor-windows.zip built
          built/GomokuTutor/runtime/python.exe -I -B scripts/windows/smoke.py built/GomokuTutor

  release:
    needs: [tests, smoke]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" GomokuTutor-windows.zip --clobber
