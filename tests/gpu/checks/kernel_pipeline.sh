# shellcheck shell=sh
# The device makes the inputs that the host would, and judges results as the host does. Drafts stand in for most
# points, but not for the winner.
# slow
if wavemill matrix MATRIX=tests/kernels/files/on_device.lua 2>"$BOX/said"; then
    echo "the faults did not fail the run" && exit 1
fi
if grep "kept on the device" "$BOX/said"; then exit 1; fi
for type in float double __half __nv_bfloat16; do
    for row in "0 ok" "1 ok" "2 wrong" "3 wrong"; do
        expect_row nudged "$type $row" REAL FAULT status
    done
done
expect_row exact "float ok" REAL status
expect_row exact "double ok" REAL status

needs_nvidia
wavemill matrix MATRIX=examples/transpose/matrix.lua ONLY=TILE=32
expect_row transpose "ok 1" status draft
winner=$(wavemill best MATRIX=examples/transpose/matrix.lua | sed -n 's/^-DPAD=\(.\) -DROWS=\(.\) -DTILE=32$/\1 \2/p')
expect_row transpose "$winner " PAD ROWS draft

# A point that is wrong only as a draft is right, and one that is wrong either way is wrong.
if wavemill matrix MATRIX=tests/kernels/files/drafted.lua; then
    echo "the fault did not fail the run" && exit 1
fi
expect_row drafted "1 ok" draft status
expect_row drafted "7 ok " CASE status draft
expect_row drafted "8 wrong " CASE status draft

# Each point of a batch runs its own kernel, which is right only for its own block size.
wavemill matrix MATRIX=tests/kernels/files/blockwise.lua JOBS=4
expect_row blockwise "1 ok" draft status
wavemill matrix MATRIX=tests/kernels/files/heavy.lua
expect_row heavy "1 ok" draft status
