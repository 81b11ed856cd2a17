#!/usr/bin/env bash
# usage: play_example.sh WAYWRIGHT FOLDER
# Plays a level with both programs of examples/game, which were built in FOLDER and linked with --no-as-needed.
set -euo pipefail
waywright=$1
cd "$2"

printf '11111\n00001\n11111\n' >level.txt
"$waywright" convert level.txt level.wwnav
./game-cpp level.wwnav 0.5 0.5 0.5 2.5 | tee cpp.log
./game-c level.wwnav 0.5 0.5 0.5 2.5 | diff - cpp.log
# The path is two tangents of 3.523, two arcs of 0.454 round the wall's corners, and the wall's end.
grep -q 'route of length 8\.95' cpp.log
grep -q 'the hero arrived' cpp.log
if ldd game-cpp game-c | grep '=>' | grep -vE '^\s*lib(waywright|stdc\+\+|gcc_s|pthread|m|c)\.so'; then
    echo "The runtime must need the standard library alone." >&2
    exit 1
fi
