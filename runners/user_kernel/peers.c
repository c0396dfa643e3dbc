/* A result is a file PROBLEM-NAME-SET.bin for each set. That of the noise is written last. */
#include "runners/user_kernel/peers.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runners/common/clock.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/agreement.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/problem/kept.h"

enum { MAX_RESULTS = 8, KEY_DIGITS = 16, NAME_LENGTH = 2 * KEY_DIGITS + 1 };

typedef struct {
    wk_expectations expected; /* its key is its name */
    double used_at;
    bool is_tried; /* by this point */
} result;

static result results[MAX_RESULTS];

static wk_path path_of(const char *name, wk_set set)
{
    wk_path path;
    snprintf(path.text, sizeof path.text, "%s/%.40s-%d.bin", wm_text("kept_results"), name,
             (int)set);
    return path;
}

static result *slot_of(const char *name)
{
    for (result *slot = results; slot < results + MAX_RESULTS; slot++)
        if (strcmp(slot->expected.key, name) == 0)
            return slot;
    return NULL;
}

static void load(result *slot, const char *name, const wk_operands *operands)
{
    bool is_whole = true;
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        if (wk_set_applies(operands, set)) {
            wk_expect(&slot->expected, set, operands, wk_outputs_read(path_of(name, set).text));
            is_whole &= slot->expected.sets[set].outputs != NULL;
        }
    }
    snprintf(slot->expected.key, sizeof slot->expected.key, "%s", name);
    slot->is_tried = false;
    if (!is_whole)
        wk_forget_expectations(&slot->expected);
}

/* Brings `results` into line with the folder. */
static void look(const wk_operands *operands)
{
    const char *problem = wm_text("peers");
    struct stat status;
    for (result *slot = results; slot < results + MAX_RESULTS; slot++)
        if (strncmp(slot->expected.key, problem, KEY_DIGITS) != 0 ||
            stat(path_of(slot->expected.key, WK_NOISE).text, &status) != 0)
            wk_forget_expectations(&slot->expected);
    DIR *folder = opendir(wm_text("kept_results"));
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char name[NAME_LENGTH + 1];
        snprintf(name, sizeof name, "%.*s", NAME_LENGTH, entry->d_name);
        if (strncmp(name, problem, KEY_DIGITS) != 0 ||
            strcmp(entry->d_name + strlen(name), "-0.bin") != 0)
            continue;
        if (!slot_of(name) && slot_of(""))
            load(slot_of(""), name, operands);
        if (slot_of(name) && stat(path_of(name, WK_NOISE).text, &status) == 0)
            slot_of(name)->used_at =
                (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
    }
    if (folder)
        closedir(folder);
}

/* `noise` may be NULL, if the operation's results on that are no longer at hand. */
static result *agreeing_result(wk_operation *operation, wk_found *noise)
{
    result *left[MAX_RESULTS];
    size_t count = 0;
    look(operation->operands);
    for (result *slot = results; slot < results + MAX_RESULTS; slot++) {
        if (slot->expected.key[0] && !slot->is_tried)
            left[count++] = slot;
        slot->is_tried = true;
    }
    for (wk_set set = 0; set < WK_SET_COUNT && count > 0; set++) {
        if (!wk_set_applies(operation->operands, set))
            continue;
        wk_note_step(NULL, set);
        wk_found found =
            set == WK_NOISE && noise ? *noise : wk_try(operation, (wk_variant){set, 0});
        for (size_t i = count; i-- > 0;) {
            wk_difference difference;
            if (!wk_agrees(operation, &left[i]->expected, set, &found, &difference)) {
                wm_report("wk_difference", "%s", difference.text);
                left[i] = left[--count];
            }
        }
    }
    return count > 0 ? left[0] : NULL;
}

/* Makes room by deleting the result that a point last agreed with longest ago. */
static result *free_slot(void)
{
    result *oldest = results;
    if (slot_of(""))
        return slot_of("");
    for (result *slot = results; slot < results + MAX_RESULTS; slot++)
        oldest = slot->used_at < oldest->used_at ? slot : oldest;
    for (wk_set set = 0; set < WK_SET_COUNT; set++)
        remove(path_of(oldest->expected.key, set).text);
    wk_forget_expectations(&oldest->expected);
    return oldest;
}

/* It keeps nothing until it has run on every set. */
static result *new_result(wk_operation *operation)
{
    const wk_operands *operands = operation->operands;
    wk_outputs *found[WK_SET_COUNT] = {0};
    char name[NAME_LENGTH + 1];
    snprintf(name, sizeof name, "%.16s-%016llx", wm_text("peers"),
             (unsigned long long)wm_noise(wm_host_ns() ^ (uint64_t)getpid() << 40));
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        if (wk_set_applies(operands, set)) {
            wk_note_step(NULL, set);
            found[set] = wk_fetch_to_keep(wk_try(operation, (wk_variant){set, 0}));
        }
    }
    result *slot = free_slot();
    for (wk_set set = WK_SET_COUNT; set-- > 0;) {
        wk_path path = path_of(name, set);
        if (found[set] && !wk_write_file(path.text, found[set], found[set]->bytes)) {
            int cause = errno;
            while (++set < WK_SET_COUNT)
                remove(path_of(name, set).text);
            wm_blame_host("cannot write %s: %s", path.text, strerror(cause));
        }
        wk_expect(&slot->expected, set, operands, found[set]);
    }
    snprintf(slot->expected.key, sizeof slot->expected.key, "%s", name);
    return slot;
}

/* On NFS only a file that is open for writing can be locked against other hosts. */
static int take_lock(void)
{
    wk_path path;
    snprintf(path.text, sizeof path.text, "%s/.lock", wm_text("kept_results"));
    mkdir(wm_text("kept_results"), 0777);
    int lock = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    wm_stop_watchdog();
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        wm_blame_host("cannot lock %s: %s", path.text, strerror(errno));
    return lock;
}

wk_expectations *wk_only_peer(const wk_operands *operands)
{
    result *only = NULL;
    look(operands);
    for (result *slot = results; slot < results + MAX_RESULTS; slot++) {
        if (slot->expected.key[0] && only)
            return NULL;
        only = slot->expected.key[0] ? slot : only;
    }
    return only ? &only->expected : NULL;
}

wk_expectations *wk_join_peers(wk_operation *operation, wk_found *found)
{
    for (result *slot = results; slot < results + MAX_RESULTS; slot++)
        slot->is_tried = false;
    result *joined = agreeing_result(operation, found);
    if (!joined) {
        /* Keeps two devices from each adding a result, where one would have agreed with the other. */
        int lock = take_lock();
        joined = agreeing_result(operation, NULL);
        joined = joined ? joined : new_result(operation);
        close(lock);
    }
    utimensat(AT_FDCWD, path_of(joined->expected.key, WK_NOISE).text, NULL, 0);
    wm_report("output", "%s", joined->expected.key);
    return &joined->expected;
}
