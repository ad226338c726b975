// calls.c: calling functions and launching kernels.
#include "native.h"

enum { FEW_ARGUMENTS = 12 };

typedef struct {
    Argument *items;
    kiln_value **values;
    int count;
    Argument few_items[FEW_ARGUMENTS];
    kiln_value *few_values[FEW_ARGUMENTS];
} Arguments;

static void arguments_free(Arguments *arguments)
{
    for (int i = 0; i < arguments->count; i++)
        argument_clear(&arguments->items[i]);
    if (arguments->items != arguments->few_items) {
        free(arguments->items);
        free((void *)arguments->values);
    }
}

// The first is the function.
static bool arguments_read(Arguments *arguments, Reader *reader, PyObject *function, PyObject *const *rest,
                           Py_ssize_t rest_count)
{
    size_t count = 1 + (size_t)rest_count;
    arguments->items = count <= FEW_ARGUMENTS ? arguments->few_items : calloc(count, sizeof(Argument));
    arguments->values = count <= FEW_ARGUMENTS ? arguments->few_values : calloc(count, sizeof(kiln_value *));
    arguments->count = 0;
    if (!arguments->items || !arguments->values)
        return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++)
        if (!argument_read(&arguments->items[arguments->count++], reader, i ? rest[i - 1] : function))
            return false;
    return true;
}

static PyObject *call_function(Session *session, PyObject *const *args, Py_ssize_t count, bool on_device)
{
    if (count < 1)
        return PyErr_Format(PyExc_TypeError, "a call needs a function");
    PyObject *result = NULL;
    Arguments call;
    Visit visit;
    if (arguments_read(&call, &(Reader){session, on_device, false, -1}, args[0], args + 1, count - 1) &&
        visit_begin(&visit, session, true)) {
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

PyObject *session_call(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    return call_function((Session *)self, args, count, false);
}

PyObject *session_call_on_device(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    return session_find_backend((Session *)self) ? call_function((Session *)self, args, count, true) : NULL;
}

static bool same_array(const kiln_array *a, const kiln_array *b)
{
    bool is_same = a->data == b->data && a->type == b->type && a->device == b->device && a->ndims == b->ndims &&
                   a->is_strided == b->is_strided && a->is_read_only == b->is_read_only;
    for (int d = 0; is_same && d < a->ndims; d++)
        is_same = a->shape[d] == b->shape[d] && a->strides[d] == b->strides[d];
    return is_same;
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

bool handle_launch(PyObject *kernel, const kiln_grid *grid, PyObject *const *args, Py_ssize_t count)
{
    Session *session = ((Handle *)kernel)->session;
    if (!session_find_backend(session))
        return false;
    Arguments call;
    Visit visit;
    bool ok = arguments_read(&call, &(Reader){session, true, true, -1}, kernel, args, count) &&
              visit_begin(&visit, session, !session->has_gpu) && visit_end(&visit, launch(session, &call, grid));
    arguments_free(&call);
    return ok;
}
