// handle.c: the Handle type, which is a kiln_value, and reading one from Python.
#include "native.h"

static PyObject *handle_text(PyObject *self, PyObject *unused)
{
    (void)unused;
    Handle *handle = (Handle *)self;
    Visit visit;
    if (!visit_begin(&visit, handle->session, true))
        return NULL;
    const char *borrowed = kiln_to_string(handle->session->context, handle->value);
    char *text = borrowed ? strdup(borrowed) : NULL; // another thread may close the context once it is unlocked
    PyObject *result =
        visit_end(&visit, text) ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape") : NULL;
    free(text);
    return result;
}

static PyObject *handle_integer(PyObject *self, PyObject *unused)
{
    (void)unused;
    Handle *handle = (Handle *)self;
    int64_t number = 0;
    Visit visit;
    bool ok = visit_begin(&visit, handle->session, false) &&
              visit_end(&visit, kiln_to_int(handle->session->context, handle->value, &number));
    return ok ? PyLong_FromLongLong(number) : NULL;
}

static PyObject *handle_real(PyObject *self, PyObject *unused)
{
    (void)unused;
    Handle *handle = (Handle *)self;
    double number = 0;
    Visit visit;
    bool ok = visit_begin(&visit, handle->session, false) &&
              visit_end(&visit, kiln_to_float(handle->session->context, handle->value, &number));
    return ok ? PyFloat_FromDouble(number) : NULL;
}

static bool describe(Handle *handle, kiln_array *array)
{
    handle->session->exported += !handle->is_exported;
    handle->is_exported = true;
    Visit visit;
    return visit_begin(&visit, handle->session, false) &&
           visit_end(&visit, kiln_describe(handle->session->context, handle->value, array));
}

static PyObject *reversed_tuple(const int64_t *numbers, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        PyTuple_SetItem(tuple, i, PyLong_FromLongLong(numbers[count - 1 - i]));
    return tuple;
}

static PyObject *handle_describe(PyObject *self, PyObject *unused)
{
    (void)unused;
    kiln_array array;
    if (!describe((Handle *)self, &array))
        return NULL;
    return Py_BuildValue("NiiNNN", PyLong_FromVoidPtr(array.data), (int)array.type, array.device,
                         reversed_tuple(array.shape, array.ndims), reversed_tuple(array.strides, array.ndims),
                         PyBool_FromLong(array.is_read_only));
}

static PyObject *handle_dlpack(PyObject *self, PyObject *is_versioned)
{
    kiln_array array;
    return describe((Handle *)self, &array) ? dlpack_export(self, &array, is_versioned == Py_True) : NULL;
}

static PyMethodDef methods[] = {
    {"text", handle_text, METH_NOARGS, NULL}, {"integer", handle_integer, METH_NOARGS, NULL},
    {"real", handle_real, METH_NOARGS, NULL}, {"describe", handle_describe, METH_NOARGS, NULL},
    {"dlpack", handle_dlpack, METH_O, NULL},  {0},
};

static PyType_Slot slots[] = {{Py_tp_dealloc, handle_dealloc}, {Py_tp_methods, methods}, {0}};

PyType_Spec handle_spec = {"kiln._native.Handle", sizeof(Handle), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
