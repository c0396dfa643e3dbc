/* Compares an access with the earlier ones of each cell that it touches, and records it. */
#ifndef WR_CONFLICTS_H
#define WR_CONFLICTS_H

#include "runners/user_kernel/races/order.h"

/* The flags of a strong access's record. */
enum {
    WR_IS_VOLATILE = 1,
    WR_IS_NARROW = 2, /* an atomic of block scope */
    WR_IS_SIGNAL = 4, /* the first store after a fence */
    WR_READS = 8,     /* a load or an update */
    WR_WRITES = 16,   /* a store or an update */
    WR_CHANGES_NOTHING = 32,
};

/* An access that lies inside its region. */
typedef struct {
    wr_region *region;
    char *address;
    size_t size;
    wr_record record;
} wr_access;

void wr_check_read(wr_region *region, const void *address, size_t size, wr_record record);
void wr_check_write(wr_region *region, const void *address, size_t size, wr_record record);
void wr_check_strong(const wr_access *access);
/* Gives a value to the bytes that nothing has written. wr_check_read() does so itself. */
void wr_define(const wr_access *access);
/* Says whether they are written, and leaves their accesses as they are. */
void wr_set_written(const wr_access *access, bool is_written);

/* A store is checked before it is made, so whether it changed anything is seen later: by this call, which
 * must come before the next store and before another thread runs. */
void wr_settle(void);

#endif
