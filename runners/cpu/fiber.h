/* Stacks and switches between them. A fiber stays on the thread that started it. */
#ifndef WM_FIBER_H
#define WM_FIBER_H

#include <stdbool.h>
#include <stddef.h>

/* swapcontext() makes a system call on every switch, so x86-64 has a switch of its own. */
#if !defined(__x86_64__) && !defined(WM_PORTABLE_FIBERS)
#define WM_PORTABLE_FIBERS
#endif
#ifdef WM_PORTABLE_FIBERS
#include <ucontext.h>
#endif

typedef struct {
#ifdef WM_PORTABLE_FIBERS
    ucontext_t context;
#else
    void *stack_pointer;
#endif
    const void *stack;
    size_t stack_bytes;
} wm_fiber;

enum { WM_STACK_BYTES = 128 * 1024 };

/* Address space for stacks; only the pages that are used take memory. */
typedef struct {
    char *memory;
    size_t count;
} wm_stacks;

/* Makes room for at least `count` stacks, none of which may be in use. */
void wm_stacks_reserve(wm_stacks *stacks, size_t count);

/* Readies `fiber` to run entry() on stack number `index`. entry() first calls wm_fiber_began(), and
 * leaves by a last wm_fiber_switch(). */
void wm_fiber_prepare(wm_fiber *fiber, char *stacks, size_t index, void (*entry)(void));
void wm_fiber_began(wm_fiber *resumer);
void wm_fiber_switch(wm_fiber *from, wm_fiber *to, bool last);

#endif
