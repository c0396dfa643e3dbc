/* YAJL hands numbers over as text, which keeps all 64 bits of a value. */
#include "runners/lincheck/read.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <yajl/yajl_parse.h>

#include "runners/common/point.h"

#define MAX_FILE_BYTES ((uint64_t)2 << 30)
enum { MAX_LINE_BYTES = 1 << 20 };

static const char FORMAT[] = "expected one object a line, such as "
                             "{\"proc\":0,\"op\":0,\"arg\":7,\"ret\":1,\"call\":1,\"end\":4}";

typedef enum { PROC, OP, ARG, RET, CALL, END, FIELDS } field;
static const char field_names[FIELDS][8] = {"proc", "op", "arg", "ret", "call", "end"};

typedef struct {
    const char *name;
    uint32_t line, open_line;         /* the second is where an unfinished object began, or 0 */
    unsigned depth, objects, present; /* on this line; `present` is a set of fields */
    field key;                        /* FIELDS under a key that is not ours */
    uint64_t values[FIELDS];
    wm_history_file history;
    size_t room;
} reader;

WM_PRINTF(2) static _Noreturn void refuse(const reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, r->line ? "%s:%u: " : "%s: ", r->name, r->line);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(2);
}

/* Whether the value that is being read belongs to one of our fields. */
static bool is_ours(const reader *r)
{
    if (r->depth == 0)
        refuse(r, "this is JSON, but in another format; %s", FORMAT);
    return r->depth == 1 && r->key != FIELDS && !r->open_line;
}

/* Whether that many digits make a number below 2^64. */
static bool fits(const char *digits, size_t length)
{
    return length < 20 || (length == 20 && memcmp(digits, "18446744073709551615", 20) <= 0);
}

static int on_number(void *context, const char *text, size_t length)
{
    reader *r = context;
    if (!is_ours(r))
        return 1;
    uint64_t value = 0;
    bool whole = fits(text, length);
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned)(text[i] - '0');
        whole &= digit <= 9;
        value = value * 10 + digit;
    }
    if (!whole)
        refuse(r, "\"%s\" must be a whole number from 0 to 2^64 - 1, not %.*s", field_names[r->key],
               length < 40 ? (int)length : 40, text);
    if (r->present >> r->key & 1)
        refuse(r, "\"%s\" appears twice", field_names[r->key]);
    r->present |= 1u << r->key;
    r->values[r->key] = value;
    return 1;
}

static int on_other(void *context)
{
    reader *r = context;
    if (is_ours(r))
        refuse(r, "\"%s\" must be a number, without quotes; %s", field_names[r->key], FORMAT);
    return 1;
}

/* A null field counts as absent. */
static int on_null(void *context)
{
    is_ours(context);
    return 1;
}

static int on_boolean(void *context, int value)
{
    (void)value;
    return on_other(context);
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    (void)text;
    (void)length;
    return on_other(context);
}

static int on_array(void *context)
{
    on_other(context);
    ((reader *)context)->depth++;
    return 1;
}

static int on_object(void *context)
{
    reader *r = context;
    if (r->depth > 0)
        return on_array(r);
    if (r->objects++ > 0)
        refuse(r, "this line holds more than one operation");
    r->depth = 1;
    return 1;
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    reader *r = context;
    char name[sizeof *field_names] = {0};
    if (r->depth != 1)
        return 1;
    for (size_t i = 0; i < length && length < sizeof name; i++)
        name[i] = (char)text[i];
    for (r->key = 0; r->key < FIELDS && memcmp(name, field_names[r->key], sizeof name) != 0;)
        r->key++;
    return 1;
}

static int on_close(void *context)
{
    ((reader *)context)->depth--;
    return 1;
}

/* A call that never returned has no result, whatever its "ret" holds. */
static wm_operation pending_operation(const reader *r)
{
    const uint64_t *v = r->values;
    if (v[CALL] > WM_LAST_TIME)
        refuse(r, "\"call\" must be less than 2^64 - 1");
    if (v[OP] == WM_OP_ENQUEUE && v[ARG] == 0)
        refuse(r, "the value 0 may be stored, but its dequeue could not be told from EMPTY");
    return (wm_operation){.value = v[OP] == WM_OP_ENQUEUE ? v[ARG] : 0,
                          .call = v[CALL],
                          .end = WM_NEVER,
                          .thread = (uint32_t)v[PROC],
                          .kind = (uint8_t)v[OP],
                          .result = WM_OK};
}

static wm_operation operation_of_line(const reader *r)
{
    const uint64_t *v = r->values;
    static const field needed[] = {OP, RET, CALL, ARG};
    bool returned = r->present >> END & 1;
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (!(r->present >> needed[i] & 1) && !(needed[i] == ARG && v[OP] != 0) &&
            !(needed[i] == RET && !returned))
            refuse(r, "\"%s\" is missing; %s", field_names[needed[i]], FORMAT);
    if (v[OP] > 1)
        refuse(r, "\"op\" must be 0 (enqueue) or 1 (dequeue)");
    if (!returned)
        return pending_operation(r);
    if (v[END] < v[CALL])
        refuse(r, "\"end\" is earlier than \"call\"; leave it out if the call never returned");
    if (v[END] > WM_LAST_TIME)
        refuse(r, "\"end\" must be less than 2^64 - 1");
    wm_operation op = {v[RET], v[CALL], v[END], (uint32_t)v[PROC], (uint8_t)v[OP], 0, 0, 0};
    if (op.kind == WM_OP_DEQUEUE) {
        op.result = v[RET] ? WM_OK : WM_EMPTY;
        return op;
    }
    if (v[RET] > 1)
        refuse(r, "an enqueue's \"ret\" must be 1 (stored) or 0 (refused)");
    if (v[RET] && v[ARG] == 0)
        refuse(r, "the value 0 is stored, but its dequeue could not be told from EMPTY");
    op.value = v[ARG];
    op.result = v[RET] ? WM_OK : WM_FULL;
    return op;
}

static void keep(reader *r, wm_operation op)
{
    wm_history_file *history = &r->history;
    if (history->count == r->room) {
        r->room = r->room ? 2 * r->room : 4096;
        history->ops = reallocarray(history->ops, r->room, sizeof *history->ops);
        history->lines = reallocarray(history->lines, r->room, sizeof *history->lines);
        if (!history->ops || !history->lines)
            refuse(r, "out of memory");
    }
    history->lines[history->count] = r->line;
    history->pending += op.end == WM_NEVER;
    history->ops[history->count++] = op;
}

static _Noreturn void refuse_as_cut_short(reader *r)
{
    r->line = r->open_line;
    refuse(r, "the operation is cut short; each must be whole on one line");
}

/* An object that its line leaves open is an error. What follows tells which. */
static void read_rest_of_object(reader *r, yajl_handle parser, const unsigned char *text,
                                size_t length)
{
    bool is_json = yajl_parse(parser, text, length) == yajl_status_ok;
    if (r->depth == 0) {
        r->line = r->open_line;
        refuse(r,
               "this JSON spans several lines, so it is in another format (`jq -c` joins them); %s",
               FORMAT);
    }
    if (!is_json)
        refuse_as_cut_short(r);
}

/* `text` ends with its line break, so that no number is left unfinished. */
static void read_line(reader *r, yajl_handle parser, const unsigned char *text, size_t length)
{
    r->line++;
    if (r->open_line) {
        read_rest_of_object(r, parser, text, length);
        return;
    }
    r->objects = r->present = 0;
    r->values[PROC] = 0;
    /* A byte order mark also starts later lines, in files that were joined. */
    size_t skip = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (memchr(text, 0, length))
        refuse(r, "this is not plain text (UTF-16, perhaps); save it as UTF-8");
    if (yajl_parse(parser, text + skip, length - skip) != yajl_status_ok) {
        const char *error = (const char *)yajl_get_error(parser, 0, NULL, 0);
        refuse(r, "this is not JSON (%.*s); %s", (int)strcspn(error, ".\n"), error, FORMAT);
    }
    if (r->depth > 0)
        r->open_line = r->line;
    else if (r->objects)
        keep(r, operation_of_line(r));
}

static void read_lines(reader *r, FILE *file, yajl_handle parser)
{
    static unsigned char buffer[MAX_LINE_BYTES + 1];
    size_t held = 0, got;
    uint64_t total = 0;
    while ((got = fread(buffer + held, 1, MAX_LINE_BYTES - held, file)) > 0) {
        if ((total += got) > MAX_FILE_BYTES)
            refuse(r, "the history is past the limit of 2 GiB");
        unsigned char *start = buffer, *end = buffer + held + got, *line_end;
        while ((line_end = memchr(start, '\n', (size_t)(end - start)))) {
            read_line(r, parser, start, (size_t)(line_end + 1 - start));
            start = line_end + 1;
        }
        held = (size_t)(end - start);
        if (held == MAX_LINE_BYTES) {
            r->line++;
            refuse(r, "the line is past the limit of 1 MiB; %s", FORMAT);
        }
        memmove(buffer, start, held);
    }
    if (ferror(file))
        refuse(r, "%s", strerror(errno));
    buffer[held] = '\n';
    read_line(r, parser, buffer, held + 1);
    if (r->open_line)
        refuse_as_cut_short(r);
}

wm_history_file wm_read_history(FILE *file, const char *name)
{
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    reader r = {.name = name};
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        refuse(&r, "%s", strerror(errno));
    if ((uint64_t)status.st_size > MAX_FILE_BYTES)
        refuse(&r, "the history is past the limit of 2 GiB");
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &r);
    yajl_config(parser, yajl_allow_multiple_values, 1);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    read_lines(&r, file, parser);
    yajl_free(parser);
    r.line = 0;
    if (r.history.count == 0)
        refuse(&r, "the history is empty");
    /* Such a history would pass whatever it holds; more likely the key has another name. */
    if (r.history.pending == r.history.count)
        refuse(&r, "\"end\" is missing from every line; %s", FORMAT);
    return r.history;
}
