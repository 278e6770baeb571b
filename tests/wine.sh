#!/usr/bin/env bash
# Builds the program and the tests for Windows, and runs the tests under Wine. Its arguments pick tests, as Cargo's do.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/mingw.sh
install_packages wine wine64

export WINEPREFIX=${WINEPREFIX:-$(realpath -m "${CARGO_TARGET_DIR:-target}/wine")} WINEDEBUG=-all
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
cargo test --locked --target "$windows" --test suite -- "$@"
