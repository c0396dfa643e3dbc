#include "runners/common/ranges.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/device.h"

/* NVTX 3 is only headers, which come with CUDA. The libraries are loaded if they are installed. */
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define NVTX_PUSH nvtxRangePushA
#define NVTX_POP nvtxRangePop
#else
#define NVTX_PUSH NULL
#define NVTX_POP NULL
#endif

static int (*push)(const char *);
static int (*pop)(void);

static const struct {
    const char *file, *push, *pop;
    bool nvidia;
} libraries[] = {
    {"librocprofiler-sdk-roctx.so", "roctxRangePushA", "roctxRangePop", false},
    {"libroctx64.so", "roctxRangePushA", "roctxRangePop", false},
    {"libroctx64.so.4", "roctxRangePushA", "roctxRangePop", false},
    {"libnvToolsExt.so.1", "nvtxRangePushA", "nvtxRangePop", true},
};

static bool wanted(void)
{
    const char *text = getenv("RANGES");
    if (text && *text && strcmp(text, "0") != 0 && strcmp(text, "1") != 0)
        wm_crash("RANGES=%s is neither 0 nor 1", text);
    return text && *text == '1';
}

static void load(void)
{
    bool nvidia = strncmp(wm_device()->arch, "sm_", 3) == 0;
    if (nvidia && !push) {
        push = NVTX_PUSH;
        pop = NVTX_POP;
    }
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries && !(push && pop); i++) {
        if (libraries[i].nvidia != nvidia)
            continue;
        void *library = dlopen(libraries[i].file, RTLD_NOW);
        void *push_symbol = library ? dlsym(library, libraries[i].push) : NULL;
        void *pop_symbol = library ? dlsym(library, libraries[i].pop) : NULL;
        memcpy(&push, &push_symbol, sizeof push);
        memcpy(&pop, &pop_symbol, sizeof pop);
    }
    if (!(push && pop))
        wm_crash("RANGES=1 needs %s on the library path",
                 nvidia ? "libnvToolsExt.so.1" : "libroctx64.so");
}

void wm_range_begin(const char *format, ...)
{
    if (!wanted())
        return;
    char name[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    load();
    push(name);
}

void wm_range_end(void)
{
    if (!wanted())
        return;
    wm_device_wait();
    pop();
}
