# A tag such as v1.2.0 builds every installer, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-2025 }
          # The package needs libraries at least as new as those that it was built with.
          - { system: linux, runner: ubuntu-24.04, container: "debian:12" }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    # The macOS build has never run, so its failure must not hold back the others.
    continue-on-error: ${{ matrix.system == 'macos' }}
    timeout-minutes: 45
    steps:
      - if: matrix.system == 'linux'
        run: apt-get update && apt-get install -y ca-certificates git python3-venv libpython3.11
      - uses: actions/checkout@v5
      - if: matrix.system == 'linux'
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" iris_gui/__init__.py
      - if: matrix.system != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: matrix.system == 'windows'
        run: choco install nsis --yes --no-progress
      - run: .ci/installers/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/iris-gui*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: >-
          gh release create "$GITHUB_REF_NAME" dist/* --draft --title "iris-gui ${GITHUB_REF_NAME#v}"
          --notes "The installers are unsigned. docs/installing.md says how to open them."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
