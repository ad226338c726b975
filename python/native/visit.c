// visit.c: entering and leaving Kiln: the lock, the GIL, Ctrl-C, errors, and deferred releases.
#include "native.h"

// Only the main thread gets signals in Python, so one visit at a time uses these.
static kiln_context *interruptible;
static struct sigaction python_action;

static void on_interrupt(int number)
{
    kiln_interrupt(interruptible);
    python_action.sa_handler(number);
}

static bool catch_interrupt(kiln_context *context)
{
    if (PyThread_get_thread_ident() != main_thread || sigaction(SIGINT, NULL, &python_action) != 0 ||
        python_action.sa_handler == SIG_IGN || python_action.sa_handler == SIG_DFL ||
        python_action.sa_flags & SA_SIGINFO)
        return false;
    interruptible = context;
    return sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL) == 0;
}

void owner_return(void *argument)
{
    Owner *owner = argument;
    owner->next = owner->session->returned;
    owner->session->returned = owner;
}

void owner_free(Owner *owner)
{
    if (owner->buffer.obj)
        PyBuffer_Release(&owner->buffer);
    if (owner->tensor && owner->tensor->deleter)
        owner->tensor->deleter(owner->tensor);
    Py_XDECREF(owner->object);
    free(owner);
}

static Owner *unlock(Session *session)
{
    Owner *returned = session->returned;
    session->returned = NULL;
    pthread_mutex_unlock(&session->lock);
    return returned;
}

static void free_owners(Owner *owner)
{
    for (Owner *next; owner; owner = next) {
        next = owner->next;
        owner_free(owner);
    }
}

static bool raise_error(const char *type, const char *report)
{
    PyObject *message = PyUnicode_DecodeUTF8(report, (Py_ssize_t)strlen(report), "replace");
    PyObject *error = message ? PyObject_CallFunction(error_class, "sN", type, message) : NULL;
    if (error)
        PyErr_SetObject(error_class, error);
    Py_XDECREF(error);
    return false;
}

bool visit_begin(Visit *visit, Session *session, bool may_be_long)
{
    if (session->is_closed)
        return raise_error("ArgumentError", "ArgumentError: the context is closed");
    kiln_value **dropped = session->dropped;
    int dropped_count = session->dropped_count;
    session->dropped = NULL;
    session->dropped_count = 0;

    *visit = (Visit){.session = session, .thread = PyEval_SaveThread()};
    pthread_mutex_lock(&session->lock);
    // Another thread may have closed it meanwhile. Kiln then refuses each call on the NULL context.
    for (int i = 0; i < dropped_count; i++)
        kiln_release(session->context, dropped[i]);
    free((void *)dropped);
    visit->catches_interrupt = may_be_long && catch_interrupt(session->context);
    return true;
}

bool visit_end(Visit *visit, bool ok)
{
    kiln_context *context = visit->session->context;
    if (visit->catches_interrupt)
        sigaction(SIGINT, &python_action, NULL);
    fflush(stdout);
    char *type = ok ? NULL : strdup(kiln_error_type(context));
    char *report = ok ? NULL : strdup(kiln_error(context));
    Owner *returned = unlock(visit->session);
    PyEval_RestoreThread(visit->thread);
    free_owners(returned);
    if (!ok && PyErr_CheckSignals() == 0)
        raise_error(type ? type : "OutOfMemoryError", report ? report : "");
    free(type);
    free(report);
    return ok;
}

PyObject *visit_end_with(Visit *visit, kiln_value *result)
{
    Handle *handle = visit_end(visit, result) ? PyObject_New(Handle, (PyTypeObject *)handle_class) : NULL;
    if (handle) {
        handle->session = (Session *)Py_NewRef((PyObject *)visit->session);
        handle->value = result;
        handle->is_exported = false;
    }
    return (PyObject *)handle;
}

void session_finish(Session *session)
{
    if (!session->is_closed || session->exported)
        return;
    PyThreadState *thread = PyEval_SaveThread();
    pthread_mutex_lock(&session->lock);
    kiln_close(session->context);
    session->context = NULL;
    fflush(stdout);
    Owner *returned = unlock(session);
    PyEval_RestoreThread(thread);
    free_owners(returned);
}

// If another thread is inside Kiln, the value waits for the next visit.
static void drop_value(Session *session, kiln_value *value)
{
    if (pthread_mutex_trylock(&session->lock) == 0) {
        kiln_release(session->context, value);
        free_owners(unlock(session));
        return;
    }
    void *grown = realloc((void *)session->dropped, sizeof value * (size_t)(session->dropped_count + 1));
    if (grown) {
        session->dropped = grown;
        session->dropped[session->dropped_count++] = value;
    }
}

void handle_dealloc(PyObject *self)
{
    Handle *handle = (Handle *)self;
    Session *session = handle->session;
    drop_value(session, handle->value);
    if (handle->is_exported) {
        session->exported--;
        session_finish(session);
    }
    PyObject_Free(self);
    Py_DECREF(session);
    Py_DECREF(handle_class);
}
