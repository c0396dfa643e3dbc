#include "runners/user_kernel/problem.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/user_kernel/files.h"
#include "runners/user_kernel/loaded.h"

/* The results of a reference that takes longer than this are kept for later processes. */
enum { SLOW_REFERENCE_NS = 300 * 1000 * 1000 };

static wk_problem problem;
static char problem_key[64];

static char *allocate(size_t bytes)
{
    char *memory = wk_transfer_alloc(bytes ? bytes : 1);
    if (!memory)
        wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    return memory;
}

static void forget_problem(void)
{
    for (unsigned i = 0; i < problem.arguments.count; i++)
        if (problem.content[i])
            wk_transfer_free(problem.content[i]);
    if (problem.found) {
        wk_transfer_free(problem.found);
        wk_transfer_free(problem.scratch);
    }
    free(problem.expected);
    problem = (wk_problem){0};
}

static void blame_reference(int signal_number)
{
    static const char SLOW[] = "\n@reason=the reference did not finish in time; TIMEOUT= allows "
                               "more\n@status=timeout\n@end\n";
    static const char BROKEN[] = "\n@reason=the reference crashed\n@status=crashed\n@end\n";
    ssize_t written = signal_number == SIGALRM ? write(STDOUT_FILENO, SLOW, sizeof SLOW - 1)
                                               : write(STDOUT_FILENO, BROKEN, sizeof BROKEN - 1);
    _exit(written < 0 ? 2 : 1);
}

static void call_reference(void **contents)
{
    static const int SIGNALS[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    enum { COUNT = sizeof SIGNALS / sizeof *SIGNALS };
    struct sigaction blame = {.sa_handler = blame_reference}, before[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        sigaction(SIGNALS[i], &blame, &before[i]);
    wk_call_reference(contents);
    for (size_t i = 0; i < COUNT; i++)
        sigaction(SIGNALS[i], &before[i], NULL);
}

/* The reference gets copies, and poisoned outputs: what it leaves alone, the kernel must too. */
static void run_reference(void)
{
    const wk_arguments *all = &problem.arguments;
    char name[96];
    const char *runner_key = strrchr(program_invocation_name, '-');
    snprintf(name, sizeof name, "%s%s", problem_key, runner_key ? runner_key : "");
    size_t mark = wm_mark();
    const char *kept = wk_kept_outputs(wm_text("k.references"), name, all->checked_bytes);
    if (kept) {
        memcpy(problem.expected, kept, all->checked_bytes);
        wm_release_to(mark);
        return;
    }
    void *contents[WK_MAX_ARGUMENTS];
    for (unsigned i = 0; i < all->count; i++) {
        const wk_argument *argument = &all->list[i];
        contents[i] = argument->is_checked ? problem.expected + argument->offset
                                           : wm_host_alloc(argument->bytes);
        if (problem.content[i])
            memcpy(contents[i], problem.content[i], argument->bytes);
        else
            wk_fill(argument, contents[i]);
    }
    uint64_t start = wm_host_ns();
    call_reference(contents);
    if (wm_host_ns() - start > SLOW_REFERENCE_NS)
        wk_keep_outputs(wm_text("k.references"), name, problem.expected, all->checked_bytes);
    wm_release_to(mark);
}

static void make_expected(void)
{
    const wk_arguments *all = &problem.arguments;
    problem.expected = calloc(all->checked_bytes + 1, 1);
    if (!problem.expected)
        wm_crash("the host is out of memory (%zu bytes were asked for)", all->checked_bytes);
    if (wk_call_reference)
        run_reference();
    for (const wk_argument *argument = all->list; argument < all->list + all->count; argument++) {
        const char *file = wk_setting(argument, "expected");
        if (file)
            wk_read_items(argument, file, problem.expected + argument->offset);
    }
}

const wk_problem *wk_problem_of_point(const wk_arguments *arguments)
{
    if (wm_is("k.problem", problem_key))
        return &problem;
    forget_problem();
    snprintf(problem_key, sizeof problem_key, "%s", wm_text("k.problem"));
    problem.arguments = *arguments;
    size_t largest_input = 0;
    for (unsigned i = 0; i < arguments->count; i++) {
        const wk_argument *argument = &arguments->list[i];
        if (argument->role == WK_INPUT && argument->bytes > largest_input)
            largest_input = argument->bytes;
        if (argument->role != WK_OUTPUT) {
            problem.content[i] = allocate(argument->bytes);
            wk_fill(argument, problem.content[i]);
        }
    }
    problem.found = memset(allocate(arguments->checked_bytes), 0, arguments->checked_bytes);
    problem.scratch = allocate(largest_input);
    if (!wm_is("k.against", "peers"))
        make_expected();
    return &problem;
}
