/* The device vocabulary that every kernel is written in. The headers of this folder are the only
 * place where platforms differ; docs/architecture.md lists what each of them provides. */
#ifndef WM_DEVICE_H
#define WM_DEVICE_H

#include "templates/platform/native.h"
#include "templates/platform/wave.h"

/* Whether an acquire fence, which also completes the caller's loads, costs less than a release. */
#ifndef WM_HAS_QUICK_ACQUIRE
#define WM_HAS_QUICK_ACQUIRE 0
#endif

/* At the start of a call, puts other calls that have ended before the caller's later atomic accesses.
 * A card needs nothing for that, if each call waited for its updates; a formal model needs a fence. */
#ifdef WM_PLATFORM_CPU
#define wm_after_calls() wm_after_update()
#else
#define wm_after_calls() wm_fence(WM_STRICT_ORDER ? WM_SEQ_CST : WM_RELAXED)
#endif

/* A relaxed or releasing add that the caller does not wait for, as it would for an unused result on
 * NVIDIA cards. An acquire fence does not complete it. */
#ifndef WM_HAS_POST
#define wm_post_add64(word, value, order) ((void)wm_add64(word, value, order))
#endif

#endif
