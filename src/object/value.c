// value.c: building values and taking them apart.
#include "object/error.h"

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
