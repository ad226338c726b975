// type_layout.c: where the fields of a concrete type go, and how its instances are stored.
//
// Laying a type out lays out the types of its fields first. A field that leads
// back to a type in progress cannot be plain bits, so the recursion stops there.
// Other types that come into being meanwhile are queued until it is done.
//
// A type such as `A{T}` with a field `A{Vector{T}}` grows for ever. Both the
// recursion and the queue give up after a few rounds; what they leave is laid
// out when it is next asked for.
#include "object/type_parts.h"

enum { GROWTH_LIMIT = 3, QUEUE_ROUNDS = 6, LARGEST_ALIGNMENT = 16 };

typedef struct Pending {
    const Type *type;
    const struct Pending *outer;
} Pending;

typedef enum { LAID_OUT, RECURSIVE, BLOCKED } Outcome;

static Outcome lay_out(Context *cx, Type *type, const Pending *outer);

size_t type_stride(const Type *element)
{
    return element->is_bits ? align_up(element->size, element->alignment) : sizeof(Value);
}

static bool is_recursive(const Type *type, const Pending *pending)
{
    int growth = 0;
    for (; pending; pending = pending->outer) {
        if (pending->type == type)
            return true;
        growth += pending->type->name == type->name && !pending->type->original &&
                  (pending->type->depth <= type->depth && type->name->var_count);
    }
    return growth >= GROWTH_LIMIT;
}

// Whether it can be told yet if a place of this declared type is inline.
static bool prepare_place(Context *cx, Type *type, const Pending *pending)
{
    if (type->kind == TYPE_UNION)
        for (int i = 0; i < type->member_count; i++)
            prepare_place(cx, type->members[i], pending);
    return !type->is_concrete || lay_out(cx, type, pending) != BLOCKED || type->name->is_mutable;
}

static bool place_may_cycle(const Context *cx, const Type *type)
{
    if (type->kind == TYPE_UNION) {
        for (int i = 0; i < type->member_count; i++)
            if (place_may_cycle(cx, type->members[i]))
                return true;
        return false;
    }
    if (type->kind == TYPE_BOTTOM || is_type_of_type(cx, type_unwrap((Type *)type)))
        return false;
    return !type->is_laid_out || type->may_cycle;
}

static void find_fields(Context *cx, Type *type)
{
    int count = type_field_count(cx, type);
    Field *fields = ARENA_ARRAY(&cx->arena, Field, count);
    for (int i = 0; i < count; i++) {
        fields[i].name = type_field_name(cx, type, i);
        Type *field = type_field_type(cx, type, i);
        fields[i].type = field ? field : cx->types.Bottom;
        fields[i].is_const = !type->name->is_mutable || type->name->fields[i].is_const;
    }
    type->fields = fields;
    type->field_count = count;
}

static void place_fields(const Context *cx, Type *type)
{
    size_t size = 0, taken = 0, alignment = 1; // a primitive of an odd width takes more than its size
    for (int i = 0; i < type->field_count; i++) {
        Field *field = &type->fields[i];
        field->is_inline = field->type->is_bits;
        size_t field_alignment = field->is_inline ? field->type->alignment : _Alignof(Value);
        field->offset = (uint32_t)align_up(taken, field_alignment);
        type->has_padding |= field->offset != size || (field->is_inline && field->type->has_padding);
        type->has_values |= !field->is_inline;
        type->may_cycle |= !field->is_inline && place_may_cycle(cx, field->type);
        size = field->offset + (field->is_inline ? field->type->size : sizeof(Value));
        taken = align_up(size, field_alignment);
        alignment = MAX_OF(alignment, field_alignment);
    }
    type->size = (uint32_t)align_up(size, alignment);
    type->alignment = (uint32_t)alignment;
    type->has_padding |= type->size != size;
    type->is_bits = !type->name->is_mutable && !type->has_values;
}

static void place_primitive(const Context *cx, Type *type)
{
    type->size = (uint32_t)type->name->primitive_size;
    type->alignment = 1;
    while (type->alignment < MIN_OF(type->size, LARGEST_ALIGNMENT))
        type->alignment *= 2;
    type->is_bits = true;
    type->scalar = type_is_a(type, cx->types.Ptr) ? SCALAR_POINTER : SCALAR_UNSIGNED;
}

static Outcome lay_out(Context *cx, Type *type, const Pending *outer)
{
    if (type->is_laid_out)
        return LAID_OUT;
    if (!type->name->is_complete)
        return BLOCKED;
    if (is_recursive(type, outer))
        return RECURSIVE;
    Pending pending = {type, outer};
    if (!type->fields)
        find_fields(cx, type);
    for (int i = 0; i < type->field_count; i++)
        if (!prepare_place(cx, type->fields[i].type, &pending))
            return BLOCKED;
    Type *element = type_is_a(type, cx->types.Memory) ? param_type(cx, type->params[0]) : NULL;
    if (element && !prepare_place(cx, element, &pending))
        return BLOCKED;

    if (type->name->primitive_size)
        place_primitive(cx, type);
    else
        place_fields(cx, type);
    if (element && !element->is_bits) {
        type->has_values = true;
        type->may_cycle = place_may_cycle(cx, element);
    }
    type->is_singleton = type->is_bits && type->size == 0;
    type->storage = type->is_bits && type->size <= sizeof(uint64_t) ? STORED_IMMEDIATE : STORED_COUNTED;
    type->is_laid_out = true;
    return LAID_OUT;
}

static void drain_queue(Context *cx)
{
    Layouts *layouts = &cx->layouts;
    layouts->is_busy = true;
    for (int round = 0, at = 0; round < QUEUE_ROUNDS; round++)
        for (int end = layouts->queued.count; at < end; at++) {
            Type *type = layouts->queued.items[at];
            if (lay_out(cx, type, NULL) == BLOCKED)
                vec_push_in(&cx->arena, &layouts->waiting, type);
        }
    layouts->queued.count = 0;
    layouts->is_busy = false;
}

void layout_request(Context *cx, Type *type)
{
    vec_push_in(&cx->arena, &cx->layouts.queued, type);
    if (!cx->layouts.is_busy)
        drain_queue(cx);
}

void layout_retry_waiting(Context *cx)
{
    Layouts *layouts = &cx->layouts;
    vec_each(type, &layouts->waiting)
        vec_push_in(&cx->arena, &layouts->queued, type);
    layouts->waiting.count = 0;
    if (!layouts->is_busy)
        drain_queue(cx);
}

bool type_lay_out(Context *cx, Type *type)
{
    if (type->is_laid_out || !type->is_concrete)
        return type->is_laid_out;
    vec_each(waiting, &cx->layouts.waiting)
        if (waiting == type)
            return false;
    layout_request(cx, type);
    return type->is_laid_out;
}
