/* Finds mangled names in a cubin. */
#ifndef WK_CUBIN_H
#define WK_CUBIN_H

/* The symbol whose address the device variable `pointer` starts with; NULL if there is none. The
 * image is one that the driver has accepted. */
const char *wk_symbol_behind(const void *image, const char *pointer);

#endif
