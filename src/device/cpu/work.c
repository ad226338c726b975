// work.c: the CPU backend's copies, fills, streams, events and graphs.
//
// Work runs as it is submitted, so streams and events have nothing to wait for. A capture puts the work in a list
// instead.
#include "device/cpu/cpu.h"

#include <time.h>

enum { PARALLEL_PIECE = 1 << 20 }; // the bytes of a copy or fill that one worker takes at a time

typedef enum { WORK_COPY, WORK_FILL, WORK_KERNEL } WorkKind;

typedef struct {
    WorkKind kind;
    char *to;
    const char *from;
    size_t bytes; // to write, or of a kernel's parameters
    uint64_t pattern;
    Grid grid;
} Work;

typedef VEC(Work) WorkList;

SUCCEEDS(open_stream, DeviceStream *stream)
IGNORES(close_stream, DeviceStream *stream)
SUCCEEDS(wait_for_event, DeviceStream *stream, DeviceEvent *event)
SUCCEEDS(open_event, DeviceEvent *event)
IGNORES(close_event, DeviceEvent *event)
SUCCEEDS(end_capture, DeviceStream *stream, DeviceGraph *graph)
SUCCEEDS(open_replay, DeviceReplay *replay)
IGNORES(close_replay, DeviceReplay *replay)

// A fill's pattern is 8 bytes long, and pieces start at multiples of that.
static void write_piece(void *argument, int64_t first, int64_t last, int worker)
{
    const Work *work = argument;
    char *to = work->to + first;
    size_t bytes = (size_t)(last - first);
    (void)worker;
    if (work->kind == WORK_COPY) {
        memcpy(to, work->from + first, bytes);
        return;
    }
    size_t done = MIN_OF(bytes, sizeof work->pattern);
    memcpy(to, &work->pattern, done);
    for (size_t step; (step = MIN_OF(MIN_OF(done, 8192), bytes - done)); done += step)
        memcpy(to + done, to, step);
}

static bool perform(Device *device, Work *work)
{
    Runner *runner = &cpu_of(device)->runner;
    if (work->kind == WORK_KERNEL)
        return runner_run(runner, &work->grid) ||
               devices_fail(device->all, DEVICE_OUT_OF_MEMORY, "out of memory for the threads of a launch");
    pool_for(runner->pool, (int64_t)work->bytes, PARALLEL_PIECE, write_piece, work);
    return true;
}

static bool submit(DeviceStream *stream, Work work)
{
    if (!stream->capture)
        return perform(stream->device, &work);
    if (work.kind == WORK_KERNEL)
        work.grid.params = memcpy(mem_alloc(work.bytes + 1), work.grid.params, work.bytes);
    vec_push((WorkList *)stream->capture->handle, work);
    return true;
}

bool cpu_submit_kernel(DeviceStream *stream, const Grid *grid, size_t param_bytes)
{
    return submit(stream, (Work){.kind = WORK_KERNEL, .bytes = param_bytes, .grid = *grid});
}

static bool copy(DeviceStream *stream, void *to, const void *from, size_t bytes)
{
    return submit(stream, (Work){.kind = WORK_COPY, .to = to, .from = from, .bytes = bytes});
}

static bool fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count)
{
    for (int bits = 8 * size; bits < 64; bits *= 2)
        pattern = (pattern & ((UINT64_C(1) << bits) - 1)) | pattern << bits;
    return submit(stream, (Work){.kind = WORK_FILL, .to = to, .bytes = count * (size_t)size, .pattern = pattern});
}

static bool finish_stream(DeviceStream *stream, bool *is_done)
{
    (void)stream;
    if (is_done)
        *is_done = true;
    return true;
}

static bool finish_event(DeviceEvent *event, bool *is_done)
{
    return finish_stream(event->device->service, is_done);
}

static bool record_event(DeviceEvent *event, DeviceStream *stream)
{
    struct timespec now;
    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->seconds = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    return true;
}

static bool time_events(DeviceEvent *start, DeviceEvent *end, float *seconds)
{
    *seconds = (float)(end->seconds - start->seconds);
    return true;
}

static bool begin_capture(DeviceStream *stream, DeviceGraph *graph)
{
    (void)stream;
    graph->handle = mem_alloc(sizeof(WorkList));
    return true;
}

static void close_graph(DeviceGraph *graph)
{
    WorkList *list = graph->handle;
    vec_each(work, list)
        free((void *)work.grid.params);
    vec_free(list);
    free(list);
}

static bool update_replay(DeviceReplay *replay, DeviceGraph *graph)
{
    const WorkList *before = replay->graph->handle, *after = graph->handle;
    bool is_alike = before->count == after->count;
    for (int i = 0; is_alike && i < after->count; i++)
        is_alike = before->items[i].kind == after->items[i].kind;
    return is_alike || devices_fail(graph->device->all, DEVICE_UPDATE_FAILED, "the two graphs differ in shape");
}

static bool launch_replay(DeviceReplay *replay, DeviceStream *stream)
{
    vec_each(work, (WorkList *)replay->graph->handle)
        if (!perform(stream->device, &work))
            return false;
    return true;
}

const WorkBackend cpu_work = {
    .copy = copy,
    .fill = fill,
    .stream_open = open_stream,
    .stream_close = close_stream,
    .stream_finish = finish_stream,
    .stream_wait = wait_for_event,
    .event_open = open_event,
    .event_close = close_event,
    .event_record = record_event,
    .event_finish = finish_event,
    .event_elapsed = time_events,
    .capture_begin = begin_capture,
    .capture_end = end_capture,
    .graph_close = close_graph,
    .replay_open = open_replay,
    .replay_update = update_replay,
    .replay_launch = launch_replay,
    .replay_close = close_replay,
};
