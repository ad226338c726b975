// visit.c: entering and leaving Kiln: the lock, the GIL, Ctrl-C, errors, and deferred releases.
#include "native.h"

#include <stdio_ext.h>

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

// Releases the GIL and takes the lock. Ctrl-C ends the wait for another thread's call.
static bool enter(Visit *visit)
{
    enum { PATIENCE_NANOSECONDS = 50000000, SECOND = 1000000000 };
    pthread_mutex_t *lock = &visit->session->lock;
    visit->thread = PyEval_SaveThread();
    for (int result = pthread_mutex_trylock(lock); result != 0;) {
        struct timespec end;
        clock_gettime(CLOCK_REALTIME, &end);
        end.tv_nsec += PATIENCE_NANOSECONDS;
        end = (struct timespec){end.tv_sec + end.tv_nsec / SECOND, end.tv_nsec % SECOND};
        if ((result = pthread_mutex_timedlock(lock, &end)) == 0)
            break;
        PyEval_RestoreThread(visit->thread);
        if (result == EDEADLK)
            return raise_error("ArgumentError", "ArgumentError: a context cannot be used by code that it is running");
        if (PyErr_CheckSignals() != 0)
            return false;
        visit->thread = PyEval_SaveThread();
    }
    return true;
}

static void release_dropped(Session *session)
{
    for (Dropped *dropped = session->dropped ? atomic_exchange(&session->dropped, NULL) : NULL, *next; dropped;
         dropped = next) {
        next = dropped->next;
        kiln_release(session->context, dropped->value);
        free(dropped);
    }
}

bool visit_begin(Visit *visit, Session *session, bool may_be_long)
{
    if (session->is_closed)
        return raise_error("ArgumentError", "ArgumentError: the context is closed");
    *visit = (Visit){.session = session};
    if (!enter(visit))
        return false;
    // Another thread may have closed it meanwhile. Kiln then refuses each call on the NULL context.
    release_dropped(session);
    visit->catches_interrupt = may_be_long && catch_interrupt(session->context);
    return true;
}

bool visit_end(Visit *visit, bool ok)
{
    kiln_context *context = visit->session->context;
    if (visit->catches_interrupt)
        sigaction(SIGINT, &python_action, NULL);
    if (__fpending(stdout))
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
    if (pthread_mutex_lock(&session->lock) == EDEADLK) { // by code that it is running, so its own end must do it
        PyEval_RestoreThread(thread);
        return;
    }
    release_dropped(session);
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
    Dropped *dropped = malloc(sizeof *dropped);
    if (!dropped)
        return;
    *dropped = (Dropped){session->dropped, value};
    while (!atomic_compare_exchange_weak(&session->dropped, &dropped->next, dropped))
        continue;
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
