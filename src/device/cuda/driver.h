// driver.h: the part of the CUDA driver's interface that Kiln uses, so that it builds without a toolkit.
#pragma once

#include "support/text.h"

// Handles and device addresses are `void *`, enums `int`, and each function returns a CUresult. The second column
// picks the symbol's version, which is the one that CUDA 12.0 had; cudaTypedefs.h gives each version's parameters.
#define DRIVER_FUNCTIONS(X)                                                                                            \
    X(cuInit, "", (unsigned))                                                                                          \
    X(cuDriverGetVersion, "", (int *))                                                                                 \
    X(cuGetErrorString, "", (int, const char **))                                                                      \
    X(cuDeviceGetCount, "", (int *))                                                                                   \
    X(cuDeviceGet, "", (int *, int))                                                                                   \
    X(cuDeviceGetName, "", (char *, int, int))                                                                         \
    X(cuDeviceGetUuid, "_v2", (void *, int))                                                                           \
    X(cuDeviceGetAttribute, "", (int *, int, int))                                                                     \
    X(cuDeviceGetDefaultMemPool, "", (void **, int))                                                                   \
    X(cuDevicePrimaryCtxRetain, "", (void **, int))                                                                    \
    X(cuDevicePrimaryCtxRelease, "_v2", (int))                                                                         \
    X(cuCtxSetCurrent, "", (void *))                                                                                   \
    X(cuCtxSynchronize, "", (void))                                                                                    \
    X(cuCtxGetLimit, "", (size_t *, int))                                                                              \
    X(cuCtxSetLimit, "", (int, size_t))                                                                                \
    X(cuCtxGetStreamPriorityRange, "", (int *, int *))                                                                 \
    X(cuMemGetInfo, "_v2", (size_t *, size_t *))                                                                       \
    X(cuMemAlloc, "_v2", (void **, size_t))                                                                            \
    X(cuMemAllocManaged, "", (void **, size_t, unsigned))                                                              \
    X(cuMemAllocAsync, "", (void **, size_t, void *))                                                                  \
    X(cuMemFree, "_v2", (void *))                                                                                      \
    X(cuMemFreeAsync, "", (void *, void *))                                                                            \
    X(cuMemHostAlloc, "", (void **, size_t, unsigned))                                                                 \
    X(cuMemFreeHost, "", (void *))                                                                                     \
    X(cuMemHostRegister, "_v2", (void *, size_t, unsigned))                                                            \
    X(cuMemHostUnregister, "", (void *))                                                                               \
    X(cuMemAdvise, "", (void *, size_t, int, int))                                                                     \
    X(cuMemPrefetchAsync, "", (void *, size_t, int, void *))                                                           \
    X(cuMemPoolGetAttribute, "", (void *, int, void *))                                                                \
    X(cuMemPoolSetAttribute, "", (void *, int, void *))                                                                \
    X(cuMemPoolTrimTo, "", (void *, size_t))                                                                           \
    X(cuMemcpyAsync, "", (void *, const void *, size_t, void *))                                                       \
    X(cuMemsetD8Async, "", (void *, unsigned char, size_t, void *))                                                    \
    X(cuMemsetD16Async, "", (void *, unsigned short, size_t, void *))                                                  \
    X(cuMemsetD32Async, "", (void *, unsigned, size_t, void *))                                                        \
    X(cuMemsetD2D32Async, "", (void *, size_t, unsigned, size_t, size_t, void *))                                      \
    X(cuStreamCreateWithPriority, "", (void **, unsigned, int))                                                        \
    X(cuStreamDestroy, "_v2", (void *))                                                                                \
    X(cuStreamSynchronize, "", (void *))                                                                               \
    X(cuStreamQuery, "", (void *))                                                                                     \
    X(cuStreamWaitEvent, "", (void *, void *, unsigned))                                                               \
    X(cuStreamBeginCapture, "_v2", (void *, int))                                                                      \
    X(cuStreamEndCapture, "", (void *, void **))                                                                       \
    X(cuEventCreate, "", (void **, unsigned))                                                                          \
    X(cuEventDestroy, "_v2", (void *))                                                                                 \
    X(cuEventRecord, "", (void *, void *))                                                                             \
    X(cuEventSynchronize, "", (void *))                                                                                \
    X(cuEventQuery, "", (void *))                                                                                      \
    X(cuEventElapsedTime, "", (float *, void *, void *))                                                               \
    X(cuGraphDestroy, "", (void *))                                                                                    \
    X(cuGraphInstantiateWithFlags, "", (void **, void *, unsigned long long))                                          \
    X(cuGraphExecUpdate, "_v2", (void *, void *, DriverUpdateInfo *))                                                  \
    X(cuGraphExecDestroy, "", (void *))                                                                                \
    X(cuGraphLaunch, "", (void *, void *))                                                                             \
    X(cuModuleLoadDataEx, "", (void **, const void *, unsigned, int *, void **))                                       \
    X(cuModuleUnload, "", (void *))                                                                                    \
    X(cuModuleGetFunction, "", (void **, void *, const char *))                                                        \
    X(cuModuleGetGlobal, "_v2", (void **, size_t *, void *, const char *))                                             \
    X(cuFuncGetAttribute, "", (int *, int, void *))                                                                    \
    X(cuFuncSetAttribute, "", (void *, int, int))                                                                      \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor, "", (int *, void *, int, size_t))                                   \
    X(cuLaunchKernel, "", (void *, DRIVER_SHAPE, void *, void **, void **))                                            \
    X(cuLaunchCooperativeKernel, "", (void *, DRIVER_SHAPE, void *, void **))

#define DRIVER_SHAPE unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned // grid, block, shared bytes

typedef struct {
    int result;
    void *node, *from_node;
} DriverUpdateInfo;

enum {
    DRIVER_NOT_READY = 600,
    DRIVER_ILLEGAL_ADDRESS = 700,
    DRIVER_HARDWARE_STACK_ERROR = 714, // the codes from here
    DRIVER_LAUNCH_FAILED = 719,        // to here are hardware faults too
    DRIVER_ATTRIBUTE_HAS_POOLS = 115,
    DRIVER_POOL_RELEASE_THRESHOLD = 4,
    DRIVER_POOL_RESERVED = 5,
    DRIVER_HOST_PORTABLE_MAPPED = 3,
    DRIVER_LIMIT_STACK = 0,
    DRIVER_DEVICE_HOST = -1,
    DRIVER_ATTACH_GLOBAL = 1,
    DRIVER_CAPTURE_RELAXED = 2,
    DRIVER_UPDATE_PARAMETERS_CHANGED = 5,
    DRIVER_JIT_ERROR_LOG = 5,
    DRIVER_JIT_ERROR_LOG_SIZE = 6,
};

typedef struct {
#define AS_MEMBER(name, suffix, parameters) int(*name) parameters;
    DRIVER_FUNCTIONS(AS_MEMBER)
#undef AS_MEMBER
} Driver;

bool driver_load(Driver *driver, Text *reason);
const char *driver_error(const Driver *driver, int result);
