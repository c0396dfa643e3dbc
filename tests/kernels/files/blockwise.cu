// A kernel that needs a heavy header itself, with macros that differ from point to point.
#include <cub/block/block_scan.cuh>

#if BY_WARPS
#define ALGORITHM cub::BLOCK_SCAN_WARP_SCANS
#endif
#ifndef ALGORITHM
#define ALGORITHM cub::BLOCK_SCAN_RAKING
#endif

extern "C" __global__ void blockwise(float *y, const float *x, int n)
{
    typedef cub::BlockScan<int, 32 * CASE, ALGORITHM> Scan;
    __shared__ Scan::TempStorage room;
    int first;
    Scan(room).ExclusiveSum(1, first);
    for (int i = first; i < n; i += 32 * CASE)
        y[i] = x[i];
}
