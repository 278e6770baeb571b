#!/usr/bin/env bash
# Plays the real window with mouse and keys, under Xvfb with Mesa's software Vulkan.
# Fails on a blank picture, an error in the log, or a game that does not advance.
#
#     tests/window.sh PROGRAM [FOLDER FOR SCREENSHOTS]
set -euo pipefail
program=$1
source "$(dirname "$0")/desk.sh"
shots=${2:-$work}

report() { "$program" replay "$save" --json; }
commands() { report | sed -E 's/.*"commands":([0-9]+).*/\1/'; }
has_commands() { [ "$(commands)" "$1" "$2" ]; }
# An idle program may still be waiting for the disk.
expect_commands() { await "$3" has_commands "$1" "$2"; }

# The middle of the window is the table, which a working renderer fills with many colours.
look() {
  import -window root "$shots/$1.png"
  local colours
  colours=$(convert "$shots/$1.png" -crop 300x300+590+210 -format %k info:)
  [ "$colours" -gt "${2:-1000}" ] || fail "the $1 picture is blank: $colours colours"
}

refuses() {
  local cause=$1 said
  shift
  if said=$(timeout 60 env "$@" "$program" 2>&1); then fail "it ran with $cause"; fi
  [[ $said == *"because there is $cause; list, check"* && $said != *panicked* ]] || fail "with $cause it said: $said"
}

refuses "no display" -u DISPLAY
refuses "no graphics driver" VK_ICD_FILENAMES=/nowhere VK_DRIVER_FILES=/nowhere

# Two models a side, because a software renderer takes seconds over each answer.
echo 'Squad(format: 1, name: "Pair", faction: "Tidewater Salvage", units: [(card: "Riveter", count: 2)])' >"$work/one.ron"
echo 'Squad(format: 1, name: "Brace", faction: "Cinder Brood", units: [(card: "Skitter"), (card: "Spitter")])' >"$work/two.ron"
prefer "one_click_moves: false"
open play --map "Cistern Yard" --squads "$work/one.ron,$work/two.ron" --seed 3 --option rounds=1
look setting-up
press Return Return

# Deploy a unit with the mouse, take it back, and do it again.
before=$(commands)
click 320 400
expect_commands -gt "$before" "placing a unit with a click"
control z
expect_commands -eq "$before" "undo by Ctrl+Z"
control y
expect_commands -gt "$before" "redo by Ctrl+Y"

# Enter alone gets to the first move. With that setting, one click there plants a ghost, and another commits it.
for _ in $(seq 40); do
  if grep -q 'asking: Move' "$save"; then break; fi
  press Return
done
press Return
grep -q 'asking: Move' "$save" || press Return
before=$(commands)
click 620 380
look moving
# Long enough for the window to sleep, with the mouse quite still.
sleep 2
has_commands -eq "$before" || fail "the first click of a move committed it"
click 620 380
expect_commands -gt "$before" "committing the move with a second click"

# The battle survives the program's end, and Continue plays it to its own.
close
prefer "animation: Instant"
open
look title
press Return
for _ in $(seq 80); do
  if report | grep -q '"finished":true'; then break; fi
  press Return
done
report | grep -q '"agrees":true.*"finished":true' || fail "the battle did not reach its end"
look victory 100
# Some shaders make the driver leak in every frame, and this battle has drawn hundreds.
megabytes=$(awk '/VmRSS/ { print int($2 / 1024) }' "/proc/$app/status")
[ "$megabytes" -lt 600 ] || fail "the battle took $megabytes MB"
close

open edit
click 45 300
click 500 400
control s
look editor 300
await "saving a wall" grep -qs 'name: "Wall"' "$SANDTABLE_HOME/maps/Untitled map.ron"
close

open sight "Cistern Yard" --from 12,3,0 --to 12,18,0 --show
look lab
close

# At a desktop's scale of 1.25 the window would be larger than this screen. It must fit, and then come to rest.
WINIT_X11_SCALE_FACTOR=1.25 open
eval "$(xdotool getwindowfocus getwindowgeometry --shell)"
[ "$WIDTH" -le 1280 ] && [ "$HEIGHT" -le 720 ] || fail "the scaled window is $WIDTH by $HEIGHT"
look scaled
close

! grep -E 'ERROR|panicked' "$work/log" || fail "there is an error in the log"
echo "window test passed"
