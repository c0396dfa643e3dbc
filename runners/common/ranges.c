#include "runners/common/ranges.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/device.h"

/* NVTX 3 is only headers, which come with CUDA. The others are loaded if they are installed. */
#if !defined(__HIP_PLATFORM_AMD__) && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
static int (*push)(const char *) = nvtxRangePushA;
static int (*pop)(void) = nvtxRangePop;
#else
static int (*push)(const char *);
static int (*pop)(void);
#endif

static const struct {
    const char *file, *push, *pop;
} libraries[] = {
    {"librocprofiler-sdk-roctx.so", "roctxRangePushA", "roctxRangePop"},
    {"libroctx64.so", "roctxRangePushA", "roctxRangePop"},
    {"libroctx64.so.4", "roctxRangePushA", "roctxRangePop"},
    {"libnvToolsExt.so.1", "nvtxRangePushA", "nvtxRangePop"},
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
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries && !(push && pop); i++) {
        void *library = dlopen(libraries[i].file, RTLD_NOW);
        void *push_symbol = library ? dlsym(library, libraries[i].push) : NULL;
        void *pop_symbol = library ? dlsym(library, libraries[i].pop) : NULL;
        memcpy(&push, &push_symbol, sizeof push);
        memcpy(&pop, &pop_symbol, sizeof pop);
    }
    if (!(push && pop))
        wm_crash("RANGES=1 needs libroctx64.so or libnvToolsExt.so.1 on the library path");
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
