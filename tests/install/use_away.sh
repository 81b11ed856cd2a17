#!/usr/bin/env bash
# Uses Waywright as a game or a designer would, away from the checkout. tests/docs covers an installed copy.
set -euo pipefail
method=$1 source=$2 build=$3
# The path is the same in every run, so that ccache can reuse the objects of the last one.
scratch=$build/tests/install/$method
rm -rf "$scratch"
mkdir -p "$scratch"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

case $method in
fetched)
    mkdir origin
    cp -r "$source"/{CMakeLists.txt,cmake,core} origin
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot
    # The quickest build is unoptimised, with one unity file for each library.
    cmake -S "$source/examples/game" -B game -G Ninja -DWAYWRIGHT_GIT_URL="file://$scratch/origin" \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed \
        -DCMAKE_DISABLE_FIND_PACKAGE_{Qt6,CGAL,nlohmann_json,GTest}=ON --no-warn-unused-cli >/dev/null
    cmake --build game
    "$source/tests/install/play_example.sh" "$build/bin/waywright" game
    # The main build compiles the bake, so configuring is enough to show that a game can ask for it.
    cmake game -DWAYWRIGHT_BAKE=ON -DCMAKE_DISABLE_FIND_PACKAGE_CGAL=OFF >/dev/null
    ninja -C game -t commands waywright_bake >/dev/null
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
