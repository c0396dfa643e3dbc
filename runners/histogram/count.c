#include "runners/histogram/count.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "runners/common/point.h"
#include "runners/histogram/axis.h"
#include "runners/histogram/device_run.h"
#include "runners/histogram/sample_file.h"

typedef struct {
    wm_type type;
    char **words;
    uint32_t count;
} level_list;

static wh_number bound_of(wm_type type, const char *argument, const char *text)
{
    wh_number bound;
    const char *problem = wh_parse_bound(type, text, &bound);
    if (problem)
        wm_crash("%s: \"%.60s\" %s", argument, text, problem);
    return bound;
}

/* The sign of `to` - `from`. */
static int direction(wm_type type, wh_number from, wh_number to)
{
    wh_big distance = wh_distance(type, &from, &to);
    return distance.negative ? -1 : distance.length > 0;
}

static wh_job even_job(wm_type type)
{
    wh_number lower = bound_of(type, "LOWER", wm_text("lower"));
    wh_number upper = bound_of(type, "UPPER", wm_text("upper"));
    if (direction(type, lower, upper) <= 0)
        wm_crash("LOWER=%s must be less than UPPER=%s", wm_text("lower"), wm_text("upper"));
    uint32_t bins = (uint32_t)wm_number("bins");
    return (wh_job){.edges = wh_even_edges(type, bins, lower, upper),
                    .axis = wh_even_axis(type, bins, lower, upper)};
}

static void level_at(const void *context, uint32_t index, wh_number *level)
{
    const level_list *list = context;
    *level = bound_of(list->type, "LEVELS", list->words[index]);
}

static wh_job range_job(wm_type type)
{
    size_t size = strlen(wm_text("level_list")) + 1;
    char *text = memcpy(wm_host_alloc(size), wm_text("level_list"), size), *rest;
    level_list list = {type, wm_host_alloc(size * sizeof(char *)), 0};
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        list.words[list.count++] = word;
    wh_number first = {0}, previous = {0}, level;
    for (uint32_t i = 0; i < list.count; i++, previous = level) {
        level_at(&list, i, &level);
        if (i == 0)
            first = level;
        else if (direction(type, previous, level) < 0)
            wm_crash("LEVELS must be sorted, but level %" PRIu32 " (%s) is less than the one "
                     "before it (%s)",
                     i + 1, list.words[i], list.words[i - 1]);
    }
    if (direction(type, first, previous) == 0)
        wm_crash("LEVELS needs at least two different levels, such as LEVELS=\"0 1 10\"");
    return (wh_job){.edges = wh_range_edges(type, list.count - 1, level_at, &list),
                    .axis = wh_range_axis(type, list.count - 1, level_at, &list)};
}

/* The bins after the `counted` ones are empty. */
static void write_counts(const char *path, const uint32_t *counts, uint32_t counted, uint32_t bins)
{
    FILE *file = fopen(path, "w");
    for (uint32_t bin = 0; file && bin < bins; bin++)
        fprintf(file, "%" PRIu32 "\n", bin < counted ? counts[bin] : 0);
    if (!file || ferror(file) || fclose(file) != 0)
        wm_crash("cannot write %s: %s", path, strerror(errno));
}

void wh_count_file(void)
{
    wm_type type = wm_type_of_point();
    wh_job job = wm_has("level_list") ? range_job(type) : even_job(type);
    job.axis = job.axis ? job.axis : wh_axis_of_edges(type, &job.edges);
    wh_samples samples = wh_read_samples(type, 1);
    job.pixels = samples.count;
    wh_module module = {0};
    wm_load_module(&module);
    wh_run run = wh_run_new(module, &job, samples.count * type.bytes);
    wh_give_samples(&run, samples.items, 1);
    wh_launch(&run, 0);
    write_counts(wm_text("counts"), wh_fetch_counts(&run), job.axis->bins, job.edges.bins);
}
