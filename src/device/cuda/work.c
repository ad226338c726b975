// work.c: a GPU's copies, fills, streams, events and graphs, each of which is the driver's own.
#include "device/cuda/gpu.h"

static bool copy(DeviceStream *stream, void *to, const void *from, size_t bytes)
{
    return CALL(stream->device, cuMemcpyAsync, to, from, bytes, stream->handle);
}

static bool fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count)
{
    Device *device = stream->device;
    switch (size) {
    case 1: return CALL(device, cuMemsetD8Async, to, (uint8_t)pattern, count, stream->handle);
    case 2: return CALL(device, cuMemsetD16Async, to, (uint16_t)pattern, count, stream->handle);
    case 4: return CALL(device, cuMemsetD32Async, to, (uint32_t)pattern, count, stream->handle);
    }
    // The low and the high words are each a column of a matrix whose rows are 8 bytes long.
    return CALL(device, cuMemsetD2D32Async, to, 8, (uint32_t)pattern, 1, count, stream->handle) &&
           CALL(device, cuMemsetD2D32Async, (char *)to + 4, 8, (uint32_t)(pattern >> 32), 1, count, stream->handle);
}

static bool open_stream(DeviceStream *stream)
{
    return CALL(stream->device, cuStreamCreateWithPriority, &stream->handle, stream->flags, stream->priority);
}

static void close_stream(DeviceStream *stream)
{
    driver_of(stream->device)->cuStreamDestroy(stream->handle);
}

static bool answer_query(Device *device, int result, bool *is_done)
{
    *is_done = result == 0;
    return result == DRIVER_NOT_READY || gpu_check(device, result, "a query");
}

static bool finish_stream(DeviceStream *stream, bool *is_done)
{
    Device *device = stream->device;
    return is_done ? answer_query(device, driver_of(device)->cuStreamQuery(stream->handle), is_done)
                   : CALL(device, cuStreamSynchronize, stream->handle);
}

static bool wait_for_event(DeviceStream *stream, DeviceEvent *event)
{
    return CALL(stream->device, cuStreamWaitEvent, stream->handle, event->handle, 0);
}

static bool open_event(DeviceEvent *event)
{
    return CALL(event->device, cuEventCreate, &event->handle, event->flags);
}

static void close_event(DeviceEvent *event)
{
    driver_of(event->device)->cuEventDestroy(event->handle);
}

static bool record_event(DeviceEvent *event, DeviceStream *stream)
{
    return CALL(event->device, cuEventRecord, event->handle, stream->handle);
}

static bool finish_event(DeviceEvent *event, bool *is_done)
{
    Device *device = event->device;
    return is_done ? answer_query(device, driver_of(device)->cuEventQuery(event->handle), is_done)
                   : CALL(device, cuEventSynchronize, event->handle);
}

static bool time_events(DeviceEvent *start, DeviceEvent *end, float *seconds)
{
    float milliseconds = 0;
    bool ok = CALL(start->device, cuEventElapsedTime, &milliseconds, start->handle, end->handle);
    *seconds = milliseconds / 1000;
    return ok;
}

// A relaxed capture lets kernels be loaded and memory be allocated meanwhile.
static bool begin_capture(DeviceStream *stream, DeviceGraph *graph)
{
    return CALL(graph->device, cuStreamBeginCapture, stream->handle, DRIVER_CAPTURE_RELAXED);
}

static bool end_capture(DeviceStream *stream, DeviceGraph *graph)
{
    return CALL(graph->device, cuStreamEndCapture, stream->handle, &graph->handle);
}

static void close_graph(DeviceGraph *graph)
{
    if (graph->handle)
        driver_of(graph->device)->cuGraphDestroy(graph->handle);
}

static bool open_replay(DeviceReplay *replay)
{
    return CALL(replay->graph->device, cuGraphInstantiateWithFlags, &replay->handle, replay->graph->handle, 0);
}

// The driver can't point a copy or a fill at memory of another origin, and memory.c has two. That takes a new replay.
static bool update_replay(DeviceReplay *replay, DeviceGraph *graph)
{
    DriverUpdateInfo info = {0};
    void *fresh;
    if (CALL(graph->device, cuGraphExecUpdate, replay->handle, graph->handle, &info))
        return true;
    if (info.result != DRIVER_UPDATE_PARAMETERS_CHANGED ||
        !CALL(graph->device, cuGraphInstantiateWithFlags, &fresh, graph->handle, 0))
        return false;
    driver_of(graph->device)->cuGraphExecDestroy(replay->handle);
    replay->handle = fresh;
    return true;
}

static bool launch_replay(DeviceReplay *replay, DeviceStream *stream)
{
    return CALL(stream->device, cuGraphLaunch, replay->handle, stream->handle);
}

static void close_replay(DeviceReplay *replay)
{
    driver_of(replay->graph->device)->cuGraphExecDestroy(replay->handle);
}

const WorkBackend cuda_work = {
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
