#!/usr/bin/env bash
# usage: run.sh STEP GODOT WAYWRIGHT BUILT_PROJECT SCRATCH
# The step "import" makes a project in SCRATCH from the built demo and these tests. The other steps run in it.
set -euo pipefail
step=$1 godot=$2 waywright=$3 built=$4 scratch=$5
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
project=$scratch/project
export HOME=$scratch/home
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME

# Godot's status does not show errors.
edit() {
    "$godot" --headless --path "$project" "$@" 2>&1 | tee "$scratch/$step.log"
    if grep -aE 'ERROR|WARNING' "$scratch/$step.log"; then
        exit 1
    fi
}

# With a fixed frame rate, the game runs as fast as it can.
play() {
    "$godot" --headless --fixed-fps 60 --quit-after 40000 "$@" 2>&1 | tee "$scratch/$step.log"
    grep -aq '^All [0-9]* checks passed' "$scratch/$step.log"
    if grep -aE 'SCRIPT ERROR|leaked|still in use' "$scratch/$step.log"; then
        exit 1
    fi
}

case $step in
import)
    rm -rf "$scratch"
    mkdir -p "$HOME" "$scratch/game/addons/waywright"
    cp -r "$built" "$project"
    rm -rf "$project/.godot"
    cp -r "$here/project" "$project/tests"
    mv "$project/tests/export_presets.cfg" "$project"
    "$waywright" convert "$here/../../maps/harbour-town.wwmap" "$project/tests/town.wwnav"
    "$waywright" convert "$here/isometric.tmj" "$scratch/isometric.wwmap"
    for map in "$scratch/isometric.wwmap" "$project/garden.wwmap"; do
        name=$project/tests/$(basename "$map" .wwmap)
        "$waywright" convert "$map" "$name.wwnav"
        "$waywright" convert "$map" "$name-2d.tscn" --format godot4-2d
        "$waywright" convert "$map" "$name-3d.tscn" --format godot4-3d
    done
    # As on a build server, the export is the first thing that Godot does with the project.
    edit --export-pack Linux "$scratch/game/game.pck"
    cp -r "$project/addons/waywright/bin" "$scratch/game/addons/waywright"
    ;;
editor)
    edit --editor --quit-after 20000 res://tests/in_editor.tscn
    grep -aq '^The warnings and the preview are right' "$scratch/$step.log"
    ;;
exported-demo-2d)
    cd "$scratch/game"
    play --main-pack game.pck --script res://tests/demo.gd -- 2d
    ;;
demo-3d)
    play --path "$project" --script res://tests/demo.gd -- 3d
    ;;
*)
    play --path "$project" --script "res://tests/$step.gd"
    ;;
esac
