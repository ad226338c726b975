// session.c: the module, and its Session type, which is a kiln_context.
#include "native.h"

PyObject *error_class, *value_class, *handle_class;
unsigned long main_thread;
Names names;

static PyObject *none_if(bool ok)
{
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyObject *session_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    (void)keywords;
    PyObject *convert;
    Session *session = PyArg_ParseTuple(args, "O", &convert) ? (Session *)PyType_GenericAlloc(type, 0) : NULL;
    if (!session)
        return NULL;
    session->convert = Py_NewRef(convert);
    session->lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    session->context = kiln_open();
    if (session->context)
        return (PyObject *)session;
    Py_DECREF(session);
    return PyErr_NoMemory();
}

static PyObject *session_close(PyObject *self, PyObject *unused)
{
    (void)unused;
    ((Session *)self)->is_closed = true;
    session_finish((Session *)self);
    Py_RETURN_NONE;
}

static void session_dealloc(PyObject *self)
{
    Session *session = (Session *)self;
    PyTypeObject *type = Py_TYPE(self);
    Py_DECREF(session_close(self, NULL));
    Py_DECREF(session->convert);
    PyObject_Free(self);
    Py_DECREF(type);
}

// This starts CUDA, so it waits until a device is needed. Work then goes to the default stream, as other libraries'
// does.
bool session_find_backend(Session *session)
{
    Visit visit;
    if (session->knows_backend || !visit_begin(&visit, session, true))
        return session->knows_backend;
    kiln_context *k = session->context;
    kiln_value *answer = kiln_eval(k, "Base.require(Main, :CUDA).backend() === :cuda", NULL);
    int64_t has_gpu = 0;
    bool ok = kiln_to_int(k, answer, &has_gpu) && kiln_set_stream(k, 0, NULL);
    kiln_release(k, answer);
    if (!visit_end(&visit, ok))
        return false;
    session->has_gpu = has_gpu;
    return session->knows_backend = true;
}

static PyObject *session_configure(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    const char *option, *value;
    Visit visit;
    return none_if(PyArg_ParseTuple(args, "ss", &option, &value) && visit_begin(&visit, session, false) &&
                   visit_end(&visit, kiln_configure(session->context, option, value)));
}

static PyObject *session_eval(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    const char *source, *name;
    Visit visit;
    if (!PyArg_ParseTuple(args, "ss", &source, &name) || !visit_begin(&visit, session, true))
        return NULL;
    return visit_end_with(&visit, kiln_eval(session->context, source, name));
}

static PyObject *session_include(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    const char *path;
    Visit visit;
    if (!PyArg_ParseTuple(args, "y", &path) || !visit_begin(&visit, session, true))
        return NULL;
    return visit_end_with(&visit, kiln_include(session->context, path));
}

static PyObject *session_get(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    const char *name;
    Visit visit;
    if (!PyArg_ParseTuple(args, "s", &name) || !visit_begin(&visit, session, false))
        return NULL;
    return visit_end_with(&visit, kiln_get(session->context, name));
}

static PyObject *session_set_stream(PyObject *self, PyObject *args)
{
    Session *session = (Session *)self;
    int device;
    unsigned long long address;
    Visit visit;
    if (!PyArg_ParseTuple(args, "iK", &device, &address) || !session_find_backend(session) ||
        !visit_begin(&visit, session, false))
        return NULL;
    for (int i = 0; i < WRAPPED_COUNT; i++) { // they would make the new stream wait for the old
        kiln_release(session->context, session->wrapped[i].value);
        session->wrapped[i].value = NULL;
    }
    void *stream = (void *)(uintptr_t)address;
    if (!visit_end(&visit, kiln_set_stream(session->context, device, stream)))
        return NULL;
    session->stream = stream;
    Py_RETURN_NONE;
}

static PyObject *session_synchronize(PyObject *self, PyObject *unused)
{
    (void)unused;
    Session *session = (Session *)self;
    Visit visit;
    return none_if(visit_begin(&visit, session, true) && visit_end(&visit, kiln_synchronize(session->context)));
}

static PyMethodDef session_methods[] = {
    {"configure", session_configure, METH_VARARGS, NULL},
    {"eval", session_eval, METH_VARARGS, NULL},
    {"include", session_include, METH_VARARGS, NULL},
    {"get", session_get, METH_VARARGS, NULL},
    {"call", (PyCFunction)(void (*)(void))session_call, METH_FASTCALL, NULL},
    {"call_on_device", (PyCFunction)(void (*)(void))session_call_on_device, METH_FASTCALL, NULL},
    {"set_stream", session_set_stream, METH_VARARGS, NULL},
    {"synchronize", session_synchronize, METH_NOARGS, NULL},
    {"close", session_close, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot session_slots[] = {
    {Py_tp_new, session_new}, {Py_tp_dealloc, session_dealloc}, {Py_tp_methods, session_methods}, {0}};
static PyType_Spec session_spec = {"kiln._native.Session", sizeof(Session), 0, Py_TPFLAGS_DEFAULT, session_slots};

// setup(error_class, main_thread), which importing the package calls
static PyObject *setup(PyObject *module, PyObject *args)
{
    (void)module;
    if (!PyArg_ParseTuple(args, "O!k", &PyType_Type, &error_class, &main_thread))
        return NULL;
    Py_INCREF(error_class);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {{"setup", setup, METH_VARARGS, NULL}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "kiln._native", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void)
{
#define INTERN(name) names.name = PyUnicode_InternFromString(#name);
    NAMES(INTERN)
#undef INTERN
    PyObject *module = PyModule_Create(&definition);
    PyObject *session_class = PyType_FromSpec(&session_spec);
    handle_class = PyType_FromSpec(&handle_spec);
    value_class = PyType_FromSpec(&value_spec);
    if (module && (PyModule_AddObjectRef(module, "Value", value_class) ||
                   PyModule_AddObjectRef(module, "Session", session_class) ||
                   PyModule_AddObjectRef(module, "Handle", handle_class) ||
                   PyModule_AddStringConstant(module, "VERSION", KILN_VERSION)))
        Py_CLEAR(module);
    Py_XDECREF(session_class);
    return module;
}
