#!/usr/bin/env bash
# Takes every screenshot in docs/images again, from the real program. It needs the packages that .ci/run installs.
#
#     docs/retake.sh [PROGRAM [TESTS]]
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# -ge 1 ] || cargo build
program=${1:-${CARGO_TARGET_DIR:-target}/debug/sandtable}
source tests/desk.sh
SANDTABLE_SCENES=$work ${2:-cargo test --test suite --} --ignored manual::write_scenes
prefer "quality: High, animation: Instant"
echo 'Learned(format: 1, tours: ["editor", "lab"])' >"$SANDTABLE_HOME/learned.ron"

take() {
  import -window root -quality 88 "docs/images/$1.jpg"
  close
}

open play "$work/battle.ron"
point 590 270
take battle

open play "$work/finished.ron"
click 660 596
sleep 3
point 10 10
take chances

for game in nebula timeline fireteam outpost; do
  open play "$work/$game.ron" --bots human,quick
  point 10 10
  take $game
done

open sight "Cistern Yard" --from 13.5,16.2,0 --to 4.6,15.7,0 --rule head-to-any --show
take sight

open sight "Windward Bazaar" --from 13.2,5.9,0 --to 9,17.5,0 --rule any-to-any --show
take meshes

open edit "Lantern Street"
point 10 10
take editor

rm "$SANDTABLE_HOME/saves/autosave.ron"*
open
click 309 452
click 1058 54
click 1000 465
take builder

"$program" export "Lantern Street" --out "$work/card.png"
convert "$work/card.png" -resize 900x -quality 88 docs/images/map-card.jpg
