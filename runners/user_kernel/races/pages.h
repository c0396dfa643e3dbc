#ifndef WR_PAGES_H
#define WR_PAGES_H

#include <stddef.h>

/* Zeroed address space, of which only the pages that are used take memory. */
void *wr_pages(size_t bytes);
/* The same, shared with the passes, which are child processes. */
void *wr_lasting_pages(size_t bytes);

#endif
