#include "runners/common/sensor.h"

#include <dlfcn.h>
#include <string.h>

bool wm_bind(const char *const *libraries, const wm_symbol *symbols, size_t count)
{
    void *library = NULL;
    for (; *libraries && !library; libraries++)
        library = dlopen(*libraries, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; library && i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return false;
        memcpy(symbols[i].pointer, &address, sizeof address);
    }
    return library != NULL;
}
