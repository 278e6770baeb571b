#!/usr/bin/env bash
# Builds an archive for Linux, and prints its path. It unpacks over ~/.local or /usr/local:
#
#     tar -xzf sandtable-*.tar.gz --strip-components=1 -C ~/.local
#
# With a PROGRAM, packs that one instead of building one.
set -euo pipefail
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
if [ -z "$program" ]; then
  cargo build --release --locked
  program=$target/release/sandtable
fi

name=$("$program" --version | tr ' ' -)-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
install -Ds "$program" "$work/$name/bin/sandtable"
install -Dm 644 -t "$work/$name/share/applications" packaging/sandtable.desktop
install -Dm 644 -t "$work/$name/share/icons/hicolor/scalable/apps" packaging/sandtable.svg
install -Dm 644 -t "$work/$name/share/doc/sandtable" README.md ARCHITECTURE.md
install -Dm 644 -t "$work/$name/share/doc/sandtable/docs" docs/*.md
install -Dm 644 -t "$work/$name/share/doc/sandtable/docs/images" docs/images/*

mkdir -p "$target"
tar -czf "$target/$name.tar.gz" --owner=0 --group=0 -C "$work" "$name"
echo "$target/$name.tar.gz"
