# Builds and tests on Linux, Windows and macOS, and attaches the packages to the release of a tag such as v0.2.0.
# This workflow has never been run.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, command: .ci/run }
          - { system: windows-latest, command: cargo test --locked }
          - { system: macos-latest, command: cargo test --locked }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.command }}

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, because a program needs a C library as new as the one that it was built with.
          - { name: linux, system: ubuntu-22.04, command: packaging/deb.sh }
          - { name: windows, system: ubuntu-latest, command: packaging/windows.sh }
          - { name: macos, system: macos-latest, command: packaging/macos.sh }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.command }}
      - run: mkdir packages && find target -maxdepth 2 \( -name 'sandtable*.deb' -o -name 'sandtable*.tar.gz' -o -name 'sandtable*.zip' \) -exec cp {} packages \;
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packages
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md, in each package, says what to know when you upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
