// calls.c: calling functions and launching kernels.
#include "native.h"

typedef struct {
    Argument *items;
    kiln_value **values;
    int count;
} Arguments;

static void arguments_free(Arguments *arguments)
{
    for (int i = 0; i < arguments->count; i++)
        argument_clear(&arguments->items[i]);
    free(arguments->items);
    free((void *)arguments->values);
}

// The first is the function.
static bool arguments_read(Arguments *arguments, Session *session, PyObject *function, PyObject *rest, bool on_device)
{
    int count = 1 + (int)PyTuple_Size(rest);
    *arguments = (Arguments){calloc((size_t)count, sizeof(Argument)), calloc((size_t)count, sizeof(kiln_value *)), 0};
    if (!arguments->items || !arguments->values)
        return PyErr_NoMemory();
    arguments->count = count;
    for (int i = 0; i < count; i++)
        if (!argument_read(&arguments->items[i], session, i ? PyTuple_GetItem(rest, i - 1) : function, on_device))
            return false;
    return true;
}

PyObject *session_call(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    PyObject *function, *rest, *result = NULL;
    int on_device = 0;
    if (!PyArg_ParseTuple(args, "OO!|p", &function, &PyTuple_Type, &rest, &on_device) ||
        (on_device && !session_find_backend(session)))
        return NULL;
    Arguments call;
    Visit visit;
    if (arguments_read(&call, session, function, rest, on_device) && visit_begin(&visit, session, true)) {
        for (int i = 0; i < call.count; i++)
            call.values[i] = argument_value(&call.items[i], session);
        kiln_value *value = kiln_call(session->context, call.values[0], call.values + 1, call.count - 1);
        for (int i = 0; i < call.count; i++)
            if (call.items[i].kind != ARGUMENT_HANDLE)
                kiln_release(session->context, call.values[i]);
        result = visit_end_with(&visit, value);
    }
    arguments_free(&call);
    return result;
}

static bool same_array(const kiln_array *a, const kiln_array *b)
{
    size_t size = sizeof(int64_t) * (size_t)a->ndims;
    return a->data == b->data && a->type == b->type && a->device == b->device && a->ndims == b->ndims &&
           a->is_strided == b->is_strided && a->is_read_only == b->is_read_only &&
           memcmp(a->shape, b->shape, size) == 0 && memcmp(a->strides, b->strides, size) == 0;
}

// A kernel cannot keep its arguments, so a launch's arrays need no owner and can serve again.
static kiln_value *find_wrapped(const Session *session, const kiln_array *array)
{
    for (int i = 0; i < WRAPPED_COUNT; i++)
        if (session->wrapped[i].value && same_array(&session->wrapped[i].array, array))
            return session->wrapped[i].value;
    return NULL;
}

static void remember_wrapped(Session *session, const kiln_array *array, kiln_value *value)
{
    Wrapped *oldest = &session->wrapped[session->next_wrapped++ % WRAPPED_COUNT];
    kiln_release(session->context, oldest->value);
    *oldest = (Wrapped){*array, value};
}

// The CPU's launches are waited for, since Python may free their memory at any time afterwards.
static bool launch(Session *session, Arguments *call, const kiln_grid *grid)
{
    kiln_context *k = session->context;
    for (int i = 0; i < call->count; i++) {
        Argument *item = &call->items[i];
        call->values[i] = item->kind == ARGUMENT_ARRAY ? find_wrapped(session, &item->array) : NULL;
        item->is_borrowed = call->values[i] || item->kind == ARGUMENT_HANDLE;
        if (!call->values[i])
            call->values[i] =
                item->kind == ARGUMENT_ARRAY ? kiln_wrap(k, &item->array, NULL, NULL) : argument_value(item, session);
    }
    bool ok = kiln_launch(k, call->values[0], grid, call->values + 1, call->count - 1) &&
              (session->has_gpu || kiln_synchronize(k));
    for (int i = 0; i < call->count; i++) {
        if (call->items[i].is_borrowed)
            continue;
        if (call->items[i].kind == ARGUMENT_ARRAY)
            remember_wrapped(session, &call->items[i].array, call->values[i]);
        else
            kiln_release(k, call->values[i]);
    }
    return ok;
}

static int read_size(PyObject *object, void *place)
{
    long long *size = place;
    size[1] = size[2] = 1;
    if (PyTuple_Check(object) ? !PyArg_ParseTuple(object, "L|LL", &size[0], &size[1], &size[2])
                              : !PyArg_Parse(object, "L", &size[0]))
        return 0;
    if (size[0] < 1 || size[1] < 1 || size[2] < 1)
        PyErr_Format(PyExc_ValueError, "blocks and threads must be positive, not %R", object);
    return !PyErr_Occurred();
}

PyObject *session_launch(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    PyObject *kernel, *rest;
    long long blocks[3], threads[3], shared_bytes;
    if (!PyArg_ParseTuple(args, "OO!O&O&L", &kernel, &PyTuple_Type, &rest, read_size, blocks, read_size, threads,
                          &shared_bytes) ||
        !session_find_backend(session))
        return NULL;
    kiln_grid grid = {{blocks[0], blocks[1], blocks[2]}, {threads[0], threads[1], threads[2]}, shared_bytes};
    Arguments call;
    Visit visit;
    bool ok = arguments_read(&call, session, kernel, rest, true) && visit_begin(&visit, session, !session->has_gpu) &&
              visit_end(&visit, launch(session, &call, &grid));
    arguments_free(&call);
    return ok ? Py_NewRef(Py_None) : NULL;
}
