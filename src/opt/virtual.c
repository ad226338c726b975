// virtual.c: structs and unions that exist only as their parts.
#include "opt/builder.h"

enum { MAX_LEAVES = 48 };

// Takes the phis that a value of this type would need out of `*allowance`. A type that contains itself exhausts it.
static void charge_leaves(const Type *type, int *allowance, int depth)
{
    enum { MAX_NESTING = 10 };
    bool is_struct = type->is_concrete && !type->name->is_mutable && type->field_count;
    if (depth > MAX_NESTING)
        *allowance = -1;
    else if (!is_struct)
        *allowance -= !type->is_concrete || !type->is_singleton;
    for (int i = 0; type->kind == TYPE_UNION && i < type->member_count && *allowance >= 0; i++)
        charge_leaves(type->members[i], allowance, depth + 1);
    for (int i = 0; is_struct && i < type->field_count && *allowance >= 0; i++) {
        if (field_is_always_set(type, i))
            charge_leaves(type->fields[i].type, allowance, depth + 1);
        else
            *allowance = -1;
    }
}

bool is_split_up(const Type *type)
{
    int allowance = MAX_LEAVES;
    if (!type->is_concrete || type->name->is_mutable || !type->field_count || type->is_singleton)
        return false;
    charge_leaves(type, &allowance, 0);
    return allowance >= 0;
}

static bool is_virtual(const Node *node)
{
    return !node->block && (node->op == OP_PACK || node->op == OP_UNION);
}

Node *pack(Builder *b, Type *type, Node *const *fields)
{
    if (type->is_singleton)
        return node_constant(b->graph, (Value){.type = type});
    return graph_node(b->graph, OP_PACK, type, fields, type->field_count);
}

Node *pack_tuple(Builder *b, Node *const *items, int count)
{
    Type *types[count + 1];
    bool is_known = true;
    for (int i = 0; i < count; i++) {
        types[i] = items[i]->type;
        is_known &= types[i]->is_concrete;
    }
    if (is_known)
        return pack(b, type_tuple(b->cx, types, count), items);
    Node *node = add_node(b, OP_TUPLE, b->cx->types.Any, items, count);
    node->effects = FX_THROWS;
    return node;
}

static Node *load_part(Builder *b, Op op, Node *object, uint32_t offset, Type *type, bool may_be_unset)
{
    const Fact *declared = fact_of_type(b->facts, type);
    if (declared->kind == FACT_CONSTANT && !may_be_unset)
        return node_constant(b->graph, declared->value);
    if (op == OP_READ_FIELD && type->is_bits && is_split_up(type)) {
        Node *fields[type->field_count];
        for (int i = 0; i < type->field_count; i++)
            fields[i] = load_part(b, op, object, offset + type->fields[i].offset, type->fields[i].type, false);
        return pack(b, type, fields);
    }
    Node *node = add_node(b, op, type, &object, 1);
    node->offset = offset;
    if (may_be_unset) {
        node->flags |= NODE_MAY_BE_UNSET;
        node->effects |= FX_THROWS;
    }
    return node;
}

Node *field_of(Builder *b, Node *object, int index)
{
    const Field *field = &object->type->fields[index];
    bool is_set = field_is_always_set(object->type, index);
    if (object->op == OP_PACK)
        return node_arg(object, index);
    if (object->op == OP_UNDEFINED)
        return undefined(b, field->type);
    if (object->op == OP_CONSTANT) {
        const Fact *known = fact_field(b->facts, fact_constant(b->facts, object->value), index);
        if (known->kind == FACT_CONSTANT && is_set)
            return node_constant(b->graph, known->value);
    }
    if (object->op == OP_EXTRACT && object->type->is_bits)
        return load_part(b, OP_EXTRACT, node_arg(object, 0), object->offset + field->offset, field->type, false);
    return load_part(b, field->is_const ? OP_EXTRACT : OP_READ_FIELD, object, field->offset, field->type, !is_set);
}

static void store_part(Builder *b, Node *object, uint32_t offset, Type *type, Node *value)
{
    if (type->is_bits && is_split_up(type)) {
        for (int i = 0; i < type->field_count; i++)
            store_part(b, object, offset + type->fields[i].offset, type->fields[i].type, field_of(b, value, i));
    } else if (!type->is_bits || type->size) {
        add_node(b, OP_WRITE_FIELD, b->cx->types.Nothing, (Node *[]){object, value}, 2)->offset = offset;
    }
}

void set_field_of(Builder *b, Node *object, int index, Node *value)
{
    const Field *field = &object->type->fields[index];
    store_part(b, object, field->offset, field->type, value);
}

Type *union_key(Builder *b, const Node *member)
{
    return member->op == OP_CONSTANT ? dispatch_type(b->cx, member->value)
           : member->type->is_kind   ? b->cx->types.Any
                                     : member->type;
}

Node *union_tag(Builder *b, Type *key)
{
    Node *tag = map_get(&b->tags, key);
    if (!tag) {
        tag = node_constant(b->graph, (Value){.type = b->cx->types.Int32, .bits = b->tags.count});
        map_put(&b->tags, key, tag);
    }
    return tag;
}

static Node *has_tag(Builder *b, Node *virtual_union, Type *key)
{
    return add_binary(b, OP_EQ_INT, node_arg(virtual_union, 0), union_tag(b, key));
}

static Node *materialise_struct(Builder *b, Node *value)
{
    int count = value->args.count;
    Node *fields[count + 1];
    Value values[count + 1];
    bool is_constant = true;
    for (int i = 0; i < count; i++) {
        fields[i] = materialise(b, node_arg(value, i));
        values[i] = fields[i]->value;
        is_constant &= fields[i]->op == OP_CONSTANT;
    }
    if (!is_constant)
        return add_node(b, OP_PACK, value->type, fields, count);
    Value whole = struct_new(b->cx, value->type, values, count);
    Node *constant = node_constant(b->graph, whole);
    release(b->cx, whole);
    return constant;
}

Node *materialise(Builder *b, Node *value)
{
    if (!is_virtual(value))
        return value;
    if (value->op == OP_PACK)
        return materialise_struct(b, value);
    Node *boxed = value->args.count > 1 ? vec_last(&value->args) : undefined(b, b->cx->types.Any);
    for (int i = value->args.count - 2; i >= 1; i--)
        boxed = add_select(b, has_tag(b, value, union_key(b, node_arg(value, i))), node_arg(value, i), boxed);
    return materialise(b, boxed);
}

static Node *find_member(Builder *b, const Node *virtual_union, const Type *key)
{
    for (int i = 1; i < virtual_union->args.count; i++)
        if (union_key(b, node_arg(virtual_union, i)) == key)
            return node_arg(virtual_union, i);
    return NULL;
}

static Node *without_unset(Builder *b, Node *virtual_union)
{
    Node *rest = graph_node(b->graph, OP_UNION, b->cx->types.Any, virtual_union->args.items, 1);
    for (int i = 1; i < virtual_union->args.count; i++)
        if (node_arg(virtual_union, i)->type != b->cx->types.Unset)
            vec_push_in(b->graph->arena, &rest->args, node_arg(virtual_union, i));
    return rest->args.count == 2 ? node_arg(rest, 1) : rest;
}

Node *narrow(Builder *b, Node *value, const Fact *fact)
{
    if (fact->kind == FACT_CONSTANT)
        return node_constant(b->graph, fact->value);
    Type *type = fact_dispatch_type(b->facts, fact);
    if (value->op == OP_UNION) {
        Node *member = type ? find_member(b, value, type) : NULL;
        if (type && !member)
            member = find_member(b, value, b->cx->types.Any);
        if (!type)
            return fact_has_member(fact, b->facts->unset) ? value : without_unset(b, value);
        value = member ? member : undefined(b, type);
    }
    if (!fact_has_layout(fact) || value->type == fact->type)
        return value;
    return value->type->is_concrete ? undefined(b, fact->type) : add_node(b, OP_CAST, fact->type, &value, 1);
}

Node *is_member(Builder *b, Node *value, const Fact *member)
{
    Type *key = fact_dispatch_type(b->facts, member);
    if (value->op == OP_UNION) {
        if (find_member(b, value, key))
            return has_tag(b, value, key);
        Node *boxed = member == b->facts->unset ? NULL : find_member(b, value, b->cx->types.Any);
        return boxed ? is_member(b, boxed, member) : constant_bool(b, false);
    }
    if (union_key(b, value) != b->cx->types.Any || member == b->facts->unset)
        return constant_bool(b, union_key(b, value) == key);
    bool is_type = member->type->is_kind;
    Node *tested = node_constant(b->graph, is_type ? member->value : value_type(b->cx, key));
    return add_node(b, is_type ? OP_EGAL : OP_ISA, b->cx->types.Bool, (Node *[]){value, tested}, 2);
}
