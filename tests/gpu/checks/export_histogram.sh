# shellcheck shell=sh
# Seeded requests of every form give the counts of a plain loop.
# cases: u8 u32 f32
# slow
export_as wh FAMILY=histogram TYPE="$CASE"
compile tests/histogram/calls.c
expect '64 cases are right' "$BOX/program"
