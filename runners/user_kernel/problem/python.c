#include "runners/user_kernel/problem/python.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/common/point.h"

enum { ALIGNMENT = 64, MAX_GLOBALS = 64 };

static const char *read_reply(wk_python *python)
{
    if (!fgets(python->reply, sizeof python->reply, python->replies)) {
        wk_python_stop(python);
        return "ended Python";
    }
    python->reply[strcspn(python->reply, "\n")] = '\0';
    return python->reply;
}

/* What the function prints goes to standard error, where it cannot be taken for a row. */
static void start(wk_python *python, const char *function)
{
    int ends[2];
    bool is_optional = python->is_optional;
    char channel[16], memory[16];
    const char *script = wk_setting("%s.script", function);
    python->memory_file = memfd_create("wavemill", 0);
    if (python->memory_file < 0 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        wm_blame_host("cannot start Python: %s", strerror(errno));
    snprintf(channel, sizeof channel, "%d", ends[1]);
    snprintf(memory, sizeof memory, "%d", python->memory_file);
    const char *words[MAX_GLOBALS + 8] = {
        wm_text("python"), "-B", wm_text("python_side"), channel, memory, script, function};
    for (unsigned i = 0; i < MAX_GLOBALS; i++)
        words[7 + i] = wk_setting("%s.global.%u", function, i + 1);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    int error = posix_spawnp(&python->process, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error && is_optional)
        _exit(0);
    if (error)
        wm_blame_host("cannot run `%s`, which %s needs: %s; PYTHON= names another", words[0],
                      script, strerror(error));
    close(ends[1]);
    python->requests = fdopen(ends[0], "w");
    python->replies = fdopen(dup(ends[0]), "r");
    const char *reply = read_reply(python);
    if (strcmp(reply, "ready") != 0 && is_optional)
        _exit(0);
    if (strcmp(reply, "ready") != 0)
        wm_blame_host("loading %s %s", script, reply);
}

void wk_python_begin(wk_python *python, const char *function, size_t bytes)
{
    if (!python->process)
        start(python, function);
    bytes += 2 * WK_MAX_OPERANDS * ALIGNMENT;
    if (bytes > python->room) {
        if (python->memory)
            munmap(python->memory, python->room);
        python->room = bytes;
        python->memory =
            mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, python->memory_file, 0);
        if (python->memory == MAP_FAILED || ftruncate(python->memory_file, (off_t)bytes) != 0)
            wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    }
    python->used = 0;
}

void *wk_python_array(wk_python *python, unsigned argument, const char *member,
                      const wk_operand *operand, size_t count)
{
    size_t offset = python->used;
    python->used += (count * operand->type.bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    const char *kind = operand->is_null             ? "null"
                       : operand->is_bool           ? "bool"
                       : operand->role == WK_SCALAR ? "scalar"
                                                    : "buffer";
    fprintf(python->requests, "%u%s%s %s %s %zu %zu\n", argument, member ? "." : "",
            member ? member : "", kind, operand->type.name, count, offset);
    return python->memory + offset;
}

const char *wk_python_call(wk_python *python, double seconds)
{
    fputs("call\n", python->requests);
    fflush(python->requests);
    struct pollfd waiting = {fileno(python->replies), POLLIN, 0};
    if (poll(&waiting, 1, seconds > 0 && seconds < 1e6 ? (int)(1000 * seconds) : -1) != 0)
        return read_reply(python);
    wk_python_stop(python);
    return NULL;
}

void wk_python_stop(wk_python *python)
{
    if (!python->process)
        return;
    kill(python->process, SIGKILL);
    waitpid(python->process, NULL, 0);
    fclose(python->requests);
    fclose(python->replies);
    close(python->memory_file);
    if (python->memory)
        munmap(python->memory, python->room);
    *python = (wk_python){0};
}
