#!/usr/bin/env bash
# A batch under GNU parallel: parallel.sh N ARGUMENT..., where those are for `lambent render`.
set -euo pipefail
count=$1
shift
# parallel would take the braces of {name}, or of a file's name, for its own, so it is given whole lines to run.
for ((index = 1; index <= count; ++index)); do
    printf '%q ' "${LAMBENT:-lambent}" render --shard "$index/$count" --threads "${THREADS:-1}" --skip-existing \
        --report "reports/$index.json" "$@"
    echo
done | PARALLEL_SHELL=bash parallel
