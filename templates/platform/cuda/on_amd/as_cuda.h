/* From here on, a warp is CUDA's: 32 lanes, with masks of 32 bits. as_hip.h undoes this. */
#undef __syncwarp
#define warpSize wk_warp_size
#define __shfl_sync wk_warp32::shfl
#define __shfl_up_sync wk_warp32::up
#define __shfl_down_sync wk_warp32::down
#define __shfl_xor_sync wk_warp32::across
#define __ballot_sync wk_warp32::ballot
#define __activemask wk_warp32::active
#define __any_sync wk_warp32::any
#define __all_sync wk_warp32::all
#define __syncwarp wk_warp32::sync
#define __match_any_sync wk_warp32::match_any
#define __match_all_sync wk_warp32::match_all
#define __reduce_add_sync wk_warp32::reduce_add
#define __reduce_min_sync wk_warp32::reduce_min
#define __reduce_max_sync wk_warp32::reduce_max
#define __reduce_and_sync wk_warp32::reduce_and
#define __reduce_or_sync wk_warp32::reduce_or
#define __reduce_xor_sync wk_warp32::reduce_xor
