#!/usr/bin/env bash
# Checks which packages ./dev asks for, against stand-ins for dpkg and apt.
set -euo pipefail
dev=$1
fakes=$(mktemp -d)
trap 'rm -rf "$fakes"' EXIT

fake() {
    printf '#!/bin/sh\n%s\n' "$2" >"$fakes/$1"
    chmod +x "$fakes/$1"
}
fake dpkg-query 'echo "$DPKG_LINES"'
fake apt-get 'case $* in *--simulate*) [ "$APT_HAS_QT3D" ] ;; *install*) echo "ASKED $*" ;; esac'
fake sudo 'exec "$@"'
fake cmake 'exit 1'

# Prints the install command that `./dev run` gives on a machine with these lines from dpkg-query.
asked() {
    DPKG_LINES=$1 APT_HAS_QT3D=${2:-} PATH=$fakes:$PATH "$dev" run | grep ^ASKED || true
}

set -x
[[ $(asked 'installed qt6-base-dev,') == *' libqt6opengl6-dev '* ]]
[[ $(asked 'config-files qt6-base-dev,libqt6opengl6-dev') == *' libqt6opengl6-dev '* ]]
[[ $(asked 'installed qt6-base-dev,other (= 1), libqt6opengl6-dev (= 6.8)') != *' libqt6opengl6-dev '* ]]
[[ $(asked '' yes) == *' qt6-3d-dev' ]]
[[ $(asked '') != *qt6-3d-dev* ]]

everything=$(asked '' | tr ' ' '\n' | sed 's/.*/installed &,/')
[[ -z $(asked "$everything") ]]
