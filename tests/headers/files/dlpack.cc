// DLPack. A header from before 1.0 has no versioned tensor.
#include <dlpack/dlpack.h>

#include "dlpack.h"

EQUAL(kDLCPU, DL_CPU)
EQUAL(kDLCUDA, DL_CUDA)
EQUAL(kDLCUDAHost, DL_CUDA_HOST)
EQUAL(kDLCUDAManaged, DL_CUDA_MANAGED)
EQUAL(kDLInt, DL_INT)
EQUAL(kDLUInt, DL_UINT)
EQUAL(kDLFloat, DL_FLOAT)
EQUAL(kDLComplex, DL_COMPLEX)

SAME_FIELD(DLTensor, data, DlTensor, data)
SAME_FIELD(DLTensor, device.device_type, DlTensor, device_type)
SAME_FIELD(DLTensor, device.device_id, DlTensor, device_id)
SAME_FIELD(DLTensor, ndim, DlTensor, ndim)
SAME_FIELD(DLTensor, dtype.code, DlTensor, code)
SAME_FIELD(DLTensor, dtype.bits, DlTensor, bits)
SAME_FIELD(DLTensor, dtype.lanes, DlTensor, lanes)
SAME_FIELD(DLTensor, shape, DlTensor, shape)
SAME_FIELD(DLTensor, strides, DlTensor, strides)
SAME_FIELD(DLTensor, byte_offset, DlTensor, byte_offset)

SAME_FIELD(DLManagedTensor, dl_tensor, DlLegacy, tensor)
SAME_FIELD(DLManagedTensor, manager_ctx, DlLegacy, manager)
SAME_FIELD(DLManagedTensor, deleter, DlLegacy, deleter)

#ifdef DLPACK_MAJOR_VERSION
EQUAL(kDLBool, DL_BOOL)
EQUAL(DLPACK_FLAG_BITMASK_READ_ONLY, DL_READ_ONLY)
SAME_FIELD(DLManagedTensorVersioned, version.major, DlVersioned, major)
SAME_FIELD(DLManagedTensorVersioned, version.minor, DlVersioned, minor)
SAME_FIELD(DLManagedTensorVersioned, manager_ctx, DlVersioned, manager)
SAME_FIELD(DLManagedTensorVersioned, deleter, DlVersioned, deleter)
SAME_FIELD(DLManagedTensorVersioned, flags, DlVersioned, flags)
SAME_FIELD(DLManagedTensorVersioned, dl_tensor, DlVersioned, tensor)
#endif
