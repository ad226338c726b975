// nvrtc.h: from CUDA C to a cubin or PTX, through NVRTC and the cache.
#pragma once

#include "device/cache.h"
#include "device/device.h"

// A program is a `void *`, and an `int` result an nvrtcResult, which is 0 on success.
#define NVRTC_FUNCTIONS(X)                                                                                             \
    X(int, Version, (int *major, int *minor))                                                                          \
    X(const char *, GetErrorString, (int))                                                                             \
    X(int, GetNumSupportedArchs, (int *))                                                                              \
    X(int, GetSupportedArchs, (int *))                                                                                 \
    X(int, CreateProgram, (void **, const char *, const char *name, int, const char *const *, const char *const *))    \
    X(int, DestroyProgram, (void **))                                                                                  \
    X(int, CompileProgram, (void *, int count, const char *const *options))                                            \
    X(int, GetProgramLogSize, (void *, size_t *))                                                                      \
    X(int, GetProgramLog, (void *, char *))                                                                            \
    X(int, GetCUBINSize, (void *, size_t *))                                                                           \
    X(int, GetCUBIN, (void *, char *))                                                                                 \
    X(int, GetPTXSize, (void *, size_t *))                                                                             \
    X(int, GetPTX, (void *, char *))

// {0} is ready to use. The library is $KILN_NVRTC, or is looked for by name and in the usual toolkit folders.
typedef struct {
    struct NvrtcFunctions *functions;
    int version;        // 1000 * major + 10 * minor
    int driver_version; // likewise, of the driver that will load the code; 0 if none will
    Cache cache;
} Nvrtc;

bool nvrtc_open(Nvrtc *nvrtc, Text *reason);
int nvrtc_nearest_target(const Nvrtc *nvrtc, int capability); // of one that is open: the highest up to it, or 0
void nvrtc_warm_up(Nvrtc *nvrtc); // of one that is open: its first compile takes several times as long as the rest
// Replaces `out` by the result, or adds the reason for a failure to `error`.
bool nvrtc_compile(Nvrtc *nvrtc, const KernelSource *source, int capability, bool wants_ptx, Text *out, Text *error);
void nvrtc_close(Nvrtc *nvrtc);
