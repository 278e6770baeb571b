# A display of its own under Xvfb, and a hand on its mouse and keys. For a script to source once it has set $program.
work=$(mktemp -d)
export SANDTABLE_HOME=$work/home XDG_RUNTIME_DIR=$work NO_COLOR=1
# No server listens here, so the program plays in silence and leaves the desktop's sound alone.
export PULSE_SERVER=unix:$work/no-sound-server
# Keeps the window off the desktop, and its file dialogs too.
unset WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
save=$SANDTABLE_HOME/saves/autosave.ron
app='' server=''
trap 'kill $app $server 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $1" >&2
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
# As a hand does it: the button goes down in one frame and comes up in a later one.
click() { point "$1" "$2"; xdotool mousedown 1 sleep 0.1 mouseup 1; settle; }
press() { for key in "$@"; do xdotool key "$key"; settle; done; }
control() { xdotool keydown ctrl; settle; press "$1"; xdotool keyup ctrl; settle; }

open() {
  "$program" "$@" >>"$work/log" 2>&1 &
  app=$!
  timeout 60 xdotool search --sync --onlyvisible --name Sandtable windowfocus || fail "no window opened"
  settle
}

close() { kill "$app"; wait "$app" || true; }

Xvfb -displayfd 3 -screen 0 "${screen:-1280x720}x24" 3>"$work/display" 2>/dev/null &
server=$!
await "starting Xvfb" test -s "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY

# What the next `open` starts with, as the fields of a settings file.
prefer() {
  mkdir -p "$SANDTABLE_HOME"
  echo "Settings(format: 1, $1)" >"$SANDTABLE_HOME/settings.ron"
}
