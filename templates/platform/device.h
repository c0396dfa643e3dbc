/* The device vocabulary that every kernel is written in. The headers of this folder are the only
 * place where platforms differ; docs/architecture.md lists what each of them provides. */
#ifndef WM_DEVICE_H
#define WM_DEVICE_H

#include "templates/platform/native.h"
#include "templates/platform/wave.h"

#endif
