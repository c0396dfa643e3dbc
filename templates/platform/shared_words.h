/* Relaxed atomics on words of a block's shared memory, for protocols among its threads. Unlike
 * those of block_atomics.h, each is a place where the cpu platform may switch lanes. */
#ifndef WM_SHARED_WORDS_H
#define WM_SHARED_WORDS_H

#include "templates/platform/device.h"

/* Updates return the old value. wm_block_fence() acquires and releases within the block. */
/* clang-format off */
#ifdef WM_PLATFORM_CPU
WM_DEVICE uint32_t wm_local_load(uint32_t *word) { wm_cpu_access(); return *word; }
WM_DEVICE void wm_local_store(uint32_t *word, uint32_t value) { wm_cpu_access(); *word = value; }
WM_DEVICE uint32_t wm_local_add(uint32_t *word, uint32_t value) { wm_cpu_access(); return (*word += value) - value; }
WM_DEVICE uint32_t wm_local_or(uint32_t *word, uint32_t value) { uint32_t old = wm_local_load(word); *word |= value; return old; }
WM_DEVICE uint32_t wm_local_exchange(uint32_t *word, uint32_t value) { uint32_t old = wm_local_load(word); *word = value; return old; }
WM_DEVICE void wm_block_fence(void) { wm_cpu_block_fence(); }
#else
WM_DEVICE uint32_t wm_local_load(uint32_t *word) { return *(volatile uint32_t *)word; }
WM_DEVICE void wm_local_store(uint32_t *word, uint32_t value) { *(volatile uint32_t *)word = value; }
WM_DEVICE uint32_t wm_local_add(uint32_t *word, uint32_t value) { return atomicAdd(word, value); }
WM_DEVICE uint32_t wm_local_or(uint32_t *word, uint32_t value) { return atomicOr(word, value); }
WM_DEVICE uint32_t wm_local_exchange(uint32_t *word, uint32_t value) { return atomicExch(word, value); }
WM_DEVICE void wm_block_fence(void) { __threadfence_block(); }
#endif

/* A place in an array of shared memory, as 32 bits. On NVIDIA cards it is the address itself, which
 * spares a hot loop the reading of the array's address from a special register. */
#ifdef WM_PLATFORM_NVIDIA
WM_DEVICE uint32_t wm_local_place(char *array, uint32_t offset) { return (uint32_t)__cvta_generic_to_shared(array + offset); }
WM_DEVICE void *wm_local_at(char *, uint32_t place) { return __cvta_shared_to_generic(place); }
#else
WM_DEVICE uint32_t wm_local_place(char *array, uint32_t offset) { (void)array; return offset; }
WM_DEVICE void *wm_local_at(char *array, uint32_t place) { return array + place; }
#endif
/* clang-format on */

#endif
