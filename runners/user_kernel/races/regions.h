/* The memory that is checked: buffers, shared arrays and the kernel's variables, each with a shadow that
 * holds its recent accesses. Buffers and arrays lie far apart, so a stray address still tells which one
 * was meant. */
#ifndef WR_REGIONS_H
#define WR_REGIONS_H

#include "runners/user_kernel/races/sites.h"

/* An access: its time, its site, its thread in its block, and six flags. 0 is none. */
typedef uint64_t wr_record;

enum { WR_FLAG_BITS = 6, WR_THREAD_BITS = 10 };

/* The flags of a cell's last plain write, which describe the whole cell. */
enum {
    WR_WRITTEN = 1,
    WR_HAS_READS = 2,
    WR_HAS_STRONG = 4,
    WR_HAS_TWIN = 8,
    WR_IS_SPLIT = 16, /* its bytes have cells of their own */
    WR_IS_GUESSED = 32,
    WR_FLAGS = 63,
};

typedef struct {
    wr_record reads[2]; /* of plain loads that nothing orders, the two that are furthest apart */
    wr_record twin;     /* a write of the same value, which the last one raced with */
} wr_reads;

/* Atomic and volatile accesses are the strong ones. */
typedef struct {
    wr_record stores[2], loads[2];
    wr_record observer; /* the last that read the word, unless a store has followed it */
} wr_strong;

typedef enum { WR_UNUSED, WR_BUFFER, WR_FREED, WR_SHARED, WR_VARIABLES } wr_space;

typedef struct {
    char *start;
    size_t bytes;
    /* Cells, first for each word of four bytes and then for each byte. */
    wr_record *writes;
    wr_reads *reads;
    wr_strong *strong;
    size_t words;
    bool is_input, may_race;
    bool starts_unwritten;
    bool is_workspace;  /* it starts with no data of the problem's */
    bool is_changed;    /* by a kernel */
    bool is_incomplete; /* skipped blocks of an earlier launch may have written it */
    wr_space space;
    size_t item_bytes; /* 0 if it is not known */
    char name[96];
} wr_region;

enum { WR_BUFFER_BITS = 35, WR_MAX_BUFFERS = 512, WR_ARRAY_BITS = 20 };

typedef struct {
    char *start;
    wr_region *buffers; /* by slot; slot 0 is divided among the arrays */
    wr_region *arrays;
    wr_region variables;
} wr_arena;

extern wr_arena wr_the_arena;

void wr_open_arena(void);
/* Those of the image, once it is loaded. */
void wr_add_variables(void);
/* NULL if there is no room. */
wr_region *wr_new_buffer(size_t bytes);
wr_region *wr_new_array(size_t bytes);
void wr_free_buffer(wr_region *buffer);
/* After a launch, or a barrier across the grid, that some blocks were left out of. */
void wr_mark_incomplete(void);
/* Of the bytes that have been written. */
uint64_t wr_hash_written(const wr_region *region);

/* NULL outside the arena. The region may be unused, or end before the address. */
static inline wr_region *wr_region_near(const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)wr_the_arena.start;
    if (offset >> WR_BUFFER_BITS >= WR_MAX_BUFFERS)
        return NULL;
    return offset >> WR_BUFFER_BITS ? &wr_the_arena.buffers[offset >> WR_BUFFER_BITS]
                                    : &wr_the_arena.arrays[offset >> WR_ARRAY_BITS];
}

typedef struct {
    char text[192];
} wr_words;

/* Such as "tile[3] in shared memory" or "item 3 of argument 2". `size` is that of the access. */
wr_words wr_name_item(const wr_region *region, const void *address, size_t size);

#endif
