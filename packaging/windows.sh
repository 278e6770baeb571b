#!/usr/bin/env bash
# Builds sandtable.exe on Debian or Ubuntu, packs it in a zip, and prints the zip's path. It installs the compiler
# that it needs. With a PROGRAM, packs that one instead of building one.
set -euo pipefail
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
source packaging/mingw.sh
target=${CARGO_TARGET_DIR:-target}
if [ -z "$program" ]; then
  cargo build --release --locked --target "$windows"
  program=$target/$windows/release/sandtable.exe
fi
# Windows has no library whose name begins like this, so the program would not start there.
if x86_64-w64-mingw32-objdump -p "$program" | grep 'DLL Name: lib' >&2; then
  echo "$program needs that library from MinGW" >&2
  exit 1
fi

name=sandtable-$(cargo pkgid | sed 's/.*[#@]//')-windows-x86_64
files=$target/$name
rm -rf "$files" "$files.zip"
packaging/manual.sh "$files" "$windows"
cp /usr/share/doc/mingw-w64-common/copyright "$files/notices/mingw-w64.txt"
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$files/notices/gcc.txt"
x86_64-w64-mingw32-strip -o "$files/sandtable.exe" "$program"
(cd "$target" && zip -qr "$name.zip" "$name")
echo "$files.zip"
