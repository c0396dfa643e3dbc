#include "runners/user_kernel/races/subject.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/cpu/arithmetic.h"
#include "runners/user_kernel/problem/call.h"
#include "runners/user_kernel/races/accesses.h"
#include "runners/user_kernel/races/bounds.h"
#include "runners/user_kernel/races/image.h"
#include "runners/user_kernel/races/pages.h"
#include "runners/user_kernel/races/sampling.h"
#include "templates/abi/runtime_calls.h"
#include "templates/user_kernel/module.h"

enum { SIGNAL_STACK_BYTES = 256 * 1024, IDLE_SECONDS = 60, TICKS = 4 };

static wk_module module;
static const wk_operands *operands;
static wk_call *call;
static wr_region *buffers[WK_MAX_OPERANDS];
static wk_set loaded_sets[WK_MAX_OPERANDS];

static wr_region *buffer_for(const wk_operand *operand)
{
    wr_region *buffer = wr_new_buffer(operand->bytes);
    if (!buffer)
        wm_skip("%s is too large for the checker", wk_name_of(operand).text);
    snprintf(buffer->name, sizeof buffer->name, "%s", wk_name_of(operand).text);
    buffer->item_bytes = operand->type.bytes;
    buffer->is_input = operand->role == WK_INPUT;
    buffer->starts_unwritten = operand->role == WK_OUTPUT;
    buffer->is_workspace =
        !buffer->is_input && (operand->role == WK_OUTPUT || wk_is_zeroed(operand));
    buffer->may_race |= operand->may_race;
    return buffer;
}

void wr_open_tables(void)
{
    wr_the_outcome = wr_lasting_pages(sizeof *wr_the_outcome);
    wr_the_suspects = wr_lasting_pages(sizeof *wr_the_suspects);
    wr_sites = wr_lasting_pages(sizeof *wr_sites);
    wr_open_sampling();
}

bool wr_buffers_fit(unsigned times)
{
    return operands->buffer_bytes / (size_t)sysconf(_SC_PAGESIZE) <=
           (size_t)sysconf(_SC_PHYS_PAGES) / times;
}

const wk_operands *wr_open_subject(void)
{
    wr_open_tables();
    wr_before_switch = wr_finish_access;
    wr_open_arena();
    wr_load_image(wm_text("module"), &module);
    wr_add_variables();
    operands = wk_operands_of("");
    if (!wr_buffers_fit(2))
        wm_skip("its buffers need more than half of this host's memory");
    call = wk_call_new(operands, false);
    for (unsigned i = 0; i < operands->count; i++) {
        loaded_sets[i] = WK_SET_COUNT;
        if (wk_is_buffer(&operands->list[i])) {
            buffers[i] = buffer_for(&operands->list[i]);
            wk_pass_buffer(call, i, buffers[i]->start);
        }
    }
    return operands;
}

/* Huge pages are quicker to fill, to fork and to free. The old ones may be shared with another process,
 * and would then be split and copied. */
static void renew_pages(const wr_region *input)
{
    madvise(input->start, input->bytes, MADV_DONTNEED);
    madvise(input->start, input->bytes, MADV_HUGEPAGE);
}

double wr_load_inputs(wk_set set)
{
    double before = wr_seconds();
    for (unsigned i = 0; i < operands->count; i++) {
        const wk_operand *operand = &operands->list[i];
        wk_variant variant = wk_variant_for(operand, (wk_variant){set, 0});
        if (operand->role == WK_SCALAR || variant.set == loaded_sets[i] ||
            (buffers[i] && buffers[i]->is_workspace))
            continue;
        loaded_sets[i] = variant.set;
        if (buffers[i] && buffers[i]->is_input)
            renew_pages(buffers[i]);
        wk_fill(operands, operand, variant,
                buffers[i] ? buffers[i]->start : module.constants[operand->place - 1]);
    }
    return wr_seconds() - before;
}

/* A first block that is still running at the last tick but one leaves the rest to the last block. */
static void on_limit(int signal_number)
{
    static volatile sig_atomic_t ticks;
    bool is_on_first = wr_the_outcome->checked_blocks == 0 && wr_the_outcome->blocks > 1 &&
                       wr_the_launch.started == 1 && !wr_the_plan.is_of_last_block &&
                       !wr_the_plan.is_replay;
    if (signal_number == SIGALRM || ++ticks >= (is_on_first ? TICKS - 1 : TICKS))
        _exit(0);
}

/* An index that was out of bounds may have damaged the thread's stack. */
static void on_fault(int signal_number)
{
    wr_settle_index();
    wr_give_up("it ended with signal %d on cpu", signal_number);
}

static void prepare_child(void)
{
    stack_t stack = {.ss_sp = wr_pages(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
    struct sigaction fault = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
    const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP};
    long microseconds = (long)(wr_the_plan.limit_seconds * 1e6 / TICKS) + 1;
    struct timeval tick = {microseconds / 1000000, microseconds % 1000000};
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigaction(faults[i], &fault, NULL);
    wm_allow_division_by_zero();
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_limit, .sa_flags = SA_RESTART}, NULL);
    signal(SIGALRM, on_limit);
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
    alarm(IDLE_SECONDS + (unsigned)(20 * wr_the_plan.limit_seconds));
}

static void launch_kernel(void)
{
    wm_grid_3d shape = {.shared_bytes = wm_number("shared"), .independent = !wm_has("cooperative")};
    for (size_t i = 0; i < 3; i++) {
        shape.blocks[i] = (unsigned)strtoul(wk_setting("grid.%c", "xyz"[i]), NULL, 10);
        shape.block_size[i] = (unsigned)strtoul(wk_setting("block.%c", "xyz"[i]), NULL, 10);
    }
    wm_cpu_run((void (*)(const void *))module.kernel, &shape, call->addresses);
}

static _Noreturn void run_child(void)
{
    prepare_child();
    if (!module.host)
        launch_kernel();
    else if (module.host(call->addresses, NULL) != 0)
        wr_give_up("on cpu, %s", module.failure);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    for (unsigned i = 0; wr_the_outcome->undefined_count && i < operands->result_count; i++)
        wr_the_outcome->result_hashes[i] =
            wr_hash_written(buffers[operands->results[i] - operands->list]);
    wr_the_outcome->is_finished = true;
    wr_stop();
}

pid_t wr_fork_quietly(void)
{
    fflush(stdout);
    pid_t parent = getpid(), child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return 0;
}

double wr_run_pass(wr_outcome *outcome)
{
    struct rusage used;
    int status;
    memset(wr_the_outcome, 0, sizeof *wr_the_outcome);
    pid_t child = wr_fork_quietly();
    if (child == 0)
        run_child();
    if (child < 0 || wait4(child, &status, 0, &used) < 0)
        wm_blame_host("the race checker cannot start a process: %s", strerror(errno));
    *outcome = *wr_the_outcome;
    if (status != 0)
        snprintf(outcome->obstacle, WR_TEXT, "it ended with %s %d on cpu",
                 WIFEXITED(status) ? "status" : "signal",
                 WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}
