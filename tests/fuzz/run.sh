#!/usr/bin/env bash
# Runs the fuzzers of a build side by side. Each keeps its corpus, log and findings in the build's folder "runs".
set -euo pipefail
export build=$1 seconds=${3:-300} tests
jobs=$2
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
extensions=("${@:4}")
((${#extensions[@]})) || mapfile -t extensions < <(find "$build/bin" -name 'fuzz-*' | sed 's/.*fuzz-//' | sort)

run() {
    local folder=$build/runs/$1
    mkdir -p "$folder/corpus"
    find "$tests" -name "*.$1" -exec cp {} "$folder/corpus" \;
    if "$build/bin/fuzz-$1" "$folder/corpus" -artifact_prefix="$folder/" -max_total_time="$seconds" -max_len=16384 \
        -timeout=60 -rss_limit_mb=4096 >"$folder/log" 2>&1; then
        echo "$1: $(tail -n 1 "$folder/log")"
    else
        echo "$1: FAILED, see $folder/log"
        return 1
    fi
}
export -f run
printf '%s\n' "${extensions[@]}" | xargs -P "$jobs" -I {} bash -c 'run "$1"' _ {}
