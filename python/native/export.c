// export.c: handing Julia's arrays out as DLPack capsules.
#include "native.h"

typedef struct {
    union {
        DlLegacy legacy;
        DlVersioned versioned;
    };
    PyObject *handle;
    int64_t shape[KILN_MAX_DIMS], strides[KILN_MAX_DIMS];
} Export;

// A consumer may call this from any thread, and after Python has ended.
static void export_free(Export *export)
{
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(export->handle);
        PyGILState_Release(state);
    }
    free(export);
}

static void delete_legacy(DlLegacy *legacy)
{
    export_free(legacy->manager);
}

static void delete_versioned(DlVersioned *versioned)
{
    export_free(versioned->manager);
}

// A consumer renames the capsule when it takes the tensor over.
static void capsule_free(PyObject *capsule)
{
    const char *name = PyCapsule_GetName(capsule);
    if (strncmp(name, "dltensor", strlen("dltensor")) == 0)
        export_free(PyCapsule_GetPointer(capsule, name));
}

PyObject *dlpack_export(PyObject *handle, const kiln_array *array, bool is_versioned)
{
    if (array->is_read_only && !is_versioned)
        return PyErr_Format(PyExc_BufferError, "a read-only array needs a consumer of DLPack 1.0 or later");
    Export *export = calloc(1, sizeof *export);
    if (!export)
        return PyErr_NoMemory();
    for (int axis = 0; axis < array->ndims; axis++) {
        export->shape[axis] = array->shape[array->ndims - 1 - axis];
        export->strides[axis] = array->strides[array->ndims - 1 - axis];
    }
    bool is_host = array->device == KILN_HOST;
    DlTensor tensor = {.data = array->data,
                       .device_type = is_host ? DL_CPU : DL_CUDA,
                       .device_id = is_host ? 0 : array->device,
                       .ndim = array->ndims,
                       .code = dl_elements[array->type].code,
                       .bits = dl_elements[array->type].bits,
                       .lanes = 1,
                       .shape = export->shape,
                       .strides = export->strides};
    if (is_versioned)
        export->versioned =
            (DlVersioned){1, 0, export, delete_versioned, array->is_read_only ? DL_READ_ONLY : 0, tensor};
    else
        export->legacy = (DlLegacy){tensor, export, delete_legacy};
    export->handle = Py_NewRef(handle);
    PyObject *capsule = PyCapsule_New(export, is_versioned ? "dltensor_versioned" : "dltensor", capsule_free);
    if (!capsule)
        export_free(export);
    return capsule;
}
