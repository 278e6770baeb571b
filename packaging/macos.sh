#!/usr/bin/env bash
# On a Mac, builds an archive with the program and its manual, and prints its path. It has never been run on one.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
cargo build --release --locked

name=$("$target/release/sandtable" --version | tr ' ' -)-macos-$(uname -m)
rm -rf "${target:?}/$name"
packaging/manual.sh "$target/$name"
cp "$target/release/sandtable" "$target/$name"
tar -czf "$target/$name.tar.gz" -C "$target" "$name"
echo "$target/$name.tar.gz"
