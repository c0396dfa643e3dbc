#!/bin/sh
# sh tests/coverage.sh [SETTING...]: lists the lines of the six queues that `make verify`
# does not reach on cpu, and fails if there are any. It needs GCC.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
make -s -j2 verify FAMILY=queue PLATFORM=cpu WORK="$work" CC=gcc LDFLAGS=--coverage OPERATIONS=1000 \
    CFLAGS='-O0 --coverage -fprofile-update=single -fprofile-filter-files=templates/.*' "$@"
find "$work" -name '*.gcda' -exec gcov --stdout {} + 2>/dev/null | awk -F: '
    $3 == "Source" { file = $4; next }
    file !~ /^templates\/queue\// || file ~ /harness/ || $1 ~ /-$/ { next }
    { place = file ":" $2 + 0; text[place] = $3; if ($1 !~ /[#=]/) reached[place] = 1 }
    END {
        for (place in text) {
            lines++
            if (!(place in reached)) { missed++; print place ":" text[place] | "sort -t: -k1,1 -k2,2n" }
        }
        close("sort -t: -k1,1 -k2,2n")
        printf "%d of %d lines were not reached\n", missed, lines
        exit missed > 0 || lines == 0
    }'
