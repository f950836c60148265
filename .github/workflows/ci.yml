name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHON: "3.11"
  PYTHONUTF8: "1"
  ORT_DISABLE_TELEMETRY: "1"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - run: python installer/bootstrap.py test
        env:
          # PyPI's build of PyTorch for Linux brings gigabytes of CUDA.
          PIP_FIND_LINKS: https://download.pytorch.org/whl/cpu/torch/

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { package: wheel, system: ubuntu-24.04, check: python }
          - { package: linux, system: ubuntu-24.04, check: linux }
          - { package: macos, system: macos-15, check: macos }
          # Checked on Windows itself, by the next job.
          - { package: windows, system: ubuntu-24.04 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sed 's/#.*//' installer/debian-packages.txt | xargs sudo apt-get install --yes --no-install-recommends nsis
      - run: pip install --editable ".[package]"
      - run: python installer/build.py ${{ matrix.package }}
      - if: matrix.check
        run: pytest installer/checks/test_${{ matrix.check }}.py
      - uses: actions/upload-artifact@v4
        with:
          name: askew-${{ matrix.package }}
          path: dist/
          if-no-files-found: error

  install-on-windows:
    needs: package
    if: ${{ !cancelled() }}
    runs-on: windows-2025
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - uses: actions/download-artifact@v4
        with:
          name: askew-windows
          path: dist
      - run: pip install pillow pytest
      - run: pytest installer/checks/test_windows.py
