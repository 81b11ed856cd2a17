#!/usr/bin/env bash
# Uses Waywright as a game or a designer would, away from the checkout.
set -euo pipefail
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Builds the example game with these CMake arguments, and plays a level in both languages.
play() {
    local program=$1 example=$2
    shift 2
    cmake -S "$example" -B game -G Ninja -DCMAKE_C_FLAGS='-std=c99 -Wall -Wextra -Wpedantic -Werror' "$@" >/dev/null
    cmake --build game
    printf '11111\n00001\n11111\n' >level.txt
    "$program" convert level.txt level.wwnav
    game/game-cpp level.wwnav 0.5 0.5 0.5 2.5 | tee cpp.log
    game/game-c level.wwnav 0.5 0.5 0.5 2.5 | diff - cpp.log
    # Two tangents of 3.523, two arcs of 0.454 round the wall's corners, and its end.
    grep -q 'route of length 8\.95' cpp.log
    grep -q 'the hero arrived' cpp.log
    if ldd game/game-cpp game/game-c | grep -E 'Qt|gmp|mpfr|libz|png'; then
        echo "The runtime must need the standard library alone." >&2
        exit 1
    fi
}

case $way in
installed)
    cmake --install "$build" --prefix prefix >/dev/null
    cp -r prefix/share/waywright/examples/game example
    cat >example/live.cpp <<'CODE'
#include <waywright/bake/live_world.h>
int main() { return waywright::LiveWorld(waywright::Map::blank(2, 2)).snapshot().mesh(0).stats().triangles == 2 ? 0 : 1; }
CODE
    printf 'add_executable(live live.cpp)\ntarget_link_libraries(live Waywright::bake)\n' >>example/CMakeLists.txt
    play prefix/bin/waywright example -DCMAKE_PREFIX_PATH="$scratch/prefix"
    game/live
    ;;
fetched)
    mkdir origin
    cp -r "$source"/{CMakeLists.txt,cmake,core} origin
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot
    play "$build/bin/waywright" "$source/examples/game" -DWAYWRIGHT_GIT_URL="file://$scratch/origin" -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_{Qt6,CGAL,nlohmann_json,GTest}=ON --no-warn-unused-cli
    ;;
packaged)
    cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
    dpkg-deb --field waywright_*.deb Depends | grep -q libqt6widgets
    dpkg-deb --extract waywright_*.deb root
    desktop-file-validate root/usr/share/applications/waywright.desktop
    update-mime-database root/usr/share/mime 2>/dev/null
    grep -q 'x-waywright-map:\*.wwmap' root/usr/share/mime/globs
    test -s root/usr/share/icons/hicolor/scalable/apps/waywright.svg
    map=root/usr/share/waywright/maps/harbour-town.wwmap
    root/usr/bin/waywright check "$map"
    # The editor is still running when its time is up.
    status=0
    HOME=$scratch timeout 3 root/usr/bin/waywright-editor "$map" || status=$?
    ((status == 124))
    ;;
esac
