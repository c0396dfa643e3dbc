#include "runners/user_kernel/reference/compiled.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/common/clock.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/problem/call.h"

enum { ALIGNMENT = 64, CANARY = 0x5C, POLL_US = 300, HAS_ENDED_WELL = 40 };
static const size_t FENCE_BYTES = (size_t)1 << 30;

/* An index that is computed from unusual inputs may be far off, so much of the address space around
 * the buffer is closed. Only `slack` bytes after it are open, and those are watched. */
static char *fenced_buffer(size_t bytes, size_t *slack)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), open = (bytes + page - 1) / page * page;
    size_t fence = FENCE_BYTES;
    char *start = MAP_FAILED;
    while (start == MAP_FAILED && (fence /= 4) >= page)
        start = mmap(NULL, open + 2 * fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mprotect(start + fence, open, PROT_READ | PROT_WRITE) != 0)
        wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    madvise(start + fence, open, MADV_HUGEPAGE);
    *slack = (ALIGNMENT - bytes % ALIGNMENT) % ALIGNMENT;
    return (char *)memset(start + fence + open - *slack, CANARY, *slack) - bytes;
}

static bool has_integer_result(const wk_operands *operands)
{
    bool found = false;
    for (unsigned i = 0; i < operands->result_count; i++)
        found |= !operands->results[i]->type.is_float;
    return found;
}

static void run_here(const wk_tasks *all, const wk_task *task, void (*reference)(void **))
{
    const wk_operands *operands = all->operands;
    wk_call *call = wk_call_new(operands, true);
    void *contents[WK_MAX_OPERANDS] = {0};
    size_t slack[WK_MAX_OPERANDS] = {0};
    bool is_unusual = task->variant.set != WK_NOISE || task->variant.round > 0;
    for (unsigned i = 0; i < operands->count; i++) {
        size_t bytes = operands->list[i].bytes;
        if (operands->list[i].role == WK_SCALAR)
            continue;
        contents[i] = is_unusual ? fenced_buffer(bytes, &slack[i]) : wk_new_pages(bytes);
        wk_fill_for_reference(all, task, i, contents[i]);
        wk_pass_buffer(call, i, contents[i]);
    }
    feclearexcept(FE_INVALID);
    reference(call->addresses);
    fflush(stdout);
    /* Where a float does not fit an integer, C leaves the result open, and a GPU's differs. */
    bool fails = is_unusual && fetestexcept(FE_INVALID) && has_integer_result(operands);
    for (unsigned i = 0; i < operands->count; i++)
        for (size_t at = 0; contents[i] && at < slack[i]; at++)
            fails |= ((char *)contents[i])[operands->list[i].bytes + at] != CANARY;
    if (fails)
        wk_keep_failure(all, task, "overflows");
    else
        wk_keep_results(all, task, contents);
}

static void start(const wk_tasks *all, wk_task *task, void (*reference)(void **))
{
    task->start_ns = wm_host_ns();
    task->process = fork();
    if (task->process < 0)
        wm_blame_host("cannot start the reference: %s", strerror(errno));
    if (task->process > 0)
        return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    run_here(all, task, reference);
    _exit(HAS_ENDED_WELL);
}

/* Returns whether it has ended. */
static bool settle(const wk_tasks *all, wk_task *task)
{
    int status;
    if (waitpid(task->process, &status, WNOHANG) == 0) {
        double seconds = (double)(wm_host_ns() - task->start_ns) / 1e9;
        double limit = seconds > 1 ? wk_seconds_for(all, task) : 0;
        if (limit == 0 || seconds < limit)
            return false;
        kill(task->process, SIGKILL);
        waitpid(task->process, NULL, 0);
        wk_keep_failure(all, task, WK_TOO_SLOW);
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == WM_HOST_FAULT) {
        _exit(WM_HOST_FAULT);
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) {
        wm_blame_host("cannot write to %s: %s", wm_text("references"), strerror(EFBIG));
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        wm_blame_host("the reference was killed; is the host out of memory?");
    } else if (!WIFEXITED(status) || WEXITSTATUS(status) != HAS_ENDED_WELL) {
        wk_keep_failure(all, task, WIFEXITED(status) ? "ended its process" : "crashed");
    }
    task->process = 0;
    return true;
}

static size_t most_at_once(const wk_operands *operands)
{
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t fitting = memory / 8 / (operands->buffer_bytes + 1), cores = wm_host_cores();
    return fitting < 1 ? 1 : fitting < cores ? fitting : cores;
}

void wk_run_compiled(const wk_tasks *all)
{
    void *library = dlopen(wm_text("reference.library"), RTLD_NOW);
    void *symbol = library ? dlsym(library, "wk_call_reference") : NULL;
    if (!symbol)
        wm_blame_host("cannot load the reference: %s", dlerror());
    void (*reference)(void **);
    memcpy(&reference, &symbol, sizeof reference);
    size_t started = 0, running = 0, most = most_at_once(all->operands);
    while (started < all->count || running > 0) {
        for (; started < all->count && running < most; running++)
            start(all, &all->list[started++], reference);
        usleep(POLL_US);
        for (size_t i = 0; i < started; i++)
            running -= all->list[i].process && settle(all, &all->list[i]);
        if (access(wk_kept_path(all->code, (wk_variant){0}, "void").text, F_OK) == 0)
            return; /* with no result on the noise, the others are of no use */
    }
}
