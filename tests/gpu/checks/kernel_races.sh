# shellcheck shell=sh
# A racy point does not win on a card, and one with inline PTX gets compute-sanitizer or says that it did not.
# slow
needs_nvidia
cat >"$BOX/shift.cu" <<'END'
__global__ void shift(float *out, const float *in, int n)
{
    __shared__ float own[256];
    int i = blockIdx.x * 256 + threadIdx.x;
    own[threadIdx.x] = in[FAULT == 2 ? i : min(i, n - 1)];
    for (int turn = 0; turn < (FAULT ? 0 : 200); turn++)
        __nanosleep(100);
    if (FAULT != 1)
        __syncthreads();
#if PTX && defined(__CUDA_ARCH__)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(in));
#endif
    if (i < n)
        out[i] = own[threadIdx.x] + *(volatile float *)&own[threadIdx.x / 2 * 2];
}
END
echo 'void reference(float *y, float *x, int n) { while (n--) y[n] = x[n] + x[n / 2 * 2]; }' >"$BOX/shift.c"
cat >"$BOX/shift.lua" <<'END'
return { kernel {
  name = "shift", file = "shift.cu", reference = "shift.c", params = { FAULT = { 0, 1, 2 }, PTX = { 0, 1 } },
  problem = function(p) return p.PTX == 1 and "ptx" or "plain" end, block = 256, grid = 4, time_limit_ms = 5,
  args = { output("f32", 1000), input("f32", 1000), i32(1000) },
} }
END
if wavemill matrix MATRIX="$BOX/shift.lua"; then
    echo "the faults did not fail the run" && exit 1
fi
expect_row shift '0 0 ok races and bad accesses' PTX FAULT status checked_for
expect_row shift '0 1 wrong race on own.* at shift.cu:[0-9]+, .*' PTX FAULT status reason
expect_row shift '0 2 wrong out of bounds: .* item 1000 of argument 2, .* at shift.cu:5' PTX FAULT status reason
expect '[-]DFAULT=0 -DPTX=0' wavemill best MATRIX="$BOX/shift.lua"
if "$LUA" tests/gpu/cells.lua "$BOX" shift PTX checked_for | grep -qx '1 nothing'; then
    expect '.*not checked for races or bad accesses, since .*compute-sanitizer.*' wavemill best MATRIX="$BOX/shift.lua"
    skip "compute-sanitizer does not run here"
fi
expect_row shift '1 0 ok .* by compute-sanitizer' PTX FAULT status checked_for
expect_row shift "1 1 wrong compute-sanitizer's racecheck: .*shift.cu:[0-9]+.*" PTX FAULT status reason
expect_row shift "1 2 wrong compute-sanitizer's memcheck: .*shift.cu:5.*" PTX FAULT status reason
