/* Says where the lanes of a hung launch are, by template line if addr2line is at hand. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/cpu/lanes.h"

enum { MAX_PLACES = 8 };

typedef struct {
    char name[160];
    const char *doing;
    unsigned lanes;
} place;

static void name_site(char *name, size_t room, const void *site)
{
    Dl_info library;
    if (!site || !dladdr(site, &library)) {
        snprintf(name, room, "the kernel's start");
        return;
    }
    size_t offset = (size_t)((const char *)site - (const char *)library.dli_fbase) - 1;
    char command[96], line[1024];
    snprintf(name, room, "offset %#zx", offset);
    snprintf(command, sizeof command, "addr2line -i -e \"$WM_MODULE\" %zx 2>/dev/null", offset);
    setenv("WM_MODULE", library.dli_fname, 1);
    FILE *frames = popen(command, "r");
    while (frames && fgets(line, sizeof line, frames)) {
        const char *path = strstr(line, "templates/");
        if (path && !strstr(path, "templates/platform/")) {
            snprintf(name, room, "%.*s", (int)strcspn(path, " \n"), path);
            break;
        }
    }
    if (frames)
        pclose(frames);
}

static const char *doing(const wm_cpu_lane *lane)
{
    const wm_cpu_wave *wave = lane->wave;
    uint64_t bit = (uint64_t)1 << lane->place.lane;
    return wave->leaving & bit             ? "standing for their wave"
           : ~wm_wave_unmasked(wave) & bit ? "masked"
           : wave->at_barrier & bit        ? "in a barrier"
           : wave->collecting & bit        ? "in a wave operation"
                                           : "polling";
}

void wm_describe_lanes(char *text, size_t room, const wm_cpu_block *blocks, size_t count)
{
    place places[MAX_PLACES];
    const void *sites[MAX_PLACES];
    size_t used = 0;
    for (const wm_cpu_block *block = blocks; block < blocks + count; block++) {
        for (unsigned t = 0; t < block->launch->grid.block_size; t++) {
            const wm_cpu_lane *lane = &block->lanes[t];
            size_t i = 0;
            while (i < used && (sites[i] != lane->site || places[i].doing != doing(lane)))
                i++;
            if (!(lane->wave->alive >> lane->place.lane & 1) || i == MAX_PLACES)
                continue;
            if (i == used) {
                sites[used] = lane->site;
                places[used++] = (place){.doing = doing(lane)};
                name_site(places[i].name, sizeof places[i].name, lane->site);
            }
            places[i].lanes++;
        }
    }
    for (size_t i = 0, length = 0; i < used && length < room; i++)
        length += (size_t)snprintf(text + length, room - length, "%s%u %s at %s", i ? "; " : "",
                                   places[i].lanes, places[i].doing, places[i].name);
}
