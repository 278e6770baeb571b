#!/usr/bin/env bash
# Takes every screenshot in docs/images again, from the real program. It needs the packages that .ci/run installs.
#
#     docs/retake.sh [PROGRAM]
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# = 1 ] || cargo build
program=${1:-${CARGO_TARGET_DIR:-target}/debug/sandtable}
source tests/desk.sh
prefer "quality: High, animation: Instant"

take() {
  import -window root -quality 88 "docs/images/$1.jpg"
  close
}

open play tests/fixtures/format-1/mid-battle.ron
point 560 400
xdotool click --repeat 2 4
point 640 420
take battle

open play tests/fixtures/format-1/fireteam.ron --bots human,quick
until tr -d ' \n' <"$save" | grep -q 'agenda:\[Write(One)'; do press Return; done
point 10 10
take board

open sight "Cistern Yard" --from 13.5,16.2,0 --to 4.6,15.7,0 --rule head-to-any --show
take sight

open sight "Windward Bazaar" --from 13.2,5.9,0 --to 9,17.5,0 --rule any-to-any --show
take meshes

open edit "Lantern Street"
point 10 10
take editor

rm "$SANDTABLE_HOME/saves/autosave.ron"*
open
click 160 409
click 1083 54
click 1100 200
click 100 469
take builder
