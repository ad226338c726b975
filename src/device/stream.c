// stream.c: streams, events, and graphs captured from streams.
#include "device/backend.h"

static DeviceStream *take_stream(Device *device, DeviceStream wanted)
{
    DeviceStream *found = NULL;
    vec_each(stream, &device->streams) {
        bool is_match = wanted.is_wrapped ? stream->is_wrapped && stream->handle == wanted.handle
                                          : !stream->is_wrapped && !stream->is_taken && !stream->capture &&
                                                stream->flags == wanted.flags && stream->priority == wanted.priority;
        if (is_match)
            found = stream;
    }
    if (!found) {
        wanted.device = device;
        if (!wanted.is_wrapped && !ON_DEVICE(device, work->stream_open, &wanted))
            return NULL;
        found = mem_alloc(sizeof *found);
        *found = wanted;
        vec_push(&device->streams, found);
    }
    found->is_taken = true;
    device->all->references++;
    return found;
}

DeviceStream *stream_new(Device *device, unsigned flags, int priority)
{
    return take_stream(device, (DeviceStream){.flags = flags, .priority = priority});
}

DeviceStream *stream_wrap(Device *device, void *handle)
{
    return take_stream(device, (DeviceStream){.is_wrapped = true, .handle = handle});
}

void stream_free(DeviceStream *stream)
{
    stream->is_taken = false;
    devices_free(stream->device->all);
}

void *stream_handle(const DeviceStream *stream)
{
    return stream->handle;
}

bool stream_refuses_capture(DeviceStream *stream, const char *action)
{
    return stream->capture &&
           !devices_fail(stream->device->all, DEVICE_NOT_WHILE_CAPTURING,
                         "cannot %s while a graph is being captured: the captured work has not run", action);
}

bool stream_synchronize(DeviceStream *stream)
{
    if (stream_refuses_capture(stream, "wait for a stream"))
        return false;
    bool ok = ON_DEVICE(stream->device, work->stream_finish, stream, NULL);
    return device_flush_output(stream->device) && ok;
}

bool stream_query(DeviceStream *stream, bool *is_done)
{
    return !stream_refuses_capture(stream, "query a stream") &&
           ON_DEVICE(stream->device, work->stream_finish, stream, is_done);
}

// Waiting for a captured event draws a stream into the capture.
bool stream_wait(DeviceStream *stream, DeviceEvent *event)
{
    if (!ON_DEVICE(stream->device, work->stream_wait, stream, event))
        return false;
    if (event->captured_on && !stream->capture)
        stream->capture = event->captured_on->capture;
    return true;
}

DeviceEvent *event_new(Device *device, unsigned flags)
{
    DeviceEvent *event = mem_alloc(sizeof *event);
    *event = (DeviceEvent){.device = device, .flags = flags};
    if (!ON_DEVICE(device, work->event_open, event)) {
        free(event);
        return NULL;
    }
    device->all->references++;
    return event;
}

void event_free(DeviceEvent *event)
{
    Device *device = event->device;
    device->backend->work->event_close(event);
    free(event);
    devices_free(device->all);
}

bool event_record(DeviceEvent *event, DeviceStream *stream)
{
    event->is_recorded = true;
    event->captured_on = stream->capture ? stream : NULL;
    return ON_DEVICE(stream->device, work->event_record, event, stream);
}

static bool finish_event(DeviceEvent *event, bool *is_done)
{
    if (event->captured_on)
        return devices_fail(event->device->all, DEVICE_NOT_WHILE_CAPTURING,
                            "this event was recorded in a graph, so the host cannot wait for it or time it");
    return ON_DEVICE(event->device, work->event_finish, event, is_done);
}

bool event_synchronize(DeviceEvent *event)
{
    bool ok = finish_event(event, NULL);
    return device_flush_output(event->device) && ok;
}

bool event_query(DeviceEvent *event, bool *is_done)
{
    return finish_event(event, is_done);
}

bool event_elapsed(DeviceEvent *start, DeviceEvent *stop, float *seconds)
{
    Device *device = start->device;
    if (!start->is_recorded || !stop->is_recorded)
        return devices_fail(device->all, DEVICE_INVALID_HANDLE, "both events must be recorded before they are timed");
    if ((start->flags | stop->flags) & EVENT_DISABLE_TIMING)
        return devices_fail(device->all, DEVICE_INVALID_HANDLE, "an event made with EVENT_DISABLE_TIMING has no time");
    return finish_event(start, NULL) && finish_event(stop, NULL) &&
           ON_DEVICE(device, work->event_elapsed, start, stop, seconds);
}

bool stream_is_capturing(const DeviceStream *stream)
{
    return stream->capture != NULL;
}

bool stream_begin_capture(DeviceStream *stream)
{
    Device *device = stream->device;
    if (stream_refuses_capture(stream, "begin another capture"))
        return false;
    if (stream->is_wrapped && (uintptr_t)stream->handle <= STREAM_LEGACY)
        return devices_fail(device->all, DEVICE_NOT_WHILE_CAPTURING, "the default stream cannot be captured");
    // The service stream stands in for this one's earlier work until the capture ends.
    if (!event_record(device->handover, stream) || !stream_wait(device->service, device->handover))
        return false;
    DeviceGraph *graph = mem_alloc(sizeof *graph);
    *graph = (DeviceGraph){.device = device, .references = 1, .origin = stream};
    if (!ON_DEVICE(device, work->capture_begin, stream, graph)) {
        free(graph);
        return false;
    }
    device->all->references++;
    stream->capture = graph;
    return true;
}

DeviceGraph *stream_end_capture(DeviceStream *stream)
{
    Device *device = stream->device;
    DeviceGraph *graph = stream->capture;
    if (!graph || graph->origin != stream) {
        devices_fail(device->all, DEVICE_INVALID_VALUE, "no capture began on this stream");
        return NULL;
    }
    vec_each(member, &device->streams)
        if (member->capture == graph)
            member->capture = NULL;
    if (ON_DEVICE(device, work->capture_end, stream, graph))
        return graph;
    graph_free(graph);
    return NULL;
}

void graph_free(DeviceGraph *graph)
{
    if (--graph->references > 0)
        return;
    Device *device = graph->device;
    map_each(DeviceBuffer, buffer, &graph->buffers)
        buffer_release(buffer);
    map_free(&graph->buffers);
    device->backend->work->graph_close(graph);
    free(graph);
    devices_free(device->all);
}

DeviceReplay *replay_new(DeviceGraph *graph)
{
    DeviceReplay *replay = mem_alloc(sizeof *replay);
    replay->graph = graph;
    if (!ON_DEVICE(graph->device, work->replay_open, replay)) {
        free(replay);
        return NULL;
    }
    graph->references++;
    return replay;
}

bool replay_update(DeviceReplay *replay, DeviceGraph *graph)
{
    if (!ON_DEVICE(graph->device, work->replay_update, replay, graph))
        return false;
    graph->references++;
    graph_free(replay->graph);
    replay->graph = graph;
    return true;
}

bool replay_launch(DeviceReplay *replay, DeviceStream *stream)
{
    DeviceGraph *graph = replay->graph;
    if (stream_refuses_capture(stream, "launch a graph"))
        return false;
    map_each(DeviceBuffer, buffer, &graph->buffers)
        if (!buffer_use(buffer, stream))
            return false;
    stream->device->has_output |= graph->prints;
    return ON_DEVICE(stream->device, work->replay_launch, replay, stream);
}

void replay_free(DeviceReplay *replay)
{
    replay->graph->device->backend->work->replay_close(replay);
    graph_free(replay->graph);
    free(replay);
}
