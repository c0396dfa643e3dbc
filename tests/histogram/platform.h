/* The library, a stream and memory for calls.c. */
#ifndef CALLS_PLATFORM_H
#define CALLS_PLATFORM_H

#include <stdlib.h>
#include <string.h>

static void *held[32];
static unsigned held_count;

#if defined(__CUDACC__) || defined(__HIP__)

/* The largest cases take several launches. */
enum { LARGE = 1500000 };
#define WH_LAUNCH_PIXELS 1000003

#include "wh.h"
/* The exported header has these under its own prefix. */
#define WT_BYTES WH_BYTES
#define WT_FLOAT WH_FLOAT
#define WT_BFLOAT WH_BFLOAT
#define wt_bits wh_bits
#define BITS_OF(number) wh_bits_of((wh_value)(number))
#define MUST(call) ((call) == WH_RUNTIME(Success) ? (void)0 : exit(3))

static wh_stream stream;

static void open_platform(void)
{
    MUST(WH_RUNTIME(StreamCreate)(&stream));
}

static void *upload(const void *from, size_t bytes)
{
    MUST(WH_RUNTIME(Malloc)(&held[held_count], bytes + !bytes));
    MUST(WH_RUNTIME(Memcpy)(held[held_count], from, bytes, WH_RUNTIME(MemcpyHostToDevice)));
    return held[held_count++];
}

static void download(void *to, const void *from, size_t bytes)
{
    MUST(WH_RUNTIME(Memcpy)(to, from, bytes, WH_RUNTIME(MemcpyDeviceToHost)));
}

static void release(void)
{
    while (held_count > 0)
        MUST(WH_RUNTIME(Free)(held[--held_count]));
}

/* A capture fails if the call allocates or waits. The graph then runs twice. */
static int call(const wh_request *request, bool in_graph)
{
    if (!in_graph)
        return wh_histogram(request, stream);
    WH_RUNTIME(Graph_t) graph;
    WH_RUNTIME(GraphExec_t) runnable;
    MUST(WH_RUNTIME(StreamBeginCapture)(stream, WH_RUNTIME(StreamCaptureModeGlobal)));
    int error = wh_histogram(request, stream);
    MUST(WH_RUNTIME(StreamEndCapture)(stream, &graph));
    MUST(WH_RUNTIME(GraphInstantiate)(&runnable, graph, NULL, NULL, 0));
    MUST(WH_RUNTIME(GraphLaunch)(runnable, stream));
    MUST(WH_RUNTIME(GraphLaunch)(runnable, stream));
    MUST(WH_RUNTIME(StreamSynchronize)(stream));
    MUST(WH_RUNTIME(GraphExecDestroy)(runnable));
    MUST(WH_RUNTIME(GraphDestroy)(graph));
    return error;
}

#else

enum { LARGE = 120000 };
#define WH_LAUNCH_PIXELS 80021

#include "python/native/native.h"
#include "templates/histogram/library/library.h"
#define BITS_OF(number) wt_bits_of((wt_value)(number))

static wm_stream stream;

static void open_platform(void)
{
    void *opened;
    int before;
    wp_cpu.enter(0, &opened, &before);
    stream = opened;
}

static void *upload(const void *from, size_t bytes)
{
    held[held_count] = malloc(bytes + !bytes);
    if (!held[held_count])
        exit(2);
    return memcpy(held[held_count++], from, bytes);
}

static void download(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

static void release(void)
{
    while (held_count > 0)
        free(held[--held_count]);
}

static int call(const wh_request *request, bool in_graph)
{
    (void)in_graph;
    return wh_histogram(request, stream);
}

#endif

#endif
