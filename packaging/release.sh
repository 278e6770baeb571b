#!/usr/bin/env bash
# Builds an archive for Linux, and prints its path. It unpacks over ~/.local or /usr/local:
#
#     tar -xzf sandtable-*.tar.gz --strip-components=1 -C ~/.local
#
# With a PROGRAM, packs that one instead of building one. The same files stay in target/linux, for deb.sh.
set -euo pipefail
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
if [ -z "$program" ]; then
  cargo build --release --locked
  program=$target/release/sandtable
fi

files=$target/linux
rm -rf "$files"
install -Ds "$program" "$files/bin/sandtable"
install -Dm 644 -t "$files/share/applications" packaging/sandtable.desktop
install -Dm 644 -t "$files/share/mime/packages" packaging/sandtable.xml
install -Dm 644 -t "$files/share/icons/hicolor/scalable/apps" packaging/sandtable.svg
completions() { "$program" completions "$1" | install -Dm 644 /dev/stdin "$files/share/$2"; }
completions bash bash-completion/completions/sandtable
completions zsh zsh/vendor-completions/_sandtable
completions fish fish/vendor_completions.d/sandtable.fish
packaging/manual.sh "$files/share/doc/sandtable"

name=$("$program" --version | tr ' ' -)-linux-$(uname -m)
tar -czf "$target/$name.tar.gz" --owner=0 --group=0 --transform "s/^linux/$name/" -C "$target" linux
echo "$target/$name.tar.gz"
