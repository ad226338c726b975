// filter.c: the masks that rule a method out without reading its signature.
#include "object/filter.h"

#define ALL_BITS UINT64_MAX

// A name has one bit for its instances, and another for its types.
static uint64_t name_bit(const TypeName *name, bool of_type)
{
    return (uint64_t)1 << ((name->hash >> (of_type ? 20 : 40)) & 63);
}

static uint64_t mask_for(Context *cx, Type *type, bool of_type)
{
    type = type_unwrap(type);
    switch (type->kind) {
    case TYPE_VAR: return mask_for(cx, type->upper, of_type);
    case TYPE_VARARG: return mask_for(cx, type->element, of_type);
    case TYPE_UNION: {
        uint64_t mask = 0;
        for (int i = 0; i < type->member_count; i++)
            mask |= mask_for(cx, type->members[i], of_type);
        return mask;
    }
    case TYPE_DATA:
        if (type == cx->types.Any || (of_type && type->is_kind)) // Type{Int} is a subtype of DataType
            return ALL_BITS;
        if (!of_type && type_is_a(type, cx->types.Type) && is_type_term(cx, type->params[0]))
            return mask_for(cx, type->params[0].as_type, true);
        return name_bit(type->name, of_type);
    default: return ALL_BITS;
    }
}

MethodFilter filter_new(Context *cx, Type *tuple, bool is_device)
{
    int count = tuple->param_count;
    MethodFilter filter = {.is_device = is_device};
    filter.is_vararg = tuple->params[count - 1].as_type->kind == TYPE_VARARG;
    filter.min_count = (uint16_t)(count - filter.is_vararg);
    for (int i = 0; i < FILTERED_ARGS; i++)
        filter.masks[i] = mask_for(cx, tuple->params[MIN_OF(i + 1, count - 1)].as_type, false);
    return filter;
}

static uint64_t ancestor_bits(const TypeName *name, bool of_type)
{
    uint64_t bits = 0;
    for (const TypeName *parent; (parent = typename_parent(name)); name = parent)
        bits |= name_bit(name, of_type);
    return bits ? bits : 1;
}

uint64_t filter_ancestors(Context *cx, Type *type)
{
    if (type->kind != TYPE_DATA)
        return ALL_BITS;
    if (!type_is_a(type, cx->types.Type))
        return type->is_kind ? ALL_BITS : ancestor_bits(type->name, false);
    Type *held = type->params[0].as_type, *body = type_unwrap(held);
    if (body->kind != TYPE_DATA)
        return ALL_BITS;
    return ancestor_bits(body->name, true) | ancestor_bits(value_type(cx, held).type->name, false);
}
