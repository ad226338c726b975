// arguments.c: Python objects as Kiln's values.
#include "native.h"

static bool set_scalar(Argument *argument, kiln_type type, const void *bytes, size_t size)
{
    argument->kind = ARGUMENT_SCALAR;
    argument->type = type;
    memcpy(argument->bytes, bytes, size);
    return !PyErr_Occurred();
}

static bool read_string(Argument *argument, PyObject *object)
{
    argument->kind = ARGUMENT_STRING;
    argument->object = Py_NewRef(object);
    return PyArg_Parse(object, "s", &argument->text);
}

static bool read_handle(Argument *argument, Session *session, PyObject *object)
{
    if (((Handle *)object)->session != session) {
        PyErr_SetString(PyExc_ValueError, "the value belongs to another context");
        return false;
    }
    argument->kind = ARGUMENT_HANDLE;
    argument->object = Py_NewRef(object);
    return true;
}

// The package's Python code gives a Handle, or the fields of an array interface.
static bool read_converted(Argument *argument, const Reader *reader, PyObject *object)
{
    Session *session = reader->session;
    PyObject *on_device = reader->on_device ? Py_True : Py_False;
    PyObject *converted = PyObject_CallFunctionObjArgs(session->convert, session, object, on_device, NULL);
    bool ok = converted &&
              (Py_IS_TYPE(converted, (PyTypeObject *)handle_class) ? read_handle(argument, session, converted)
                                                                   : interface_read(argument, session, converted));
    Py_XDECREF(converted);
    return ok;
}

static bool check_device(Argument *argument, const Session *session, bool on_device)
{
    bool is_host = argument->array.device == KILN_HOST;
    if (argument->kind != ARGUMENT_ARRAY || (is_host && !on_device))
        return true;
    if (is_host == session->has_gpu) {
        PyErr_SetString(PyExc_ValueError, is_host ? "the array is in the host's memory, but this context's kernels run "
                                                    "on the GPU: move it there, or use Context(backend=\"cpu\")"
                                                  : "the array is on a GPU, but this context's kernels run on the CPU");
        return false;
    }
    if (is_host)
        argument->array.device = 0;
    return true;
}

// The memory of NumPy's masked arrays and of PyTorch's negated views holds other values than they show.
static bool check_values_are_stored(PyObject *object)
{
    PyObject *type = (PyObject *)Py_TYPE(object);
    if (!PyObject_HasAttr(type, names.is_neg))
        return !PyObject_HasAttr(type, names.recordmask) ||
               PyErr_Format(PyExc_TypeError, "Kiln does not take masked arrays: pass `filled()`");
    PyObject *is_negated = PyObject_CallMethodObjArgs(object, names.is_neg, NULL);
    if (is_negated == Py_True)
        PyErr_SetString(PyExc_TypeError, "Kiln does not take lazily negated tensors: pass `resolve_neg()`");
    Py_XDECREF(is_negated);
    return !PyErr_Occurred();
}

static bool read_other(Argument *argument, Reader *reader, PyObject *object)
{
    Session *session = reader->session;
    int found = check_values_are_stored(object) ? buffer_read(argument, session, object) : -1;
    if (found == 0)
        found = exchange_read(argument, session, object);
    if (found == 0)
        found = dlpack_read(argument, session, object);
    if (found == 0)
        found = read_converted(argument, reader, object) ? 1 : -1;
    return found > 0 && check_device(argument, session, reader->on_device);
}

bool argument_read(Argument *argument, Reader *reader, PyObject *object)
{
    Session *session = reader->session;
    *argument = (Argument){0};
    if (Py_IS_TYPE(object, (PyTypeObject *)handle_class))
        return read_handle(argument, session, object);
    if (cupy_read(argument, reader, object) || scalar_read(argument, object))
        return true;
    if (PyBool_Check(object))
        return set_scalar(argument, KILN_BOOL, &(bool){object == Py_True}, sizeof(bool));
    if (PyLong_Check(object))
        return set_scalar(argument, KILN_INT64, &(int64_t){PyLong_AsLongLong(object)}, sizeof(int64_t));
    if (PyFloat_Check(object))
        return set_scalar(argument, KILN_FLOAT64, &(double){PyFloat_AsDouble(object)}, sizeof(double));
    if (PyUnicode_Check(object))
        return read_string(argument, object);
    if (PyObject_TypeCheck(object, (PyTypeObject *)value_class))
        return read_handle(argument, session, ((Value *)object)->handle);
    return read_other(argument, reader, object);
}

void argument_clear(Argument *argument)
{
    Py_XDECREF(argument->object);
    if (argument->owner)
        owner_free(argument->owner);
}

kiln_value *argument_value(Argument *argument, Session *session)
{
    Owner *owner = argument->owner;
    switch (argument->kind) {
    case ARGUMENT_HANDLE: return ((Handle *)argument->object)->value;
    case ARGUMENT_SCALAR: return kiln_scalar(session->context, argument->type, argument->bytes);
    case ARGUMENT_STRING: return kiln_string(session->context, argument->text);
    default: argument->owner = NULL; return kiln_wrap(session->context, &argument->array, owner_return, owner);
    }
}
