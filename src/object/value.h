// value.h: run-time values.
//
// A Value is a concrete type and one word. Plain-bits values of up to 8 bytes are
// the word itself, zero-extended. Types, symbols, modules, methods and code are
// pointers that live until teardown. Everything else is a counted Object.
//
// A field or array element whose declared type is plain bits is stored inline
// with C layout; any other holds a whole Value, whose type is NULL while unset.
//
// Ownership: arguments are borrowed and results are owned, unless a comment says
// otherwise. A function that fails returns NO_VALUE (or NULL, or false) and
// leaves the exception in the context: see object/error.h.
#pragma once

#include "support/source.h"
#include "support/table.h"

typedef struct Context Context;
typedef struct Type Type;
typedef struct TypeName TypeName;
typedef struct Module Module;
typedef struct Method Method;
typedef struct Code Code;
typedef uint32_t World;

typedef struct {
    uint64_t hash; // of the text, so the same in every process
    size_t length;
    char text[];
} Symbol;

typedef struct Object {
    Type *type;
    union {
        struct {
            uint32_t count;
            uint32_t tracked_at : 30; // 1 + its place in Context.tracked, or 0
            uint32_t has_finalizer : 1;
            uint32_t is_seen : 1; // by the cycle pass that is running
        };
        struct Object *next_dying;
    };
    _Alignas(16) char data[];
} Object;

typedef struct {
    Type *type;
    union {
        uint64_t bits;
        int64_t integer;
        double real;
        void *pointer;
        Object *object;
        Type *as_type;
        Symbol *symbol;
        Module *module;
        Method *method;
        Code *code;
    };
} Value;

#define NO_VALUE ((Value){0})

// What Object.data holds for the built-in types.
typedef struct {
    int64_t length;
    char bytes[]; // followed by a NUL
} StringData;

typedef struct {
    int64_t length;
    char *elements; // zeroed if they are Values, else uninitialised; freed with the object
} MemoryData;

typedef struct {
    char *elements; // the first one, inside `memory` unless the array wraps foreign data
    Value memory;
    int64_t size[];
} ArrayData;

typedef struct {
    Value head, args; // a Symbol and a Vector{Any}
    Span span;
} ExprData;

typedef struct {
    void (*destroy)(void *handle); // called when the last reference goes; may be NULL
    void *handle;
} ResourceData;

Symbol *symbol_intern(Context *cx, const char *text, size_t length);
Symbol *symbol_of(Context *cx, const char *text);
Symbol *symbol_unique(Context *cx, const char *hint); // "##hint#N"

Object *object_new(Context *cx, Type *type, size_t size); // zeroed, counted once
void object_destroy(Context *cx, Object *object);         // for `release` only

// Between a Value and the bytes of a plain-bits `type`.
Value value_from_bytes(Context *cx, Type *type, const void *bytes);
const void *value_bytes(const Value *value); // also the fields of any struct

// A field or element whose declared type is `type`. Loading an unset one gives NO_VALUE and throws nothing.
Value place_load(Context *cx, Type *type, const void *place);
void place_store(Context *cx, Type *type, void *place, Value value);

Value struct_new(Context *cx, Type *type, const Value *fields, int count); // unchecked; later fields stay unset
Value struct_field(Context *cx, Value object, int index);                  // from 0; NO_VALUE if unset
Value tuple_new(Context *cx, const Value *items, int count);

Value string_new(Context *cx, const char *bytes, size_t length); // `bytes` may be NULL; may throw
Value string_of(Context *cx, const char *text);
Value memory_new(Context *cx, Type *memory_type, int64_t length); // may throw

Value array_new(Context *cx, Type *element, int64_t length);  // a Vector; may throw
Value vector_new(Context *cx, const Value *items, int count); // a Vector{Any}
void vector_push(Context *cx, Value vector, Value item);      // onto a Vector{Any}

bool value_egal(Value a, Value b); // ===
uint64_t value_hash(Value value);  // objectid: the same in every process, except for mutable objects

// Frees garbage that only cycles keep alive. Call it only where every live reference is counted.
void cycles_collect(Context *cx);

static inline StringData *string_data(Value string)
{
    return (StringData *)string.object->data;
}

static inline MemoryData *memory_data(Value memory)
{
    return (MemoryData *)memory.object->data;
}

static inline ArrayData *array_data(Value array)
{
    return (ArrayData *)array.object->data;
}

static inline int vector_length(Value vector)
{
    return (int)array_data(vector)->size[0];
}

static inline Value *vector_items(Value vector) // of a Vector{Any}; borrowed
{
    return (Value *)array_data(vector)->elements;
}
