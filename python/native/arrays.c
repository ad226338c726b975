// arrays.c: reading arrays through their protocols. Axes are reversed on the way in, so row-major is dense.
#include "native.h"

const DlElement dl_elements[] = {
    {DL_BOOL, 8},  {DL_INT, 8},   {DL_INT, 16},   {DL_INT, 32},   {DL_INT, 64},   {DL_UINT, 8},     {DL_UINT, 16},
    {DL_UINT, 32}, {DL_UINT, 64}, {DL_FLOAT, 16}, {DL_FLOAT, 32}, {DL_FLOAT, 64}, {DL_COMPLEX, 64}, {DL_COMPLEX, 128},
};

static bool find_type(kiln_type *type, int code, Py_ssize_t bits)
{
    for (*type = KILN_BOOL; *type <= KILN_COMPLEX_F64; ++*type)
        if (dl_elements[*type].code == code && dl_elements[*type].bits == bits)
            return true;
    PyErr_SetString(PyExc_TypeError, "Kiln takes arrays of bool, 8- to 64-bit integers, float16 to float64, complex64 "
                                     "and complex128, in the machine's byte order");
    return false;
}

static bool array_begin(Argument *argument, Py_ssize_t ndims)
{
    argument->kind = ARGUMENT_ARRAY;
    argument->array.ndims = (int)ndims;
    if (ndims < 0 || ndims > KILN_MAX_DIMS)
        PyErr_Format(PyExc_ValueError, "Kiln takes arrays of up to %d dimensions, not %zd", KILN_MAX_DIMS, ndims);
    return !PyErr_Occurred();
}

bool owner_begin(Argument *argument, Session *session)
{
    if (!argument->owner && !(argument->owner = malloc(sizeof(Owner))))
        return PyErr_NoMemory();
    *argument->owner = (Owner){.session = session};
    return true;
}

static bool array_set_stride(kiln_array *array, int axis, Py_ssize_t bytes)
{
    int size = dl_elements[array->type].bits / 8;
    array->is_strided = true;
    array->strides[array->ndims - 1 - axis] = bytes / size;
    if (bytes % size)
        PyErr_SetString(PyExc_ValueError, "an array's strides must be whole numbers of elements");
    return bytes % size == 0;
}

// The struct module's notation. -1 for what has no DLPack code.
static int code_of_format(const char *format)
{
    while (*format == '@' || *format == '=' || *format == '<')
        format++;
    if (format[0] == 'Z')
        return format[1] && strchr("fd", format[1]) ? DL_COMPLEX : -1;
    if (!format[0] || format[1])
        return -1;
    if (strchr("bhilqn", *format))
        return DL_INT;
    if (strchr("BHILQN", *format))
        return DL_UINT;
    return strchr("efd", *format) ? DL_FLOAT : *format == '?' ? DL_BOOL : -1;
}

int buffer_read(Argument *argument, Session *session, PyObject *object)
{
    if (!PyObject_CheckBuffer(object))
        return 0;
    if (!owner_begin(argument, session))
        return -1;
    Py_buffer *buffer = &argument->owner->buffer;
    if (PyObject_GetBuffer(object, buffer, PyBUF_RECORDS_RO) != 0) {
        PyErr_Clear(); // JAX offers the protocol for its GPU arrays too, and then refuses
        return 0;
    }
    kiln_array *array = &argument->array;
    if (!find_type(&array->type, code_of_format(buffer->format ? buffer->format : "B"), 8 * buffer->itemsize))
        return -1;
    if (buffer->ndim == 0 && buffer->readonly) { // such as numpy.float32(2)
        argument->kind = ARGUMENT_SCALAR;
        argument->type = array->type;
        memcpy(argument->bytes, buffer->buf, (size_t)buffer->itemsize);
        scalar_remember(object, array->type);
        return 1;
    }
    if (array->type == KILN_UINT8 && buffer->ndim == 1 && PyObject_HasAttr(object, names.dtype) &&
        PyObject_Size(object) < 0) { // numpy.datetime64 passes for its bytes
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "Kiln does not take %R", object);
        return -1;
    }
    if (!array_begin(argument, buffer->ndim))
        return -1;
    array->data = buffer->buf;
    array->device = KILN_HOST;
    array->is_read_only = buffer->readonly;
    for (int axis = 0; axis < buffer->ndim; axis++) {
        array->shape[buffer->ndim - 1 - axis] = buffer->shape[axis];
        if (buffer->strides && !array_set_stride(array, axis, buffer->strides[axis]))
            return -1;
    }
    return 1;
}

// Asks for a versioned capsule that is no copy, or for a legacy one from a producer that predates those. The producer
// makes our stream wait for its own. DLPack numbers CUDA's default stream 1.
static PyObject *request_capsule(PyObject *object, const Session *session, bool is_gpu)
{
    static PyObject *empty, *options;
    if (!options) {
        empty = PyTuple_New(0);
        options = Py_BuildValue("{s:(ii),s:O}", "max_version", 1, 0, "copy", Py_False);
    }
    PyObject *method = PyObject_GetAttr(object, names.__dlpack__);
    PyObject *stream = is_gpu ? PyLong_FromVoidPtr(session->stream ? session->stream : (void *)1) : Py_NewRef(Py_None);
    PyObject *keywords = method && stream ? PyDict_Copy(options) : NULL;
    bool is_ready = keywords && PyDict_SetItemString(keywords, "stream", stream) == 0;
    PyObject *capsule = is_ready ? PyObject_Call(method, empty, keywords) : NULL;
    if (is_ready && !capsule && PyErr_ExceptionMatches(PyExc_TypeError)) {
        PyErr_Clear();
        PyDict_DelItemString(keywords, "max_version");
        PyDict_DelItemString(keywords, "copy");
        capsule = PyObject_Call(method, empty, keywords);
    }
    Py_XDECREF(method);
    Py_XDECREF(stream);
    Py_XDECREF(keywords);
    return capsule;
}

// JAX's arrays are immutable, which its capsules do not say.
static bool is_from_jax(PyObject *object)
{
    PyObject *module = PyObject_GetAttr((PyObject *)Py_TYPE(object), names.__module__);
    const char *text = module ? PyUnicode_AsUTF8AndSize(module, NULL) : NULL;
    bool is_jax = text && strncmp(text, "jax", strlen("jax")) == 0;
    Py_XDECREF(module);
    PyErr_Clear();
    return is_jax;
}

static const DlTensor *open_capsule(PyObject *capsule, bool *is_read_only)
{
    if (!PyCapsule_IsValid(capsule, "dltensor_versioned"))
        return PyCapsule_GetPointer(capsule, "dltensor"); // a DlLegacy starts with its tensor
    const DlVersioned *versioned = PyCapsule_GetPointer(capsule, "dltensor_versioned");
    if (versioned->major != 1)
        return (void *)PyErr_Format(PyExc_BufferError, "Kiln reads DLPack 1, not %u", versioned->major);
    *is_read_only |= versioned->flags & DL_READ_ONLY;
    return &versioned->tensor;
}

bool tensor_read(Argument *argument, const DlTensor *tensor)
{
    kiln_array *array = &argument->array;
    if (!is_gpu_memory(tensor->device_type) && tensor->device_type != DL_CPU && tensor->device_type != DL_CUDA_HOST)
        return PyErr_Format(PyExc_ValueError, "the array is on a device of DLPack type %d", tensor->device_type);
    if (!find_type(&array->type, tensor->lanes == 1 ? tensor->code : -1, tensor->bits) ||
        !array_begin(argument, tensor->ndim))
        return false;
    array->data = (char *)tensor->data + tensor->byte_offset;
    array->device = is_gpu_memory(tensor->device_type) ? tensor->device_id : KILN_HOST;
    array->is_strided = tensor->strides;
    for (int axis = 0; axis < tensor->ndim; axis++) {
        array->shape[tensor->ndim - 1 - axis] = tensor->shape[axis];
        array->strides[tensor->ndim - 1 - axis] = tensor->strides ? tensor->strides[axis] : 0;
    }
    return true;
}

// The capsule is kept unconsumed, so dropping it calls the producer's deleter.
int dlpack_read(Argument *argument, Session *session, PyObject *object)
{
    if (!PyObject_HasAttr((PyObject *)Py_TYPE(object), names.__dlpack_device__))
        return 0;
    PyObject *device = PyObject_CallMethodObjArgs(object, names.__dlpack_device__, NULL);
    int device_type = 0;
    int device_id = 0;
    bool ok = device && PyArg_Parse(device, "(ii)", &device_type, &device_id);
    Py_XDECREF(device);
    if (!ok || !owner_begin(argument, session) || (is_gpu_memory(device_type) && !session_find_backend(session)))
        return -1;
    argument->array.is_read_only = is_from_jax(object);
    PyObject *capsule = argument->owner->object = request_capsule(object, session, is_gpu_memory(device_type));
    const DlTensor *tensor = capsule ? open_capsule(capsule, &argument->array.is_read_only) : NULL;
    return tensor && tensor_read(argument, tensor) ? 1 : -1;
}

bool axes_read(Argument *argument, PyObject *shape, PyObject *strides)
{
    kiln_array *array = &argument->array;
    Py_ssize_t stride_count = strides ? PyTuple_Size(strides) : 0;
    if (!array_begin(argument, PyTuple_Size(shape)))
        return false;
    for (int axis = 0; axis < array->ndims && !PyErr_Occurred(); axis++) {
        array->shape[array->ndims - 1 - axis] = PyLong_AsLongLong(PyTuple_GetItem(shape, axis));
        if (axis < stride_count && !PyErr_Occurred())
            array_set_stride(array, axis, PyLong_AsSsize_t(PyTuple_GetItem(strides, axis)));
    }
    return !PyErr_Occurred();
}

bool interface_read(Argument *argument, Session *session, PyObject *fields)
{
    kiln_array *array = &argument->array;
    PyObject *object, *shape, *strides;
    unsigned long long address;
    int type, is_read_only;
    if (!owner_begin(argument, session) || !session_find_backend(session) ||
        !PyArg_ParseTuple(fields, "OKiiO!O!p", &object, &address, &type, &array->device, &PyTuple_Type, &shape,
                          &PyTuple_Type, &strides, &is_read_only))
        return false;
    argument->owner->object = Py_NewRef(object);
    array->data = (void *)(uintptr_t)address;
    array->type = (kiln_type)type;
    array->is_read_only = is_read_only;
    return axes_read(argument, shape, strides);
}
