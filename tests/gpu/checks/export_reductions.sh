# shellcheck shell=sh
# Two exported reductions share a file.
export_as sum FAMILY=reduce TYPE=f32
export_as top FAMILY=reduce OP=max TYPE=i64
compile tests/histogram/reductions.c
expect '0 lanes are wrong' "$BOX/program"
