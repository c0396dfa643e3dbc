/* One point, as a family's runner sees it: its settings, its row, and the ways it can end. */
#ifndef WM_POINT_H
#define WM_POINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WM_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Each family defines this. Returning makes the row `ok`. */
void wm_run_point(void);
/* A family may define these, for work that later points will share. They run before and after the device is
 * opened. */
__attribute__((weak)) void wm_prepare_host(void);
__attribute__((weak)) void wm_prepare_device(void);
/* Has the point's generated source fill `module`, a struct of its family's, with its kernels. The
 * source does so in `WM_EXPORT void wm_module(the_struct *)`. */
void wm_load_module(void *module);
void wm_load_module_at(const char *path, void *module);
/* Gives the point the whole of its time limit again, or none, for a point that works in steps. */
void wm_restart_watchdog(void);
void wm_stop_watchdog(void);

/* Settings are the point's axes. Asking for one that is missing is an error. */
bool wm_has(const char *name);
const char *wm_text(const char *name);
bool wm_is(const char *name, const char *value);
uint64_t wm_number(const char *name);
uint64_t wm_number_or(const char *name, uint64_t fallback);
/* All of them, each as name=value. */
char *const *wm_settings(size_t *count);

/* Sets a column of the row; with `?` before its name, only if it is not set yet. While the
 * column retry_with holds a setting, a failure stores no row, and the point runs again with that too. A row with
 * is_host_bound is taken again on a quiet host, if compiles ran beside it. */
void wm_report(const char *column, const char *format, ...) WM_PRINTF(2);

/* The point cannot run here. */
_Noreturn void wm_skip(const char *format, ...) WM_PRINTF(1);
/* The kernel's result is wrong. */
_Noreturn void wm_wrong(const char *format, ...) WM_PRINTF(1);
/* The same, where nothing can have been damaged, so that this process may go on to the next point. */
_Noreturn void wm_reject(const char *format, ...) WM_PRINTF(1);
/* The kernel will never finish. */
_Noreturn void wm_hang(const char *format, ...) WM_PRINTF(1);
/* Anything else went wrong. */
_Noreturn void wm_crash(const char *format, ...) WM_PRINTF(1);

/* The host is at fault, as with a full disk. The run stops, and the point gets no row. */
_Noreturn void wm_blame_host(const char *format, ...) WM_PRINTF(1);
enum { WM_HOST_FAULT = 74 }; /* the exit status */

/* Has a new process take the next point, as when this one holds what it cannot give back. */
void wm_end_process_after_point(void);

/* Calls release(resource) when the point ends, latest first. */
void wm_defer(void (*release)(void *), void *resource);
/* Zeroed host memory that lasts until the point ends. */
void *wm_host_alloc(size_t bytes);

/* For work that repeats within a point: wm_release_to(wm_mark()) frees what was made between. */
size_t wm_mark(void);
void wm_release_to(size_t mark);

/* Runs body() as the point that `words` (each name=value) describe, and reports how it ended.
 * Only `ok`, `skipped` and wm_reject return: after any other fault the process cannot be trusted. */
void wm_with_point(char **words, size_t count, void (*body)(void));

#endif
