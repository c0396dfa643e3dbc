/* What the buffers hold before a launch. Points share that, so it outlives the point. */
#ifndef WK_CONTENTS_H
#define WK_CONTENTS_H

#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/problem/outputs.h"

/* That of the noise lasts until a point of another problem asks; any other, until the next call. */
const char *wk_content(const wk_operands *operands, const wk_operand *operand, wk_variant variant);
/* Its mirror; NULL if it has none. */
const char *wk_content_on_device(const wk_operands *operands, const wk_operand *operand,
                                 wk_variant variant);
/* Queues the filling of a device buffer with it. */
void wk_put_content(char *buffer, const wk_operands *operands, const wk_operand *operand,
                    wk_variant variant);

/* Room that the device can copy to quickly. Each lasts until the next call of its function. */
char *wk_room(size_t bytes);
wk_outputs *wk_room_for_found(const wk_operands *operands);

#endif
