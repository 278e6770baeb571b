#!/usr/bin/env bash
# Fills a folder with the licence notices of everything that is built into the program for one target.
# It looks in each crate's subfolders too, because fonts and vendored code keep their notices there.
#
#     packaging/notices.sh FOLDER [TARGET]
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
target=${2:-$(rustc --print host-tuple)}
cd "$(dirname "$0")/.."

notices_in() {
  find "$1" -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'copyright*' -o -iname 'notice*' \
    -o -iname 'unlicense*' -o -path '*/fonts/*.txt' \) ! -name '*.rs' | sort
}

cargo fetch --locked
cp packaging/notices.txt "$out/crates.txt"
cargo tree --locked --target "$target" --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
  sed 's/ (\*)$//' | grep -v '^sandtable ' | sort -u |
  while read -r name version licence; do
    source=$(ls -d "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}" | head -n 1)
    printf '\n\n======== %s %s: %s\n' "$name" "$version" "$licence"
    sed -n '/^authors = /,/\]$/{p;/\]$/q;}' "$source/Cargo.toml"
    notices_in "$source" | while read -r file; do
      printf '\n-------- %s\n\n' "${file#"$source"/}"
      cat "$file"
    done
  done >>"$out/crates.txt"

cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$out/rust-standard-library.html"
