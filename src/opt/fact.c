// fact.c: making, merging and taking apart facts.
#include "opt/fact.h"

// These bound the lattice's height, which is what makes inference end.
enum { MAX_MEMBERS = 6, MAX_DEPTH = 12, MAX_KNOWN_FIELDS = 128 };

typedef struct {
    FactKind kind;
    Type *type;
    Value value;
    const Fact *const *parts;
    int count;
} Shape;

static bool has_shape(const void *item, const void *key)
{
    const Fact *fact = item;
    const Shape *shape = key;
    if (fact->kind != shape->kind || fact->type != shape->type || fact->count != shape->count)
        return false;
    for (int i = 0; i < fact->count; i++)
        if (fact->parts[i] != shape->parts[i])
            return false;
    return value_egal(fact->value, shape->value);
}

static const Fact *intern(Facts *facts, Shape shape)
{
    bool is_counted = shape.value.type && shape.value.type->storage == STORED_COUNTED;
    uint64_t hash = hash_mix((uintptr_t)shape.type, is_counted ? value_hash(shape.value) : shape.value.bits);
    for (int i = 0; i < shape.count; i++)
        hash = hash_mix(hash, (uintptr_t)shape.parts[i]);
    Fact *fact = table_find(&facts->interned, hash, has_shape, &shape);
    if (fact)
        return fact;
    fact = arena_alloc(&facts->arena, sizeof *fact + (size_t)shape.count * sizeof(Fact *));
    *fact = (Fact){shape.kind, 0, shape.type, context_keep(facts->cx, shape.value), shape.count};
    for (int i = 0; i < shape.count; i++) {
        fact->parts[i] = shape.parts[i];
        fact->depth = MAX_OF(fact->depth, shape.parts[i]->depth + 1);
    }
    table_add(&facts->interned, hash, fact);
    return fact;
}

static const Fact *plain_type(Facts *facts, Type *type)
{
    return intern(facts, (Shape){.kind = FACT_TYPE, .type = type});
}

void facts_open(Facts *facts, Context *cx)
{
    *facts = (Facts){.cx = cx};
    facts->never = intern(facts, (Shape){.kind = FACT_NEVER, .type = cx->types.Bottom});
    facts->any = plain_type(facts, cx->types.Any);
    facts->boolean = plain_type(facts, cx->types.Bool);
    facts->nothing = fact_constant(facts, value_nothing(cx));
    facts->unset = fact_constant(facts, (Value){.type = cx->types.Unset});
}

void facts_close(Facts *facts)
{
    table_free(&facts->interned);
    map_free(&facts->of_types);
    arena_free(&facts->arena);
}

const Fact *fact_constant(Facts *facts, Value value)
{
    return intern(facts, (Shape){.kind = FACT_CONSTANT, .type = value.type, .value = value});
}

static const Fact *describe_type(Facts *facts, Type *type)
{
    Context *cx = facts->cx;
    if (type->kind == TYPE_BOTTOM)
        return facts->never;
    if (type->has_free_vars || type->kind == TYPE_VAR || type->kind == TYPE_VARARG)
        return facts->any;
    if (type->kind == TYPE_UNION) {
        const Fact *merged = facts->never;
        for (int i = 0; i < type->member_count; i++)
            merged = fact_merge(facts, merged, fact_of_type(facts, type->members[i]));
        return merged == facts->any ? plain_type(facts, type) : merged;
    }
    if (type_is_a(type, cx->types.Type) && type->params[0].type->is_kind)
        return fact_constant(facts, type->params[0]);
    if (type == cx->types.TypeofBottom)
        return fact_constant(facts, value_type(cx, cx->types.Bottom));
    return type->is_concrete && type->is_singleton ? fact_constant(facts, (Value){.type = type})
                                                   : plain_type(facts, type);
}

const Fact *fact_of_type(Facts *facts, Type *type)
{
    const Fact *fact = map_get(&facts->of_types, type);
    if (!fact) {
        fact = describe_type(facts, type);
        map_put(&facts->of_types, type, (void *)fact);
    }
    return fact;
}

static const Fact *constant_struct(Facts *facts, Type *type, const Fact *const *fields)
{
    Value values[type->field_count + 1];
    for (int i = 0; i < type->field_count; i++)
        values[i] = fields[i]->value;
    Value value = struct_new(facts->cx, type, values, type->field_count);
    const Fact *fact = fact_constant(facts, value);
    release(facts->cx, value);
    return fact;
}

const Fact *fact_struct(Facts *facts, Type *type, const Fact *const *fields)
{
    int count = type->field_count;
    if (type->name->is_mutable || count > MAX_KNOWN_FIELDS)
        return fact_of_type(facts, type);
    const Fact *parts[count + 1];
    bool is_constant = true, says_more = false;
    for (int i = 0; i < count; i++) {
        const Fact *declared = fact_of_type(facts, type->fields[i].type);
        parts[i] =
            fields[i]->depth >= MAX_DEPTH || !(fact_has_layout(fields[i]) || fields[i]->count) ? declared : fields[i];
        is_constant &= parts[i]->kind == FACT_CONSTANT;
        says_more |= parts[i] != declared;
    }
    if (is_constant)
        return constant_struct(facts, type, parts);
    return says_more ? intern(facts, (Shape){FACT_STRUCT, type, NO_VALUE, parts, count}) : fact_of_type(facts, type);
}

const Fact *fact_field(Facts *facts, const Fact *object, int index)
{
    if (object->kind == FACT_STRUCT)
        return object->parts[index];
    const Field *field = &object->type->fields[index];
    Value value =
        object->kind == FACT_CONSTANT && field->is_const ? struct_field(facts->cx, object->value, index) : NO_VALUE;
    const Fact *fact = value.type ? fact_constant(facts, value) : fact_of_type(facts, field->type);
    release(facts->cx, value);
    return fact;
}

Type *fact_dispatch_type(Facts *facts, const Fact *fact)
{
    if (fact->kind == FACT_CONSTANT)
        return dispatch_type(facts->cx, fact->value);
    return fact_has_layout(fact) && !fact->type->is_kind ? fact->type : NULL;
}

static bool has_fixed_fields(const Type *type)
{
    return !type->name->is_mutable && type->field_count > 0 && type->field_count <= MAX_KNOWN_FIELDS &&
           (type->is_bits || type->name->always_set >= type->name->field_count);
}

static const Fact *merge_alike(Facts *facts, const Fact *a, const Fact *b)
{
    Type *type = a->type;
    if (a == b)
        return a;
    if (a->kind == FACT_TYPE || b->kind == FACT_TYPE || !has_fixed_fields(type))
        return fact_of_type(facts, type);
    const Fact *fields[type->field_count];
    for (int i = 0; i < type->field_count; i++)
        fields[i] = fact_merge(facts, fact_field(facts, a, i), fact_field(facts, b, i));
    return fact_struct(facts, type, fields);
}

// Unset comes first, and the rest in an order that is the same in every run.
static uint64_t rank(Facts *facts, const Fact *member)
{
    Type *type = fact_dispatch_type(facts, member);
    return member == facts->unset ? 0 : (type ? type : member->type)->hash | 1;
}

static int add_member(Facts *facts, const Fact **members, int count, const Fact *member)
{
    Type *type = fact_dispatch_type(facts, member);
    for (int i = 0; i < count; i++) {
        if (members[i] == member || (type && fact_dispatch_type(facts, members[i]) == type)) {
            members[i] = merge_alike(facts, members[i], member);
            return count;
        }
    }
    int at = count;
    for (; at > 0 && rank(facts, members[at - 1]) > rank(facts, member); at--)
        members[at] = members[at - 1];
    members[at] = member;
    return count + 1;
}

static int add_members(Facts *facts, const Fact **members, int count, const Fact *fact)
{
    if (fact->kind != FACT_UNION)
        return add_member(facts, members, count, fact);
    for (int i = 0; i < fact->count; i++)
        count = add_member(facts, members, count, fact->parts[i]);
    return count;
}

static const Fact *union_of(Facts *facts, const Fact *const *members, int count)
{
    if (count <= 1)
        return count ? members[0] : facts->never;
    return intern(facts, (Shape){FACT_UNION, facts->cx->types.Any, NO_VALUE, members, count});
}

const Fact *fact_merge(Facts *facts, const Fact *a, const Fact *b)
{
    if (a == b || b == facts->never)
        return a;
    if (a == facts->never)
        return b;
    const Fact *members[2 * MAX_MEMBERS + 2];
    int count = add_members(facts, members, add_members(facts, members, 0, a), b);
    int first = members[0] == facts->unset;
    bool can_split = count - first <= MAX_MEMBERS;
    for (int i = first; i < count; i++)
        can_split &= count - first == 1 || fact_dispatch_type(facts, members[i]);
    if (can_split)
        return union_of(facts, members, count);
    members[first] = facts->any;
    return union_of(facts, members, first + 1);
}

const Fact *fact_without(Facts *facts, const Fact *fact, const Fact *member)
{
    if (!fact_has_member(fact, member))
        return fact;
    const Fact *members[MAX_MEMBERS + 1];
    int count = 0;
    for (int i = 0; fact != member && i < fact->count; i++)
        if (fact->parts[i] != member)
            members[count++] = fact->parts[i];
    return union_of(facts, members, count);
}

const Fact *fact_loosen(Facts *facts, const Fact *fact)
{
    Type *type = fact->type;
    if (!fact_has_layout(fact) || fact->kind == FACT_TYPE || type->storage == STORED_IMMORTAL ||
        type == facts->cx->types.Bool)
        return fact;
    if (!has_fixed_fields(type) ||
        (!type_is_a(type, facts->cx->types.Tuple) && !type_is_a(type, facts->cx->types.NamedTuple)))
        return fact_of_type(facts, type);
    const Fact *fields[type->field_count];
    for (int i = 0; i < type->field_count; i++)
        fields[i] = fact_loosen(facts, fact_field(facts, fact, i));
    return fact_struct(facts, type, fields);
}

void fact_print(Text *out, Context *cx, const Fact *fact)
{
    if (fact->kind == FACT_CONSTANT) {
        text_add(out, "Const(");
        value_print(out, cx, fact->value);
        text_add(out, ")");
    } else if (fact->kind == FACT_UNION) {
        for (int i = 0; i < fact->count; i++) {
            text_add(out, i ? ", " : "Union{");
            type_print(out, cx, fact->parts[i]->type);
        }
        text_add(out, "}");
    } else {
        type_print(out, cx, fact->type);
    }
}
