#include "runners/user_kernel/oracle.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/user_kernel/problem/kept.h"

enum { WORD_ROOM = 48, ATTEMPTS = 3, SMALL_BYTES = 1 << 20 };
/* Large results of a compiled reference that is quicker than this are not left on disk. */
static const double QUICK_SECONDS = 0.5;

static bool is_noise(wk_variant variant)
{
    return variant.set == WK_NOISE && variant.round == 0;
}

void wk_note_step(const char *who, wk_set set)
{
    char inputs[WORD_ROOM] = "";
    if (set != WK_NOISE)
        snprintf(inputs, sizeof inputs, "%son the %s inputs", who ? ", " : "", wk_set_name(set));
    wm_report("wk_during", "%s%s", who ? who : "", inputs);
}

static bool has_expected_file(void)
{
    const wk_operands *operands = wk_operands_of("oracle.");
    bool found = false;
    for (unsigned i = 0; i < operands->result_count; i++)
        found |= operands->results[i]->expected.path != NULL;
    return found;
}

bool wk_has_oracle(void)
{
    return !wm_is("against", "peers") && (!wm_is("against", "baseline") || wm_has("oracle.module"));
}

bool wk_oracle_computes(void)
{
    return wk_has_oracle() && !has_expected_file();
}

static pid_t reference;

static void await_reference(void)
{
    int status;
    if (!reference)
        return;
    wm_stop_watchdog(); /* each run has a limit of its own */
    waitpid(reference, &status, 0);
    reference = 0;
    wm_restart_watchdog();
    if (WIFSIGNALED(status))
        wm_blame_host("%s ended with signal %d", wm_text("reference.program"), WTERMSIG(status));
    if (WEXITSTATUS(status) != 0)
        _exit(WEXITSTATUS(status)); /* it has ended the row */
}

void wk_oracle_begin(const wk_variant *variants, size_t count)
{
    if (!wm_is("against", "reference"))
        return;
    await_reference();
    size_t own, missing = 0;
    char *const *settings = wm_settings(&own);
    char **words = wm_host_alloc((own + 2 * count + 2) * sizeof *words), **next = words + 1 + own;
    words[0] = (char *)wm_text("reference.program");
    memcpy(words + 1, settings, own * sizeof *words);
    uint64_t code = wk_reference_code();
    for (const wk_variant *variant = variants; variant < variants + count; variant++) {
        if (wk_is_settled(code, *variant))
            continue;
        missing++;
        snprintf(*next++ = wm_host_alloc(WORD_ROOM), WORD_ROOM, "variant.%zu.set=%d", missing,
                 (int)variant->set);
        snprintf(*next++ = wm_host_alloc(WORD_ROOM), WORD_ROOM, "variant.%zu.round=%u", missing,
                 variant->round);
    }
    if (missing == 0)
        return;
    int error = posix_spawn(&reference, words[0], NULL, NULL, words, environ);
    if (error)
        wm_blame_host("cannot start %s: %s", words[0], strerror(error));
}

void wk_oracle_prepare(const wk_variant *variants, size_t count)
{
    wk_oracle_begin(variants, count);
    await_reference();
}

/* The note of the failure goes, so that RETRY=1 runs the reference again. */
static _Noreturn void blame_reference(FILE *note, const char *path)
{
    char reason[1024] = "";
    reason[fread(reason, 1, sizeof reason - 1, note)] = '\0';
    remove(path);
    if (strcmp(reason, WK_TOO_SLOW) == 0)
        wm_hang("the reference %s", reason);
    wm_crash("the reference %s", reason);
}

static wk_outputs *from_reference(wk_variant variant)
{
    uint64_t code = wk_reference_code();
    wk_path results = wk_kept_path(code, variant, "bin"),
            failure = wk_kept_path(code, variant, "void");
    /* The runner of another device may take a file away. */
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        wk_oracle_prepare(&variant, 1);
        wk_outputs *outputs = wk_outputs_read(results.text);
        if (outputs && outputs->seconds < QUICK_SECONDS && outputs->bytes > SMALL_BYTES &&
            wm_has("reference.library"))
            remove(results.text);
        if (outputs)
            return outputs;
        FILE *note = fopen(failure.text, "r");
        if (note && is_noise(variant))
            blame_reference(note, failure.text);
        if (note) {
            fclose(note);
            return NULL;
        }
    }
    if (variant.round > 0 && wm_has("reference.script"))
        return NULL; /* this host has no Python, and the rounds that were kept must do */
    wm_blame_host("cannot read %s", results.text);
}

static wk_operation *trusted;

static void forget_trusted(void *unused)
{
    (void)unused;
    trusted = NULL;
}

/* If it fails on unusual inputs, that ends this process. The next is told to leave those out. */
static wk_outputs *from_trusted(wk_variant variant)
{
    char left_out[2 * WORD_ROOM];
    snprintf(left_out, sizeof left_out, "fails.%s.%d.%u", wm_text("expectation"), (int)variant.set,
             variant.round);
    if (wm_has(left_out))
        return NULL;
    wk_note_step("in the point that it is checked against", variant.set);
    if (!trusted) {
        trusted = wk_operation_open("oracle.");
        wm_defer(forget_trusted, NULL);
    }
    if (!is_noise(variant))
        wm_report("retry_with", "%s=1", left_out);
    wk_outputs *outputs = wk_fetch_to_keep(wk_try(trusted, variant));
    wm_report("retry_with", "%s", "");
    wk_note_step(NULL, WK_NOISE);
    return outputs;
}

wk_outputs *wk_oracle_outputs(wk_variant variant)
{
    if (wm_has("oracle.module"))
        return from_trusted(variant);
    const wk_operands *operands = wk_operands_of("oracle.");
    wk_outputs *outputs =
        wm_is("against", "reference") ? from_reference(variant) : wk_outputs_new(operands);
    for (unsigned i = 0; outputs && i < operands->result_count; i++)
        if (operands->results[i]->expected.path)
            wk_read_stored(operands->results[i]->expected, wk_result_in(outputs, i),
                           operands->results[i]->bytes);
    return outputs;
}
