#!/usr/bin/env bash
# Fills a folder with what every package has beside the program: the manual and the licence notices.
#
#     packaging/manual.sh FOLDER [TARGET]
set -euo pipefail
root=$(dirname "$0")/..
mkdir -p "$1/docs"
cp "$root"/{README,ARCHITECTURE,CHANGELOG}.md "$1"
cp -R "$root"/docs/*.md "$root/docs/images" "$1/docs"
"$root/packaging/notices.sh" "$1/notices" "${@:2}" >&2
