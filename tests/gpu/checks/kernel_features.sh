# shellcheck shell=sh
# Users' CUDA and HIP kernels run as they are, and agree with their references.
wavemill matrix MATRIX=tests/kernels/files/features.lua
for real in float double; do
    expect_row features "$real ok reference" REAL status checked_against
done
for cache in cold warm; do
    expect_row scale "$cache ok reference" cache status checked_against
done
