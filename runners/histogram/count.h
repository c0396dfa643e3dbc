/* `make histogram`: counts a user's samples once, untimed. */
#ifndef WM_HISTOGRAM_COUNT_H
#define WM_HISTOGRAM_COUNT_H

/* Reads `file` (see sample_file.h) and writes one count a line to `counts`. The bins
 * are `level_list`, split by spaces, or else `bins` from `lower` to `upper`. */
void wh_count_file(void);

#endif
