// identity.c: `===` and `objectid`. They get no context, since tables call them, and so know Core's types by name.
#include "object/module.h"

// Strings are the one mutable declaration that is compared by content.
static bool is_string(const Type *type)
{
    return type->storage == STORED_COUNTED && !type->field_count && type->name->module->parent == type->name->module &&
           strcmp(type->name->name->text, "String") == 0 && strcmp(type->name->module->name->text, "Core") == 0;
}

// Immutable values that are still to be compared. A linked list of them may be longer than the stack is deep.
typedef VEC(Value) Pairs;

static bool word_is_egal(Value a, Value b)
{
    return a.type == b.type && (a.bits == b.bits || !a.type);
}

static bool contents_egal(const Type *type, const char *a, const char *b, Pairs *later)
{
    if (!type->has_padding && !type->has_values)
        return memcmp(a, b, type->size) == 0;
    for (int i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        const void *x = a + field->offset, *y = b + field->offset;
        if (field->is_inline && !contents_egal(field->type, x, y, later))
            return false;
        if (!field->is_inline && !word_is_egal(*(const Value *)x, *(const Value *)y)) {
            vec_push(later, *(const Value *)x);
            vec_push(later, *(const Value *)y);
        }
    }
    return true;
}

static bool outside_is_egal(Value a, Value b, Pairs *later)
{
    if (word_is_egal(a, b))
        return true;
    if (a.type != b.type || a.type->storage == STORED_IMMORTAL)
        return false;
    if (is_string(a.type))
        return string_data(a)->length == string_data(b)->length &&
               memcmp(string_data(a)->bytes, string_data(b)->bytes, (size_t)string_data(a)->length) == 0;
    return !a.type->name->is_mutable && contents_egal(a.type, value_bytes(&a), value_bytes(&b), later);
}

bool value_egal(Value a, Value b)
{
    Pairs later = {0};
    bool is_egal = outside_is_egal(a, b, &later);
    while (is_egal && later.count) {
        b = vec_pop(&later);
        a = vec_pop(&later);
        is_egal = outside_is_egal(a, b, &later);
    }
    if (later.items)
        vec_free(&later);
    return is_egal;
}

static uint64_t hash_to_depth(Value value, int depth);

static uint64_t contents_hash(const Type *type, const char *bytes, int depth)
{
    if (!type->has_padding && !type->has_values)
        return hash_bytes(bytes, type->size);
    uint64_t hash = 0;
    for (int i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        const char *place = bytes + field->offset;
        hash = hash_mix(hash, field->is_inline ? contents_hash(field->type, place, depth)
                                               : hash_to_depth(*(const Value *)place, depth - 1));
    }
    return hash;
}

static uint64_t immortal_hash(Value value)
{
    const char *kind = value.type->name->name->text;
    if (value.type->is_kind || strcmp(kind, "TypeVar") == 0 || strcmp(kind, "TypeofVararg") == 0)
        return value.as_type->hash;
    if (strcmp(kind, "Symbol") == 0)
        return value.symbol->hash;
    if (strcmp(kind, "Module") == 0)
        return hash_mix(value.type->hash, value.module->name->hash);
    return hash_mix(0, value.bits);
}

static uint64_t hash_to_depth(Value value, int depth)
{
    if (!value.type || depth == 0)
        return 0;
    if (value.type->storage == STORED_IMMORTAL)
        return immortal_hash(value);
    if (is_string(value.type))
        return hash_bytes(string_data(value)->bytes, (size_t)string_data(value)->length);
    if (value.type->name->is_mutable)
        return hash_mix(0, value.bits);
    return hash_mix(value.type->hash, contents_hash(value.type, value_bytes(&value), depth));
}

// What lies deeper is left out, so that a long list does not overflow the stack.
uint64_t value_hash(Value value)
{
    enum { HASHED_DEPTH = 64 };
    return hash_to_depth(value, HASHED_DEPTH);
}
