// native.h: kiln._native, the part of the Python package that has to be C. _native.pyi lists what it offers.
//
// Arguments are read with the GIL held, into plain C. Kiln then runs without the GIL, under
// its session's lock, and never touches a Python object: what it lets go of is queued.
#pragma once

#define Py_LIMITED_API 0x030b0000
#include <Python.h>

#include "dlpack.h"
#include "kiln.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Keeps a Python array's memory alive.
typedef struct Owner {
    struct Owner *next;
    struct Session *session;
    Py_buffer buffer;
    PyObject *object; // a DLPack capsule, or the array
    DlVersioned *tensor;
} Owner;

typedef struct {
    kiln_array array;
    kiln_value *value;
} Wrapped;

// A value that Python let go of while another thread was inside Kiln.
typedef struct Dropped {
    struct Dropped *next;
    kiln_value *value;
} Dropped;

enum { WRAPPED_COUNT = 16 };

typedef struct Session {
    PyObject ob_base;
    PyObject *convert; // called with an argument of a type that C does not know
    bool is_closed, knows_backend, has_gpu;
    void *stream;
    int exported; // live handles whose elements Python may be pointing at; they put off the real close
    Dropped *_Atomic dropped;

    pthread_mutex_t lock; // guards the rest
    kiln_context *context;
    Owner *returned;
    Wrapped wrapped[WRAPPED_COUNT]; // the last launches' arrays, which are usually the next one's
    unsigned next_wrapped;
} Session;

typedef struct {
    PyObject ob_base;
    Session *session;
    kiln_value *value;
    bool is_exported;
} Handle;

typedef struct {
    PyObject ob_base;
    PyObject *handle;
} Value;

extern PyObject *error_class, *value_class, *handle_class;
extern PyType_Spec handle_spec, value_spec;
extern unsigned long main_thread;

bool session_find_backend(Session *session); // sets has_gpu
PyObject *session_call(PyObject *self, PyObject *const *args, Py_ssize_t count);
PyObject *session_call_on_device(PyObject *self, PyObject *const *args, Py_ssize_t count);
bool handle_launch(PyObject *kernel, const kiln_grid *grid, PyObject *const *args, Py_ssize_t count);

// ---- visit.c: the time during which a thread is inside Kiln.

typedef struct {
    Session *session;
    PyThreadState *thread;
    bool catches_interrupt;
} Visit;

bool visit_begin(Visit *visit, Session *session, bool may_be_long); // false, with an exception, if it is closed
bool visit_end(Visit *visit, bool ok);                              // raises Kiln's error unless `ok`
PyObject *visit_end_with(Visit *visit, kiln_value *result);         // a Handle
void session_finish(Session *session);                              // really closes it, once nothing is exported
void handle_dealloc(PyObject *self);
void owner_return(void *argument); // for Kiln to call, with an Owner
void owner_free(Owner *owner);

// ---- arguments.c

typedef struct {
    enum { ARGUMENT_HANDLE, ARGUMENT_SCALAR, ARGUMENT_STRING, ARGUMENT_ARRAY } kind;
    PyObject *object; // what the handle or the text is borrowed from
    const char *text;
    kiln_type type;
    uint64_t bytes[2];
    kiln_array array;
    Owner *owner;
    bool is_borrowed; // its kiln_value was not made for this call
} Argument;

// What holds for all the arguments of one call.
typedef struct {
    Session *session;
    bool on_device;   // turns the host's arrays into the device's, which only the CPU backend can
    bool is_launch;   // whose arrays need no owner, since a kernel cannot keep them
    long cupy_device; // on which CuPy has been found to use Kiln's stream, or -1
} Reader;

bool argument_read(Argument *argument, Reader *reader, PyObject *object);
void argument_clear(Argument *argument);
kiln_value *argument_value(Argument *argument, Session *session); // in a visit; Kiln takes over the owner

// ---- arrays.c

// These give 1 if the object is such an array, 0 if it is not, and -1 with an exception.
int buffer_read(Argument *argument, Session *session, PyObject *object);
int dlpack_read(Argument *argument, Session *session, PyObject *object);
bool interface_read(Argument *argument, Session *session, PyObject *fields); // as _arguments.py gives them

extern const DlElement dl_elements[]; // indexed by kiln_type
bool owner_begin(Argument *argument, Session *session);
bool axes_read(Argument *argument, PyObject *shape, PyObject *strides); // tuples; strides are in bytes, or NULL
bool tensor_read(Argument *argument, const DlTensor *tensor);

// ---- shortcuts.c. False, with no exception, for what needs one of the protocols.

bool cupy_read(Argument *argument, Reader *reader, PyObject *object);
bool scalar_read(Argument *argument, PyObject *object);
void scalar_remember(PyObject *object, kiln_type type);
bool exchange_read(Argument *argument, Session *session, PyObject *object);

// ---- export.c

PyObject *dlpack_export(PyObject *handle, const kiln_array *array, bool is_versioned);

// ---- session.c

// Attributes' names, interned.
// clang-format off
#define NAMES(X) \
    X(_c_contiguous) X(blocks) X(cupy) X(data) X(device_id) X(dtype) X(is_neg) X(ndim) X(ptr) X(recordmask) \
    X(requires_grad) X(shape) X(shmem) X(strides) X(threads) X(__dlpack__) X(__dlpack_c_exchange_api__) \
    X(__dlpack_device__) X(__module__)
// clang-format on

typedef struct {
#define AS_MEMBER(name) PyObject *name;
    NAMES(AS_MEMBER)
#undef AS_MEMBER
} Names;

extern Names names;
