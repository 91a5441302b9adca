name: Tests and the portable builds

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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python -m pip install -e ".[dev]" && python -m pytest
        shell: bash

  windows:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
      - run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64 xvfb zip \
            gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32
      - run: scripts/build-windows GomokuTutor-windows.zip
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: GomokuTutor-windows.zip

  smoke:
    needs: windows
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: windows
      - run: |
          Expand-Archive GomokuTutor-windows.zip built
          built/GomokuTutor/runtime/python.exe -I -B scripts/portable/smoke.py built/GomokuTutor

  linux:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
      - run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends bubblewrap xvfb fonts-noto-cjk
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0  # for bubblewrap
      - run: scripts/build-linux GomokuTutor-linux.tar.xz
      - run: scripts/test-linux GomokuTutor-linux.tar.xz
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: GomokuTutor-linux.tar.xz

  release:
    needs: [tests, smoke, linux]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" GomokuTutor-windows.zip GomokuTutor-linux.tar.xz --clobber
