#!/usr/bin/env bash
# Kills the real editor at a bad moment, starts it again, and sees that nothing was lost.
set -euo pipefail
moment=$1 bin=$2
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=xcb
ulimit -c 0

await() {
    for _ in {1..600}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "Never happened: $*" >&2
    exit 1
}

focus() {
    await xdotool search --onlyvisible --name "$1"
    xdotool search --onlyvisible --name "$1" windowfocus --sync sleep 0.5
}

side_file_is_painted() { grep -qs '#' config/waywright/recovery/*.wwmap; }
no_side_file() { [[ -z $(ls config/waywright/recovery) ]]; }

# A display of its own, since other tests would take the focus.
Xvfb -displayfd 3 -screen 0 1400x900x24 -noreset 3>display 2>/dev/null &
await test -s display
DISPLAY=:$(<display)
export DISPLAY

mkdir 'mes niveaux'
map='mes niveaux/île 1.wwmap'
for _ in {1..60}; do printf '%080d\n' 0 | tr 0 1; done >open.txt
"$bin/waywright" convert open.txt "$map"
cp "$map" saved.wwmap

"$bin/waywright-editor" "$map" &
editor=$!
focus 'wwmap.*Waywright'
xdotool key b mousemove 560 400 mousedown 1 mousemove 640 440 mouseup 1
await side_file_is_painted
status=0
if [[ $moment == editing ]]; then
    xdotool mousemove 560 480 mousedown 1 mousemove 600 500 sleep 0.3
    kill -KILL $editor
    wait $editor || status=$?
    xdotool mouseup 1
    ((status == 128 + $(kill -l KILL)))
else
    # The kernel kills it as it writes the 1,001st byte of the map.
    prlimit --pid $editor --fsize=1000
    xdotool key ctrl+s
    wait $editor || status=$?
    ((status == 128 + $(kill -l XFSZ)))
fi
cmp "$map" saved.wwmap
cp config/waywright/recovery/*.wwmap unsaved.wwmap

"$bin/waywright-editor" &
focus '^Unsaved Work'
xdotool key Return
focus 'wwmap\*.*Waywright'
cmp "$map" saved.wwmap
xdotool key ctrl+s
await cmp "$map" unsaved.wwmap
await no_side_file
