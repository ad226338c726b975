// value.c: building, taking apart and comparing values.
#include "object/module.h"

#include <inttypes.h>

typedef struct {
    const char *text;
    size_t length;
} Spelling;

static bool is_spelled(const void *item, const void *key)
{
    const Symbol *symbol = item;
    const Spelling *spelling = key;
    return symbol->length == spelling->length && memcmp(symbol->text, spelling->text, symbol->length) == 0;
}

Symbol *symbol_intern(Context *cx, const char *text, size_t length)
{
    uint64_t hash = hash_bytes(text, length);
    Symbol *symbol = table_find(&cx->symbols, hash, is_spelled, &(Spelling){text, length});
    if (symbol)
        return symbol;
    symbol = arena_alloc(&cx->arena, sizeof *symbol + length + 1);
    *symbol = (Symbol){hash, length};
    memcpy(symbol->text, text, length);
    table_add(&cx->symbols, hash, symbol);
    return symbol;
}

Symbol *symbol_of(Context *cx, const char *text)
{
    return symbol_intern(cx, text, strlen(text));
}

Symbol *symbol_unique(Context *cx, const char *hint)
{
    Text text = {0};
    text_format(&text, "##%s#%" PRIu64, hint, ++cx->unique_names);
    Symbol *symbol = symbol_intern(cx, text.data, text.length);
    text_free(&text);
    return symbol;
}

Value value_from_bytes(Context *cx, Type *type, const void *bytes)
{
    Value value = {.type = type};
    switch (type->size) {
    case 0: break;
    case 1: memcpy(&value.bits, bytes, 1); break;
    case 4: memcpy(&value.bits, bytes, 4); break;
    case 8: memcpy(&value.bits, bytes, 8); break;
    default:
        if (type->storage == STORED_COUNTED)
            value.object = object_new(cx, type, type->size);
        memcpy((void *)value_bytes(&value), bytes, type->size);
    }
    return value;
}

const void *value_bytes(const Value *value)
{
    return value->type->storage == STORED_COUNTED ? (const void *)value->object->data : &value->bits;
}

Value place_load(Context *cx, Type *type, const void *place)
{
    return type->is_bits ? value_from_bytes(cx, type, place) : retain(*(const Value *)place);
}

void place_store(Context *cx, Type *type, void *place, Value value)
{
    if (!type->is_bits) {
        Value old = *(Value *)place;
        *(Value *)place = retain(value);
        release(cx, old);
    } else if (type->size == sizeof value.bits) {
        memcpy(place, &value.bits, sizeof value.bits);
    } else {
        memcpy(place, value_bytes(&value), type->size);
    }
}

Value struct_new(Context *cx, Type *type, const Value *fields, int count)
{
    Value value = {.type = type};
    if (type->storage == STORED_COUNTED)
        value.object = object_new(cx, type, type->size);
    char *data = (char *)value_bytes(&value);
    for (int i = 0; i < count; i++) {
        const Field *field = &type->fields[i];
        if (field->is_inline)
            place_store(cx, field->type, data + field->offset, fields[i]);
        else
            *(Value *)(data + field->offset) = retain(fields[i]);
    }
    return value;
}

Value struct_field(Context *cx, Value object, int index)
{
    const Field *field = &object.type->fields[index];
    const char *place = (const char *)value_bytes(&object) + field->offset;
    return field->is_inline ? value_from_bytes(cx, field->type, place) : retain(*(const Value *)place);
}

Value tuple_new(Context *cx, const Value *items, int count)
{
    if (count <= 0)
        return (Value){.type = cx->types.EmptyTuple};
    Type *few[16], **types = count <= COUNT_OF(few) ? few : mem_alloc((size_t)count * sizeof(Type *));
    for (int i = 0; i < count; i++)
        types[i] = items[i].type;
    Type *type = type_tuple(cx, types, count);
    if (types != few)
        free(types);
    return type && tuple_fits(cx, type->size) ? struct_new(cx, type, items, count) : NO_VALUE;
}

Value string_of(Context *cx, const char *text)
{
    return string_new(cx, text, strlen(text));
}

static Value vector_over(Context *cx, Type *vector_type, Type *memory_type, int64_t length)
{
    Value memory = memory_new(cx, memory_type, length);
    if (!memory.type)
        return NO_VALUE;
    Value vector = {.type = vector_type, .object = object_new(cx, vector_type, sizeof(ArrayData) + sizeof(int64_t))};
    *array_data(vector) = (ArrayData){memory_data(memory)->elements, memory};
    array_data(vector)->size[0] = length;
    return vector;
}

Value array_new(Context *cx, Type *element, int64_t length)
{
    Value params[] = {value_type(cx, element), value_int(cx, 1)};
    return vector_over(cx, type_data(cx, cx->types.VectorAny->name, params, 2),
                       type_data(cx, cx->types.MemoryAny->name, params, 1), length);
}

Value vector_new(Context *cx, const Value *items, int count)
{
    Value vector = vector_over(cx, cx->types.VectorAny, cx->types.MemoryAny, count);
    for (int i = 0; items && i < count; i++)
        vector_items(vector)[i] = retain(items[i]);
    return vector;
}

void vector_push(Context *cx, Value vector, Value item)
{
    ArrayData *data = array_data(vector);
    const MemoryData *memory = memory_data(data->memory);
    int64_t length = data->size[0];
    if ((Value *)data->elements + length >= (Value *)memory->elements + memory->length) {
        Value old = data->memory, *items = vector_items(vector);
        data->memory = memory_new(cx, cx->types.MemoryAny, 2 * length + 4);
        data->elements = memory_data(data->memory)->elements;
        for (int64_t i = 0; i < length; i++)
            vector_items(vector)[i] = retain(items[i]);
        release(cx, old);
    }
    place_store(cx, cx->types.Any, vector_items(vector) + data->size[0]++, item);
}

// Strings are the one mutable declaration that is compared by content.
static bool is_string(const Type *type)
{
    return type->name->module->parent == type->name->module && strcmp(type->name->name->text, "String") == 0 &&
           strcmp(type->name->module->name->text, "Core") == 0;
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
    if (a.type->storage == STORED_COUNTED && !a.type->field_count && is_string(a.type))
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
    if (value.type->storage == STORED_COUNTED && !value.type->field_count && is_string(value.type))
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
