# shellcheck shell=sh
# An exported winner gives the right result at any size, on the default stream and in order on the caller's own,
# whether or not the function that it calls takes a stream.
# slow
# cases: sum no_stream
if [ "$CASE" = sum ]; then
    needs_nvidia
    needs_python numpy
    wavemill matrix MATRIX=examples/sum/matrix.lua ONLY="BLOCK=256 ITEMS=4,8"
    wavemill matrix MATRIX=examples/sum/matrix.lua ONLY=backend=cub_sum
    wavemill export MATRIX=examples/sum/matrix.lua FAMILY=sum TO="$BOX/sum_tuned.h"
else
    wavemill matrix MATRIX=tests/kernels/files/plain_sum.lua
    wavemill export MATRIX=tests/kernels/files/plain_sum.lua FAMILY=sum TO="$BOX/sum_tuned.h"
fi
compile -std=c++17 tests/kernels/files/calls_sum.cu
expect "12 sums are right" "$BOX/program"
