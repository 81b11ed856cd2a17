#!/usr/bin/env bash
# usage: compare.sh HASHES COMMAND...
# Runs a golden program, and fails unless it succeeds and prints what the file holds.
set -euo pipefail
printed=$("${@:2}" | tr -d '\r')
diff "$1" - <<<"$printed" || {
    echo "The golden hashes differ. If you meant to change the runtime's results, renew them with ./dev golden." >&2
    exit 1
}
