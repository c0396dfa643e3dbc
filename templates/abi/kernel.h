/* How a generated source hands a kernel to its runner. */
#ifndef WM_KERNEL_H
#define WM_KERNEL_H

/* Made by WM_ENTRY_OF(), and only ever passed to wm_launch(). */
typedef void (*wm_kernel)(void);

#endif
