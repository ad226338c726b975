// dlpack.h: the layouts and numbers of DLPack 1.x, which distributions' headers predate.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DL_CPU = 1, DL_CUDA = 2, DL_CUDA_HOST = 3, DL_CUDA_MANAGED = 13 };
enum { DL_INT = 0, DL_UINT = 1, DL_FLOAT = 2, DL_COMPLEX = 5, DL_BOOL = 6 };
enum { DL_READ_ONLY = 1 };

static inline bool is_gpu_memory(int device_type)
{
    return device_type == DL_CUDA || device_type == DL_CUDA_MANAGED;
}

typedef struct {
    uint8_t code, bits;
} DlElement;

typedef struct {
    void *data;
    int32_t device_type, device_id;
    int32_t ndim;
    uint8_t code, bits;
    uint16_t lanes;
    int64_t *shape, *strides; // in elements; no strides means row-major
    uint64_t byte_offset;
} DlTensor;

// In a capsule named "dltensor".
typedef struct DlLegacy {
    DlTensor tensor;
    void *manager;
    void (*deleter)(struct DlLegacy *);
} DlLegacy;

// In a capsule named "dltensor_versioned".
typedef struct DlVersioned {
    uint32_t major, minor;
    void *manager;
    void (*deleter)(struct DlVersioned *);
    uint64_t flags;
    DlTensor tensor;
} DlVersioned;

// In a capsule named "dlpack_exchange_api", which is an array type's `__dlpack_c_exchange_api__`. Each gives 0, or -1
// with a Python exception.
typedef struct {
    uint32_t major, minor;
    const void *older, *allocate;
    int (*export_array)(void *object, DlVersioned **tensor); // waits for no stream
    const void *import_array, *borrow_array;
    int (*current_stream)(int device_type, int32_t device_id, void **stream);
} DlExchange;
