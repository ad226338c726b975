// memory.c: the CPU backend's buffers. Every kind of memory is the host's, so pinning and advice change nothing.
#include "device/cpu/cpu.h"

#include <sys/mman.h>

enum { ALIGNMENT = 256, HUGE_PAGE = 2 << 20, SMALLEST_SPARE = 64 << 10, MAX_SPARES = 16 };

// Arrays that start at the same place in their huge pages collide in the caches, which can halve a stencil's speed.
enum { STAGGER = 4096, STAGGERS = 16 };

SUCCEEDS(pin, DeviceBuffer *buffer, bool is_pinned)
SUCCEEDS(advise, DeviceStream *stream, void *pointer, size_t bytes, int advice, bool is_for_host)

static bool memory_use(Device *device, MemoryUse *use)
{
    use->total = cpu_of(device)->total_bytes;
    use->cached = use->used + cpu_of(device)->spare_bytes;
    use->free = use->total - MIN_OF(use->cached, use->total);
    return true;
}

static bool is_huge(size_t bytes)
{
    return bytes >= 2 * HUGE_PAGE;
}

static void *take_spare(Cpu *cpu, int index)
{
    Spare spare = cpu->spares.items[index];
    memmove(&cpu->spares.items[index], &cpu->spares.items[index + 1],
            (size_t)(--cpu->spares.count - index) * sizeof spare);
    cpu->spare_bytes -= spare.bytes;
    return spare.pointer;
}

static void free_oldest_spare(Cpu *cpu)
{
    size_t bytes = cpu->spares.items[0].bytes;
    char *pointer = take_spare(cpu, 0);
    free(is_huge(bytes) ? pointer - (uintptr_t)pointer % HUGE_PAGE : pointer);
}

static bool trim(Device *device)
{
    while (cpu_of(device)->spares.count)
        free_oldest_spare(cpu_of(device));
    return true;
}

// The system would promise more than it has, and end the process when that is touched.
static bool allocate(DeviceBuffer *buffer)
{
    Cpu *cpu = cpu_of(buffer->device);
    for (int i = cpu->spares.count - 1; i >= 0; i--)
        if (cpu->spares.items[i].bytes == buffer->bytes)
            return (buffer->pointer = take_spare(cpu, i));
    size_t taken = buffer->device->memory.used + cpu->spare_bytes;
    size_t skipped = is_huge(buffer->bytes) ? cpu->huge_count++ % STAGGERS * (size_t)STAGGER : 0;
    void *block;
    if (buffer->bytes > cpu->total_bytes - MIN_OF(taken, cpu->total_bytes) ||
        posix_memalign(&block, is_huge(buffer->bytes) ? HUGE_PAGE : ALIGNMENT, skipped + buffer->bytes) != 0)
        return devices_fail(buffer->device->all, DEVICE_OUT_OF_MEMORY, "out of memory");
    if (is_huge(buffer->bytes))
        madvise(block, skipped + buffer->bytes, MADV_HUGEPAGE);
    buffer->pointer = (char *)block + skipped;
    return true;
}

static void release(DeviceBuffer *buffer)
{
    Cpu *cpu = cpu_of(buffer->device);
    if (buffer->bytes < SMALLEST_SPARE) {
        free(buffer->pointer);
        return;
    }
    vec_push(&cpu->spares, (Spare){buffer->pointer, buffer->bytes});
    cpu->spare_bytes += buffer->bytes;
    while (cpu->spares.count > MAX_SPARES || cpu->spare_bytes > cpu->total_bytes / 8)
        free_oldest_spare(cpu);
}

const MemoryBackend cpu_memory = {
    .use = memory_use,
    .trim = trim,
    .allocate = allocate,
    .release = release,
    .pin = pin,
    .advise = advise,
};
