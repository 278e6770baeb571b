#!/usr/bin/env bash
# Plays the real window with mouse and keys, under Xvfb with Mesa's software Vulkan.
# Fails on a blank picture, an error in the log, or a game that does not advance.
#
#     tests/window.sh PROGRAM [FOLDER FOR SCREENSHOTS]
set -euo pipefail
program=$1
work=$(mktemp -d)
shots=${2:-$work}
export SANDTABLE_HOME=$work/home XDG_RUNTIME_DIR=$work NO_COLOR=1
save=$SANDTABLE_HOME/saves/autosave.ron
app='' server=''
trap 'kill $app $server 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
  echo "window test FAILED: $1" >&2
  cat "$work/log" >&2 || true
  exit 1
}

# A software renderer may take seconds over a frame, so wait for things to happen, not for a time.
await() {
  local what=$1
  shift
  for _ in $(seq 300); do
    if "$@"; then return; fi
    sleep 0.2
  done
  fail "$what did not happen"
}

ticks() { awk '{ print $14 + $15 }' "/proc/$app/stat" 2>/dev/null || fail "the program has ended"; }
is_idle() { local before; before=$(ticks); sleep 0.3; [ $(($(ticks) - before)) -le 2 ]; }
settle() { await "going idle" is_idle; }
point() { xdotool mousemove "$1" "$2"; settle; }
click() { point "$1" "$2"; xdotool click 1; settle; }
press() { for key in "$@"; do xdotool key "$key"; settle; done; }
report() { "$program" replay "$save" --json; }
commands() { report | sed -E 's/.*"commands":([0-9]+).*/\1/'; }
expect_commands() { [ "$(commands)" "$1" "$2" ] || fail "$3"; }

# The middle of the window is the table, which a working renderer fills with many colours.
look() {
  import -window root "$shots/$1.png"
  local colours
  colours=$(convert "$shots/$1.png" -crop 300x300+590+210 -format %k info:)
  [ "$colours" -gt "${2:-1000}" ] || fail "the $1 picture is blank: $colours colours"
}

open() {
  "$program" "$@" >>"$work/log" 2>&1 &
  app=$!
  timeout 60 xdotool search --sync --onlyvisible --name Sandtable windowfocus || fail "no window opened"
  settle
}

close() { kill "$app"; wait "$app" || true; }

refuses() {
  local cause=$1 said
  shift
  if said=$(timeout 60 env "$@" "$program" 2>&1); then fail "it ran with $cause"; fi
  [[ $said == *"because there is $cause; list, check"* && $said != *panicked* ]] || fail "with $cause it said: $said"
}

Xvfb -displayfd 3 -screen 0 1280x720x24 3>"$work/display" 2>/dev/null &
server=$!
await "starting Xvfb" test -s "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY

refuses "no display" -u DISPLAY
refuses "no graphics driver" VK_ICD_FILENAMES=/nowhere VK_DRIVER_FILES=/nowhere

open play --map "Cistern Yard" --squads "Dock Crew,Furnace Clutch" --seed 3 --option rounds=1
look setting-up
press Return Return

# Deploy a unit with the mouse, take it back, and do it again.
before=$(commands)
click 320 400
expect_commands -gt "$before" "a click on the table placed no unit"
press ctrl+z
expect_commands -eq "$before" "Ctrl+Z undid nothing"
press ctrl+y
expect_commands -gt "$before" "Ctrl+Y redid nothing"

# Enter alone gets to the first move. One click there plants a ghost, and another commits it.
for _ in $(seq 40); do
  if grep -q 'asking: Move' "$save"; then break; fi
  press Return
done
press Return
grep -q 'asking: Move' "$save" || press Return
before=$(commands)
click 620 380
expect_commands -eq "$before" "the first click of a move committed it"
look moving
click 620 380
expect_commands -gt "$before" "a second click did not commit the move"

# The battle survives the program's end, and Continue plays it to its own.
close
open
look title
press Return
for _ in $(seq 80); do
  if report | grep -q '"finished":true'; then break; fi
  press Return
done
report | grep -q '"agrees":true.*"finished":true' || fail "the battle did not reach its end"
look victory 100
close

open edit
click 45 300
click 500 400
press ctrl+s
look editor
grep -q 'name: "Wall"' "$SANDTABLE_HOME/maps/Untitled map.ron" || fail "the editor saved no wall"
close

open sight "Cistern Yard" --from 12,3,0 --to 12,18,0 --show
look lab
close

! grep -E 'ERROR|panicked' "$work/log" || fail "there is an error in the log"
echo "window test passed"
