/* A thread moves its own run of consecutive elements, in the widest pieces that divide it. */
#include "templates/memory/parts/tile.h"
#include "templates/platform/vector.h"

#define WK_STRIPED 0
#define WK_EXCHANGE_BYTES(block_size) 0

#define WK_RUN_BYTES (WK_ITEMS * WT_BYTES)
#if WK_RUN_BYTES % 16 == 0
typedef wm_vector wk_piece;
#elif WK_RUN_BYTES % 8 == 0
typedef uint64_t wk_piece;
#elif WK_RUN_BYTES % 4 == 0
typedef uint32_t wk_piece;
#elif WK_RUN_BYTES % 2 == 0
typedef uint16_t wk_piece;
#else
typedef uint8_t wk_piece;
#endif
enum { WK_PIECE_ITEMS = sizeof(wk_piece) / WT_BYTES, WK_PIECES = WK_ITEMS / WK_PIECE_ITEMS };

WM_DEVICE void wk_load(wk_tile tile, const wt_bits *from, wt_bits *items)
{
    if (!tile.whole) {
        wk_load_each(tile, false, from, items);
        return;
    }
    const wk_piece *pieces = (const wk_piece *)(from + wk_direct_index(0));
    WM_UNROLL
    for (size_t i = 0; i < WK_PIECES; i++) {
        wk_piece piece = pieces[i];
        __builtin_memcpy(items + i * WK_PIECE_ITEMS, &piece, sizeof piece);
    }
}

WM_DEVICE void wk_store(wk_tile tile, wt_bits *to, const wt_bits *items)
{
    if (!tile.whole) {
        wk_store_each(tile, false, to, items);
        return;
    }
    wk_piece *pieces = (wk_piece *)(to + wk_direct_index(0));
    WM_UNROLL
    for (size_t i = 0; i < WK_PIECES; i++) {
        wk_piece piece;
        __builtin_memcpy(&piece, items + i * WK_PIECE_ITEMS, sizeof piece);
        pieces[i] = piece;
    }
}
