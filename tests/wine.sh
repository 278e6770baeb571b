#!/usr/bin/env bash
# Builds the program and the tests for Windows, and runs the tests under Wine. Its arguments pick tests, as Cargo's do.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/mingw.sh
install_packages wine wine64

export WINEPREFIX=${WINEPREFIX:-$(realpath -m "${CARGO_TARGET_DIR:-target}/wine")} WINEDEBUG=-all
wineboot
# Rust takes its random numbers from this library, which Debian 12's Wine 8 lacks.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END

export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
cargo test --locked --target "$windows" --test suite -- "$@"
