#!/usr/bin/env bash
# Builds a package for Debian and Ubuntu, and prints its path. With a PROGRAM, packs that one instead of building one.
set -euo pipefail
"$(dirname "$0")/release.sh" "$@" >&2
cd "$(dirname "$0")/.."
cargo deb --version >/dev/null 2>&1 || cargo install --locked cargo-deb >&2

# cargo-deb takes `target/release` to mean that folder wherever Cargo has been told to build.
target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target/release"
rm -rf "$target/release/linux"
cp -R "$target/linux" "$target/release/linux"
cargo deb --no-build --no-strip
