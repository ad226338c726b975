// shortcuts.c: reading NumPy's scalars, and arrays whose library already works on Kiln's stream.
//
// `__dlpack__` takes longer than a launch does, and what it adds to an array's address and shape is the ordering of
// two streams. With one stream there is nothing to order. Anything unusual is left to the protocols, which also word
// the errors.
#include "native.h"

// CUDA's default stream is both 0 and 1.
static bool is_session_stream(const Session *session, uintptr_t stream)
{
    uintptr_t own = (uintptr_t)session->stream;
    return session->has_gpu && (stream == own || (stream <= 1 && own <= 1));
}

static bool give_up(Argument *argument)
{
    PyErr_Clear();
    argument_clear(argument);
    *argument = (Argument){0};
    return false;
}

// ---- NumPy's scalars, whose class says their type

static PyTypeObject *scalar_classes[KILN_COMPLEX_F64 + 1];

// An array can be without dimensions too, and has a length.
void scalar_remember(PyObject *object, kiln_type type)
{
    if (!scalar_classes[type] && PyObject_HasAttr(object, names.dtype) && !PyObject_HasAttrString(object, "__len__") &&
        !(PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_HEAPTYPE))
        scalar_classes[type] = Py_TYPE(object);
}

bool scalar_read(Argument *argument, PyObject *object)
{
    for (kiln_type type = KILN_BOOL; type <= KILN_COMPLEX_F64; type++) {
        Py_buffer buffer;
        if (!Py_IS_TYPE(object, scalar_classes[type]))
            continue;
        if (PyObject_GetBuffer(object, &buffer, PyBUF_SIMPLE) != 0)
            return give_up(argument);
        argument->kind = ARGUMENT_SCALAR;
        argument->type = type;
        memcpy(argument->bytes, buffer.buf, dl_elements[type].bits / 8);
        PyBuffer_Release(&buffer);
        return true;
    }
    return false;
}

// ---- CuPy, through its arrays' attributes

enum { SEEN_COUNT = 16 };

// Of all that is read from an array, only its shape can change.
typedef struct {
    const PyObject *address;
    PyObject *reference; // weak
    kiln_array array;
} Seen;

static struct {
    Seen seen[SEEN_COUNT];
    unsigned next_seen;
    PyObject *array_class, *current_stream;
    PyObject *types; // from dtype to kiln_type
} cupy;

// An array can be CuPy's only once the program has imported it.
static bool find_cupy(void)
{
    if (cupy.array_class || !PyDict_GetItem(PyImport_GetModuleDict(), names.cupy))
        return cupy.array_class;
    PyObject *module = PyImport_ImportModule("kiln._arguments");
    PyObject *found = module ? PyObject_CallMethod(module, "cupy_parts", NULL) : NULL; // kept for good
    if (!found || !PyArg_ParseTuple(found, "OOO", &cupy.array_class, &cupy.current_stream, &cupy.types))
        PyErr_Clear();
    Py_XDECREF(module);
    return cupy.array_class;
}

static bool read_number(PyObject *object, PyObject *name, long *number)
{
    PyObject *attribute = object ? PyObject_GetAttr(object, name) : NULL;
    *number = attribute ? PyLong_AsLong(attribute) : -1;
    Py_XDECREF(attribute);
    return *number >= 0;
}

static bool cupy_is_in_step(Reader *reader, long device)
{
    if (reader->cupy_device == device)
        return true;
    PyObject *number = PyLong_FromLong(device);
    PyObject *stream = number ? PyObject_CallFunctionObjArgs(cupy.current_stream, number, NULL) : NULL;
    long handle;
    if (read_number(stream, names.ptr, &handle) && is_session_stream(reader->session, (uintptr_t)handle))
        reader->cupy_device = device;
    Py_XDECREF(stream);
    Py_XDECREF(number);
    return reader->cupy_device == device;
}

static bool cupy_read_memory(Argument *argument, PyObject *object)
{
    PyObject *memory = PyObject_GetAttr(object, names.data);
    long address = 0, device = 0;
    bool ok = read_number(memory, names.ptr, &address) && read_number(memory, names.device_id, &device);
    Py_XDECREF(memory);
    argument->array.data = (void *)address;
    argument->array.device = (int)device;
    return ok;
}

static bool cupy_read_type(Argument *argument, PyObject *object)
{
    PyObject *dtype = PyObject_GetAttr(object, names.dtype);
    PyObject *type = dtype ? PyDict_GetItemWithError(cupy.types, dtype) : NULL;
    if (type)
        argument->array.type = (kiln_type)PyLong_AsLong(type);
    Py_XDECREF(dtype);
    return type;
}

static bool cupy_read_axes(Argument *argument, PyObject *object)
{
    PyObject *is_dense = PyObject_GetAttr(object, names._c_contiguous);
    PyObject *shape = is_dense ? PyObject_GetAttr(object, names.shape) : NULL;
    PyObject *strides = shape && is_dense != Py_True ? PyObject_GetAttr(object, names.strides) : NULL;
    bool ok = shape && (strides || is_dense == Py_True) && axes_read(argument, shape, strides);
    Py_XDECREF(is_dense);
    Py_XDECREF(shape);
    Py_XDECREF(strides);
    return ok;
}

// Assigning to `shape` keeps the number of elements, so a vector that is still one has its length.
static bool cupy_has_shape(PyObject *object, const kiln_array *array)
{
    long ndims;
    if (array->ndims <= 1)
        return read_number(object, names.ndim, &ndims) && ndims == array->ndims;
    PyObject *shape = PyObject_GetAttr(object, names.shape);
    bool is_same = shape && PyTuple_Size(shape) == array->ndims;
    for (int axis = 0; is_same && axis < array->ndims; axis++)
        is_same = PyLong_AsLongLong(PyTuple_GetItem(shape, axis)) == array->shape[array->ndims - 1 - axis];
    Py_XDECREF(shape);
    return is_same;
}

static bool cupy_recall(Argument *argument, PyObject *object)
{
    for (Seen *seen = cupy.seen; seen < cupy.seen + SEEN_COUNT; seen++) {
        if (seen->address != object)
            continue;
        PyObject *living = PyObject_CallNoArgs(seen->reference);
        Py_XDECREF(living);
        argument->kind = ARGUMENT_ARRAY;
        argument->array = seen->array;
        if (living == object && cupy_has_shape(object, &argument->array))
            return true;
        seen->address = NULL;
        return give_up(argument);
    }
    return false;
}

static bool cupy_read_anew(Argument *argument, PyObject *object)
{
    if (!cupy_read_memory(argument, object) || !cupy_read_type(argument, object) || !cupy_read_axes(argument, object))
        return false;
    PyObject *reference = PyWeakref_NewRef(object, NULL);
    if (!reference)
        return false;
    Seen *oldest = &cupy.seen[cupy.next_seen++ % SEEN_COUNT];
    Py_XDECREF(oldest->reference);
    *oldest = (Seen){object, reference, argument->array};
    return true;
}

bool cupy_read(Argument *argument, Reader *reader, PyObject *object)
{
    if (!reader->session->has_gpu || !find_cupy() || !Py_IS_TYPE(object, (PyTypeObject *)cupy.array_class))
        return false;
    if (!(cupy_recall(argument, object) || cupy_read_anew(argument, object)) ||
        !cupy_is_in_step(reader, argument->array.device) ||
        !(reader->is_launch || owner_begin(argument, reader->session)))
        return give_up(argument);
    if (argument->owner)
        argument->owner->object = Py_NewRef(object);
    return true;
}

// ---- PyTorch, through DLPack's table of C functions

static const DlExchange *find_exchange(PyObject *object)
{
    PyObject *capsule = PyObject_GetAttr((PyObject *)Py_TYPE(object), names.__dlpack_c_exchange_api__);
    const DlExchange *exchange = capsule ? PyCapsule_GetPointer(capsule, "dlpack_exchange_api") : NULL;
    Py_XDECREF(capsule);
    return exchange && exchange->major == 1 ? exchange : NULL;
}

// The table hands over tensors that `__dlpack__` refuses: those that need gradients, and lazily conjugated ones.
static bool is_plain_tensor(PyObject *object, const DlTensor *tensor)
{
    PyObject *needs_gradient = PyObject_GetAttr(object, names.requires_grad);
    bool is_plain = needs_gradient == Py_False && tensor->code != DL_COMPLEX;
    Py_XDECREF(needs_gradient);
    return is_plain;
}

static bool exchange_is_in_step(const DlExchange *exchange, const Session *session, const DlTensor *tensor)
{
    void *stream;
    return tensor->device_type == DL_CPU ||
           (tensor->device_type == DL_CUDA && exchange->current_stream(DL_CUDA, tensor->device_id, &stream) == 0 &&
            is_session_stream(session, (uintptr_t)stream));
}

bool exchange_read(Argument *argument, Session *session, PyObject *object)
{
    const DlExchange *exchange = find_exchange(object);
    DlVersioned *exported;
    if (!exchange || !owner_begin(argument, session) || exchange->export_array(object, &exported) != 0)
        return give_up(argument);
    argument->owner->tensor = exported;
    argument->array.is_read_only = exported->flags & DL_READ_ONLY;
    return (exported->major == 1 && is_plain_tensor(object, &exported->tensor) &&
            exchange_is_in_step(exchange, session, &exported->tensor) && tensor_read(argument, &exported->tensor)) ||
           give_up(argument);
}
