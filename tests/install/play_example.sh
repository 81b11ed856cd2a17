#!/usr/bin/env bash
# usage: play_example.sh WAYWRIGHT FOLDER
# Plays both programs of examples/game, which were built in FOLDER and linked with --no-as-needed. Each checks its own
# outcome.
set -euo pipefail
waywright=$1
level=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../examples/game/hall.wwmap")
cd "$2"

"$waywright" convert "$level" hall.wwnav
./game-cpp hall.wwnav | tee cpp.log
./game-c hall.wwnav | diff - cpp.log
# In the empty hall, the way is a straight line of 22 by 4.
grep -q 'from 22\.36 m' cpp.log
grep -q 'All 50 chasers reached the player' cpp.log
grep -q 'ran on identically' cpp.log
if ldd game-cpp game-c | grep '=>' | grep -vE '^\s*lib(waywright|stdc\+\+|gcc_s|pthread|m|c)\.so'; then
    echo "The runtime must need the standard library alone." >&2
    exit 1
fi
# CGAL is all headers, so only its symbols would show.
if nm --demangle game-cpp "$(ldd game-c | awk '/libwaywright/ { print $3 }')" | grep -E 'CGAL::|boost::|__gmp'; then
    echo "The runtime must have no third-party code." >&2
    exit 1
fi
