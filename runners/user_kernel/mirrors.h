/* Copies on the device of host memory that many points need: inputs, expected results and their terms. The host's
 * stays the original, since a kernel that has gone wrong may write anywhere on the device. */
#ifndef WK_MIRRORS_H
#define WK_MIRRORS_H

#include <stddef.h>

/* Makes it at the first call. NULL without a GPU, if there is no room, or under the setting without_mirrors. */
const void *wk_mirror_of(const void *on_host, size_t bytes);
/* The same, for what the host holds only a description of. */
typedef void wk_mirror_maker(void *on_device, const void *on_host, size_t bytes);
const void *wk_mirror_made_by(wk_mirror_maker *make, const void *on_host, size_t bytes);
/* Must come before this host memory is changed or freed. */
void wk_drop_mirrors_in(const void *on_host, size_t bytes);
void wk_drop_all_mirrors(void);

#endif
