#include "runners/queue/trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"

bool wm_reports(const char *answer)
{
    return strstr(wm_text("reports"), answer) != NULL;
}

unsigned wm_all_apis(const wm_queue_module *module)
{
    unsigned apis = 0;
    for (unsigned api = 0; api < WM_API_COUNT; api++)
        apis |= (unsigned)(module->steady[api] != NULL) << api;
    return apis;
}

size_t wm_first_ticket_count(void)
{
    size_t count = 1;
    for (const char *c = wm_text("first_tickets"); *c; c++)
        count += *c == ',';
    return count;
}

uint64_t wm_first_ticket(uint64_t index)
{
    const char *text = wm_text("first_tickets");
    for (index %= wm_first_ticket_count(); index > 0; index--)
        text = strchr(text, ',') + 1;
    return strtoull(text, NULL, 10);
}

const char *wm_result_name(unsigned result)
{
    static const char *const names[] = {"OK",     "EMPTY",     "FULL",     "BUSY",
                                        "CLOSED", "EXHAUSTED", "RESERVED", "NO_RECORD"};
    return result < sizeof names / sizeof *names ? names[result] : "an unknown result";
}

static void free_trial(void *resource)
{
    wm_trial *trial = resource;
    free(trial->history);
}

wm_trial *wm_trial_new(wm_trial_plan plan)
{
    wm_trial *trial = wm_host_alloc(sizeof *trial);
    wm_defer(free_trial, trial);
    *trial = (wm_trial){.plan = plan, .random = plan.seed, .next_serial = 1};
    trial->queue = wm_queue_new(plan.module, plan.threads, plan.first_ticket);
    trial->clock = wm_device_alloc(2 * sizeof *trial->clock);
    trial->payloads = wm_device_alloc(plan.payloads * sizeof *trial->payloads);
    trial->items =
        wm_trial_uses(trial, WM_API_BLOCK) ? (unsigned)wm_number_or("items_per_lane", 1) : 1;
    trial->wave_size = plan.schedule ? plan.schedule->wave_size : wm_device()->wave_size;
    trial->active_lanes = trial->wave_size;
    if (plan.schedule)
        plan.schedule->progress = trial->clock;
    return trial;
}

wm_trial *wm_trial_new_twin(const wm_trial *trial)
{
    wm_trial *twin = wm_trial_new(trial->plan);
    twin->clock = trial->clock;
    if (twin->plan.schedule)
        twin->plan.schedule->progress = trial->clock;
    return twin;
}

uint64_t wm_trial_below(wm_trial *trial, uint64_t limit)
{
    return wm_random_below(&trial->random, limit);
}

bool wm_trial_uses(const wm_trial *trial, wm_queue_api api)
{
    return api == WM_API_TRY || (trial->plan.apis >> api & 1);
}

/* A crew smaller than a block gets a block of its own size. */
static unsigned block_size_for(const wm_trial *trial, unsigned threads)
{
    return threads < trial->plan.block_size ? threads : trial->plan.block_size;
}

wm_script wm_script_new(wm_trial *trial, unsigned threads, unsigned steps)
{
    unsigned size = block_size_for(trial, threads);
    wm_script script = {NULL,         steps,    threads, ((threads - 1) / size + 1) * size,
                        trial->items, wm_mark()};
    script.ops = wm_host_alloc((size_t)steps * script.width * script.items * sizeof *script.ops);
    return script;
}

wm_operation *wm_script_call(wm_trial *trial, wm_script *script, unsigned step, unsigned thread,
                             wm_operation_kind kind, wm_queue_api api, unsigned count)
{
    wm_operation *ops = script->ops + ((size_t)step * script->width + thread) * script->items;
    bool active = thread % trial->plan.block_size % trial->wave_size < trial->active_lanes;
    for (unsigned i = 0; i < script->items; i++) {
        ops[i] = (wm_operation){.thread = thread, .kind = (uint8_t)kind, .api = (uint8_t)api};
        if (i < count && thread < script->threads && active) {
            ops[i].flags = WM_TRIAL_WANTED;
            ops[i].value = kind == WM_OP_ENQUEUE ? trial->next_serial++ * WM_TRIAL_VALUE_STEP : 0;
        }
    }
    return ops;
}

static void remember(wm_trial *trial, wm_operation op)
{
    if (trial->count == trial->room) {
        trial->room = trial->room ? 2 * trial->room : 4096;
        wm_operation *grown = reallocarray(trial->history, trial->room, sizeof op);
        if (!grown)
            wm_crash("the host is out of memory for a history of %zu operations", trial->room);
        trial->history = grown;
    }
    trial->history[trial->count++] = op;
    trial->results |= 1u << op.result;
    if (op.result == WM_OK)
        trial->held += op.kind == WM_OP_ENQUEUE ? 1 : (uint64_t)-1;
}

/* Results that are wrong whatever the other operations did. */
static void vet(const wm_trial *trial, const wm_operation *op)
{
    if (op->flags & WM_TRIAL_STALE)
        wm_trial_fail(trial,
                      "thread %" PRIu32 " dequeued %" PRIu64 " but did not see the payload "
                      "written before its enqueue",
                      op->thread, op->value);
    bool reported = op->result == WM_BUSY       ? wm_reports("BUSY")
                    : op->kind == WM_OP_ENQUEUE ? op->result == WM_FULL && wm_reports("FULL")
                                                : op->result == WM_EMPTY && wm_reports("EMPTY");
    bool possible =
        op->result == WM_OK || op->result == WM_CLOSED || (op->api != WM_API_WAIT && reported);
    if (op->result <= WM_NO_RECORD && trial->plan.provoked >> op->result & 1)
        return;
    if (op->result == WM_EXHAUSTED && trial->plan.may_exhaust)
        return;
    if (op->result == WM_EXHAUSTED)
        wm_trial_fail(trial, "the queue ran out of memory");
    if (!possible)
        wm_trial_fail(trial,
                      "%s by thread %" PRIu32
                      " answered %s, which this call or the backend's `reports` does not allow",
                      op->kind == WM_OP_ENQUEUE ? "an enqueue" : "a dequeue", op->thread,
                      wm_result_name(op->result));
}

/* The timed modes hold an unbounded queue's producers back by its length, which may only be high. */
static void vet_length(const wm_trial *trial)
{
    uint64_t length; /* plus one */
    wm_download(&length, trial->clock + 1, sizeof length);
    if (length && (int64_t)length <= (int64_t)trial->held && !trial->plan.may_exhaust)
        wm_trial_fail(trial, "wq_length() is %" PRIu64 " with %" PRIu64 " values in the queue",
                      length - 1, trial->held);
}

static void launch(wm_trial *trial, const wm_script *script, const wm_queue_trial_args *args)
{
    wm_schedule *schedule = trial->plan.schedule;
    unsigned size = block_size_for(trial, script->threads);
    wm_use_schedule(schedule);
    wm_launch(trial->plan.module->trial, (wm_grid){script->width / size, size, 0, false}, args);
    wm_use_schedule(NULL);
    if (schedule && schedule->hung) {
        wm_queue_state state = wm_queue_inspect(&trial->queue);
        wm_trial_fail(trial, "a hang, with Head %" PRIu64 " and Tail %" PRIu64 "; lanes: %s",
                      state.head, state.tail, schedule->waiting);
    }
}

size_t wm_script_run(wm_trial *trial, wm_script *script)
{
    size_t total = (size_t)script->steps * script->width * script->items;
    size_t bytes = total * sizeof *script->ops, first = trial->count;
    wm_queue_trial_args args = {.queue = trial->queue.memory, .script = wm_device_alloc(bytes)};
    wm_trial *odd = trial->twin ? trial->twin : trial;
    size_t odd_first = odd->count;
    args.odd_queue = odd->queue.memory;
    args.steps = script->steps;
    args.items = script->items;
    args.stamps = !trial->plan.unstamped;
    args.clock = trial->clock;
    args.payloads = trial->payloads;
    args.payload_count = trial->plan.payloads;
    wm_upload(args.script, script->ops, bytes);
    launch(trial, script, &args);
    wm_download(script->ops, args.script, bytes);
    for (wm_operation *op = script->ops; op < script->ops + total; op++) {
        if (!args.stamps || (trial->plan.schedule && trial->plan.schedule->loose_calls))
            op->call = op->end = first;
        if (op->flags & WM_TRIAL_DONE)
            remember(op->thread % 2 ? odd : trial, *op);
    }
    wm_release_to(script->mark);
    for (size_t i = first; i < trial->count; i++)
        vet(trial, &trial->history[i]);
    for (size_t i = odd_first; trial->twin && i < odd->count; i++)
        vet(odd, &odd->history[i]);
    if (script->width == 1)
        vet_length(trial);
    return first;
}

void wm_trial_fail(const wm_trial *trial, const char *format, ...)
{
    char cause[1400], path[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    mkdir("results", 0777);
    mkdir("results/histories", 0777);
    snprintf(path, sizeof path, "results/histories/%s-%lld-%ld.jsonl", wm_text("backend"),
             (long long)time(NULL), (long)getpid());
    bool kept = wm_write_history(path, trial->history, trial->count);
    wm_report("verdict", "violation");
    wm_report("history", "%s", kept ? path : "");
    wm_wrong("%s%s", trial->plan.label ? trial->plan.label : "", cause);
}

void wm_trial_judge(const wm_trial *trial, bool values_only)
{
    uint64_t capacity = wm_has("unbounded") ? 0 : trial->queue.capacity;
    wm_verdict verdict = wm_check_history(trial->history, trial->count, capacity);
    values_only |= wm_has("any_order");
    if (verdict.finding == WM_LINEARIZABLE || (values_only && verdict.finding > WM_REPEATED))
        return;
    char *proof = NULL;
    size_t length;
    FILE *text = open_memstream(&proof, &length);
    if (text) {
        wm_print_witnesses(text, &verdict, trial->history, NULL);
        fclose(text);
        wm_report("proof", "%s", proof);
    }
    wm_trial_fail(trial, "%s", verdict.summary);
}
