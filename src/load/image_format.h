// image_format.h: what the image's writer and reader agree on. Both are from one build, so there is no version.
//
// The image is a header, records, and a table of their offsets. A record is a kind
// and a run of variable-length numbers, and mentions others by their number, where
// 0 stands for NULL. Each `write_x` in image_write.c has its `read_x` in image_read.c.
#pragma once

#include "object/method.h"

typedef struct {
    uint64_t unique_names;
    uint32_t record_count;
    uint32_t offsets;                    // where the table of uint32_t is
    uint32_t sources;                    // a count, then each file's name and a NUL
    uint32_t native;                     // a count, then the records of the type names that C declares
    uint32_t core, main, packages, base; // module records
} ImageHeader;

typedef enum {
    RECORD_SYMBOL,
    RECORD_MODULE,
    RECORD_TYPENAME,
    RECORD_TYPE,
    RECORD_METHOD,
    RECORD_CODE,
    RECORD_OBJECT,
} RecordKind;

// A type record starts with a TypeKind, or with this for the value of a declared name.
enum { TYPE_WRAPPER = TYPE_BOTTOM + 1 };

// A module's bindings are an open-addressed table of these, whose size is a power of two.
typedef struct {
    uint32_t hash;   // the low half of the name's
    uint32_t offset; // of the binding; 0 in an empty slot
} BindingSlot;

enum {
    BINDING_CONST = 1,
    BINDING_OWNED = 2,
    BINDING_IMPORTED = 4,
    BINDING_EXTENSIBLE = 8,
    BINDING_EXPORTED = 16,
    BINDING_PUBLIC = 32,
};

// The kind of record that an immortal value points at.
static inline RecordKind immortal_kind(const Context *cx, const Type *type)
{
    const CoreTypes *t = &cx->types;
    if (type == t->Symbol)
        return RECORD_SYMBOL;
    if (type == t->Module)
        return RECORD_MODULE;
    if (type == t->TypeName)
        return RECORD_TYPENAME;
    if (type == t->Method)
        return RECORD_METHOD;
    return type == t->Code ? RECORD_CODE : RECORD_TYPE;
}

// The declaration behind a value that C binds in Core: a type's own, or a function's type's.
static inline TypeName *declaration_of(const Context *cx, Value value)
{
    if (!is_type_term(cx, value))
        return value.type->name;
    Type *type = type_unwrap(value.as_type);
    return type->kind == TYPE_DATA ? type->name : NULL;
}
