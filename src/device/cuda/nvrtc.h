// nvrtc.h: from CUDA C to a cubin or PTX, through NVRTC and the cache.
#pragma once

#include "device/cache.h"
#include "device/device.h"

// {0} is ready to use. The library is $KILN_NVRTC, or is looked for by name and in the usual toolkit folders.
typedef struct {
    struct NvrtcFunctions *functions;
    int version; // 1000 * major + 10 * minor
    Cache cache;
} Nvrtc;

bool nvrtc_open(Nvrtc *nvrtc);
void nvrtc_warm_up(Nvrtc *nvrtc); // of one that is open: its first compile takes several times as long as the rest
// Replaces `out` by the result, or adds the reason for a failure to `error`.
bool nvrtc_compile(Nvrtc *nvrtc, const KernelSource *source, int capability, bool wants_ptx, Text *out, Text *error);
void nvrtc_close(Nvrtc *nvrtc);
