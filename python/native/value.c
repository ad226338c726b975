// value.c: the base of kiln.Value. `launch` is here because a method in Python would add a fifth to its time.
#include "native.h"

static PyObject *value_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    (void)keywords;
    PyObject *handle, *results;
    Value *value =
        PyArg_ParseTuple(args, "O!O", handle_class, &handle, &results) ? (Value *)PyType_GenericAlloc(type, 0) : NULL;
    if (value)
        value->handle = Py_NewRef(handle);
    return (PyObject *)value;
}

static void value_dealloc(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    Py_DECREF(((Value *)self)->handle);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static bool read_integer(PyObject *object, int64_t *number)
{
    *number = PyLong_AsLongLong(object);
    return *number != -1 || !PyErr_Occurred();
}

static bool read_extents(PyObject *object, int64_t *extents)
{
    bool is_tuple = !PyLong_CheckExact(object) && PyTuple_Check(object);
    Py_ssize_t count = is_tuple ? PyTuple_Size(object) : 1;
    if (count < 1 || count > 3)
        return PyErr_Format(PyExc_TypeError, "blocks and threads have one to three extents, not %R", object);
    for (int axis = 0; axis < count; axis++) {
        if (!read_integer(is_tuple ? PyTuple_GetItem(object, axis) : object, &extents[axis]))
            return false;
        if (extents[axis] < 1)
            return PyErr_Format(PyExc_ValueError, "blocks and threads must be positive, not %R", object);
    }
    return true;
}

static bool is_named(PyObject *name, PyObject *wanted)
{
    return name == wanted || PyUnicode_Compare(name, wanted) == 0;
}

static bool read_option(kiln_grid *grid, PyObject *name, PyObject *value)
{
    if (is_named(name, names.threads))
        return read_extents(value, grid->threads);
    if (is_named(name, names.blocks))
        return read_extents(value, grid->blocks);
    if (is_named(name, names.shmem))
        return read_integer(value, &grid->shared_bytes);
    return PyErr_Format(PyExc_TypeError, "launch takes the keywords blocks, threads and shmem, not %R", name);
}

static PyObject *value_launch(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *keywords)
{
    kiln_grid grid = {.blocks = {1}, .threads = {1}};
    for (Py_ssize_t i = keywords ? PyTuple_Size(keywords) : 0; i-- > 0;)
        if (!read_option(&grid, PyTuple_GetItem(keywords, i), args[count + i]))
            return NULL;
    return handle_launch(((Value *)self)->handle, &grid, args, count) ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef methods[] = {
    {"launch", (PyCFunction)(void (*)(void))value_launch, METH_FASTCALL | METH_KEYWORDS,
     "launch($self, /, *args, blocks=1, threads=1, shmem=0)\n--\n\n"
     "Launch the function as a kernel, like `@cuda`. On a GPU this returns before the kernel has run."},
    {0},
};

static PyType_Slot slots[] = {{Py_tp_new, value_new}, {Py_tp_dealloc, value_dealloc}, {Py_tp_methods, methods}, {0}};

PyType_Spec value_spec = {"kiln._native.Value", sizeof(Value), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
