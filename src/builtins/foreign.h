// foreign.h: calls between Julia and C, over libffi. Shared by the foreign*.c files.
#pragma once

#include "object/method.h"

#include <ffi.h>

// A C function's type. `types` is the Tuple of its parameters' Julia types.
typedef struct {
    Type *result, *types;
    int fixed_count;
    Type *boxed_result; // the concrete type of what a call gives
    ffi_cif cif;
} ForeignSignature;

typedef struct Foreign {
    Table signatures, symbols, callbacks;
    Map layouts;          // from a struct's Type to its ffi_type
    Map libraries;        // from a name, as a Symbol, to its handle
    Value callback_error; // thrown in a callback; it goes on once the C function has returned
} Foreign;

// Remembered until teardown. NULL if C has no such function type.
ForeignSignature *foreign_signature(Context *cx, Type *result, Type *types, int fixed_count);
bool foreign_is_ref(Context *cx, const Type *type);

// The address that ccall's first argument stands for: a name, (name, library) or a pointer. NULL if that threw.
void *foreign_address(Context *cx, Value target);

Value foreign_callback(Context *cx, const Value *args, int count);
void foreign_callbacks_free(Context *cx);
