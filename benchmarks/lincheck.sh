#!/bin/sh
# Times `make lincheck` on shuffled histories of 1 and 10 million operations, with and without reading.
# Needs GNU time, and 1 GB of scratch space.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
${CC:-cc} -std=c11 -D_GNU_SOURCE -O2 -I. benchmarks/history.c runners/history/*.c runners/common/point.c -o "$scratch/history"
for count in 10 1000000 10000000; do
    "$scratch/history" "$count" >"$scratch/h.jsonl"
    # The first, tiny history only builds the checker.
    [ "$count" -eq 10 ] && format='' || format='  %e s, %U s user, %S s system, %M KiB at most'
    env time -f "$format" make -s lincheck WORK="$scratch" FILE="$scratch/h.jsonl"
done
