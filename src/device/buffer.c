// buffer.c: device memory, and keeping its uses on different streams in order.
#include "device/backend.h"

bool device_memory_use(Device *device, MemoryUse *use)
{
    *use = device->memory;
    return ON_DEVICE(device, memory->use, device, use);
}

bool device_trim(Device *device)
{
    // Memory that a stream has yet to free counts as in use.
    vec_each(stream, &device->streams)
        if (!stream->capture && !stream->is_wrapped && !ON_DEVICE(device, work->stream_finish, stream, NULL))
            return false;
    return ON_DEVICE(device, memory->trim, device);
}

static void add_size(Text *out, size_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int unit = 0;
    double size = (double)bytes;
    for (; size >= 1024; size /= 1024)
        unit++;
    text_format(out, "%.*f %s", unit ? 3 : 0, size, units[unit]);
}

static void explain_shortage(Device *device, size_t bytes)
{
    Text message = {0};
    MemoryUse use;
    text_add(&message, "out of device memory: asked for ");
    add_size(&message, bytes);
    if (device_memory_use(device, &use)) {
        text_add(&message, ", with ");
        add_size(&message, use.used);
        text_add(&message, " in use by this program's arrays and ");
        add_size(&message, use.free);
        text_add(&message, " free of ");
        add_size(&message, use.total);
    }
    devices_fail(device->all, DEVICE_OUT_OF_MEMORY, "%s", message.data);
    text_free(&message);
}

static bool allocate(DeviceBuffer *buffer)
{
    Device *device = buffer->device;
    if (buffer->bytes == 0 || ON_DEVICE(device, memory->allocate, buffer))
        return true;
    if (device->all->error_code != DEVICE_OUT_OF_MEMORY || !device_trim(device))
        return false;
    if (device->backend->memory->allocate(buffer))
        return true;
    // A failed attempt leaves the pool holding all that it could get.
    if (device->all->error_code == DEVICE_OUT_OF_MEMORY && device_trim(device))
        explain_shortage(device, buffer->bytes);
    return false;
}

static DeviceBuffer *adopt(DeviceBuffer record, DeviceStream *stream)
{
    DeviceBuffer *buffer = mem_alloc(sizeof *buffer);
    *buffer = record;
    buffer->device = stream->device;
    buffer->stream = buffer->home_stream = stream;
    buffer->references = 1;
    buffer->link = &buffer->device->buffers;
    if ((buffer->next = *buffer->link))
        buffer->next->link = &buffer->next;
    *buffer->link = buffer;
    stream->device->all->references++;
    return buffer;
}

// An allocation does not go into a graph that is being captured: it happens now, and every replay uses it.
DeviceBuffer *buffer_new(DeviceStream *stream, size_t bytes, MemoryKind kind)
{
    Device *device = stream->device;
    DeviceBuffer record = {.bytes = bytes, .kind = kind, .device = device};
    record.home_stream = stream->capture ? device->service : stream;
    if (!allocate(&record) || (stream->capture && !ON_DEVICE(device, work->stream_finish, device->service, NULL)))
        return NULL;
    device->memory.used += kind == MEMORY_DEVICE ? bytes : 0;
    device->memory.allocated_bytes += bytes;
    device->memory.allocation_count++;
    return adopt(record, stream);
}

DeviceBuffer *buffer_wrap(DeviceStream *stream, void *pointer, size_t bytes)
{
    return adopt((DeviceBuffer){.pointer = pointer, .bytes = bytes, .origin = BUFFER_WRAPPED}, stream);
}

DeviceBuffer *buffer_pin(DeviceStream *stream, void *pointer, size_t bytes)
{
    DeviceBuffer record = {.pointer = pointer, .bytes = bytes, .origin = BUFFER_PINNED, .device = stream->device};
    return bytes == 0 || ON_DEVICE(stream->device, memory->pin, &record, true) ? adopt(record, stream) : NULL;
}

void *buffer_pointer(const DeviceBuffer *buffer)
{
    return buffer->pointer;
}

int buffer_ordinal(const DeviceBuffer *buffer)
{
    return buffer->device->ordinal;
}

const void *device_buffer_around(const Device *device, const void *address, size_t bytes, size_t *size)
{
    for (const DeviceBuffer *buffer = device->buffers; buffer; buffer = buffer->next) {
        *size = buffer->bytes;
        if (bytes <= *size && (uintptr_t)address - (uintptr_t)buffer->pointer <= *size - bytes)
            return buffer->pointer;
    }
    return NULL;
}

// Work inside a capture cannot wait for work outside it, so there the host waits instead.
static bool order_streams(DeviceStream *earlier, DeviceStream *later)
{
    if (later->capture && !earlier->capture)
        return ON_DEVICE(earlier->device, work->stream_finish, earlier, NULL);
    DeviceEvent *handover = earlier->device->handover;
    return event_record(handover, earlier) && stream_wait(later, handover);
}

bool buffer_use(DeviceBuffer *buffer, DeviceStream *stream)
{
    if (UNLIKELY(stream->capture != NULL) && !map_get(&stream->capture->buffers, buffer)) {
        map_put(&stream->capture->buffers, buffer, buffer);
        buffer->references++;
    }
    if (LIKELY(buffer->stream == stream))
        return true;
    // A buffer that a capture has not used is none of its business.
    DeviceGraph *capture = buffer->stream->capture;
    bool is_bystander = capture && capture != stream->capture && !map_get(&capture->buffers, buffer);
    if (!order_streams(is_bystander ? buffer->device->service : buffer->stream, stream))
        return false;
    buffer->stream = stream;
    if (stream->device == buffer->device)
        buffer->home_stream = stream;
    return true;
}

void buffer_release(DeviceBuffer *buffer)
{
    if (--buffer->references > 0)
        return;
    Device *device = buffer->device;
    if (buffer->stream != buffer->home_stream && !buffer->stream->capture)
        (void)ON_DEVICE(buffer->stream->device, work->stream_finish, buffer->stream, NULL);
    // The service stream waits for the work that a stream had when its capture began.
    if (buffer->home_stream->capture)
        buffer->home_stream = device->service;
    if (buffer->bytes && buffer->origin != BUFFER_WRAPPED && device->backend->activate(device)) {
        if (buffer->origin == BUFFER_PINNED)
            device->backend->memory->pin(buffer, false);
        else
            device->backend->memory->release(buffer);
    }
    if (buffer->origin == BUFFER_OWNED && buffer->kind == MEMORY_DEVICE)
        device->memory.used -= buffer->bytes;
    if ((*buffer->link = buffer->next))
        buffer->next->link = buffer->link;
    free(buffer);
}

void buffer_free(DeviceBuffer *buffer)
{
    Devices *devices = buffer->device->all;
    buffer_release(buffer);
    devices_free(devices);
}

bool stream_advise(DeviceStream *stream, void *pointer, size_t bytes, int advice, bool is_for_host)
{
    return bytes == 0 || ON_DEVICE(stream->device, memory->advise, stream, pointer, bytes, advice, is_for_host);
}

bool stream_copy(DeviceStream *stream, void *to, const void *from, size_t bytes)
{
    return bytes == 0 || ON_DEVICE(stream->device, work->copy, stream, to, from, bytes);
}

bool stream_fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count)
{
    if (size == 8 && (uint32_t)pattern == pattern >> 32)
        size = 4, count *= 2;
    return count == 0 || ON_DEVICE(stream->device, work->fill, stream, to, pattern, size, count);
}
