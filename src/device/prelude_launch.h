// prelude_launch.h: the records that kernels and the backends share.
//
// The backends include this file, and generated kernels start with its text, so it uses no headers.
#ifndef KILN_PRELUDE_LAUNCH_H
#define KILN_PRELUDE_LAUNCH_H

enum { KILN_PAYLOAD_WORDS = 64 };

// Faults that have no throw site.
enum { KILN_SITE_STACK_OVERFLOW = -1, KILN_SITE_DEADLOCK = -2, KILN_SITE_FINDING = -3 };

// The first error that a device's kernels have met. It is in host memory, so testing `is_set` costs one load.
typedef struct {
    int is_set; // written last
    int site;
    int place[6]; // the thread's and the block's index, from 0
    const void *kernel;
    long long unused; // aligns the payload
    unsigned long long payload[KILN_PAYLOAD_WORDS];
} KilnFault;

// What every launch passes besides the kernel's own parameters.
typedef struct {
    KilnFault *fault;
    unsigned *fault_claim;   // whoever swaps this from 0 to 1 writes the fault
    unsigned *grid_arrivals; // NULL unless the launch is cooperative
    unsigned long long seed; // differs from launch to launch
    const void *kernel;      // goes into the fault
    long long stack_bytes;   // that a recursive GPU kernel's calls may use
} KilnLaunch;

#ifndef __CUDACC__
typedef enum { KILN_WARP_BALLOT, KILN_WARP_READ, KILN_WARP_MATCH } KilnWarpOp;

enum { KILN_ACTION_RETURNED = -1 }; // from a call

typedef struct KilnThread KilnThread;
typedef void (*KilnRow)(const KilnThread *start, const char *params); // runs the threads along x

// How a CPU kernel reaches its backend. Those from `barrier` to `yield` need the thread to be a fiber.
typedef struct {
    void (*fail)(KilnLaunch launch, const int *place, int site, const void *payload, int size);
    void (*print)(void *printer, const char *format, ...);
    void (*give_turn)(void *relay);           // see cpu/relay.c
    int (*barrier)(KilnThread *, int addend); // the sum over the block
    void (*grid_barrier)(KilnThread *);
    unsigned (*warp)(KilnThread *, KilnWarpOp op, unsigned mask, unsigned value, int source_lane);
    unsigned (*active_lanes)(KilnThread *, unsigned site);
    void (*yield)(KilnThread *);
    void (*each_row)(KilnRow row, const KilnThread *start, const char *params, long long first, long long last);
} KilnServices;

struct KilnThread {
    int index[14]; // as Core.kernel_index numbers them, and then the first thread that is offered to a form of the
                   // kernel
    int offered_end, taken[2];
    int has_ended, lane, fused_blocks;
    unsigned spins;
    unsigned long long state[3];
    char *static_shared, *dynamic_shared, *scratch;
    const char *stack_limit;
    const int *interrupt; // its lowest bit asks the thread to stop
    const KilnServices *services;
    void *printer, *relay;
    int (*watch)(KilnThread *, int action, const void *base, long long index, const void *value); // see emit/watch.c
    void *watched;
    KilnLaunch launch;
};

// The service `each_row`, for the blocks `first` to `last - 1`.
static inline void kiln_each_row(KilnRow row, const KilnThread *start, const char *params, long long first,
                                 long long last)
{
    KilnThread thread = *start;
    int *place = thread.index;
    const int *size = thread.index + 6;
    place[1] = place[2] = 0;
    place[3] = (int)(first % size[3]);
    place[4] = (int)(first / size[3] % size[4]);
    place[5] = (int)(first / size[3] / size[4]);
    for (long long left = (last - first) * size[1] * size[2]; left > 0; left--) {
        row(&thread, params);
        for (int k = 1; k < 6 && ++place[k] == size[k]; k++)
            place[k] = 0;
    }
}
#endif
#endif
