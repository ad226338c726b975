// build_builtin.c: the nodes for a call to a builtin. What the types don't settle is left to the builtin itself.
#include "opt/builder.h"

enum { MAX_SELECTS = 4, MAX_SWITCH = 32 };

static Node *build_generic(Builder *b, const Call *call, Node **args)
{
    const Builtin *builtin = call->args[0]->type->name->builtin;
    Node *node = add_node(b, OP_BUILTIN, call->result->type, args, call->count);
    node->effects = builtin->effects | (builtin->op ? FX_THROWS : 0);
    return node;
}

static Node *nothing(Builder *b)
{
    return node_constant(b->graph, value_nothing(b->cx));
}

static Node *symbol(Builder *b, const char *text)
{
    return node_constant(b->graph, value_symbol(b->cx, symbol_of(b->cx, text)));
}

static bool fits(Builder *b, const Fact *fact, Type *type)
{
    Type *known = fact_dispatch_type(b->facts, fact);
    return type_is_subtype(b->cx, known ? known : fact->type, type);
}

static Node *build_select(Builder *b, const Call *call, Node **args)
{
    const Fact *result = call->result;
    if (fact_has_layout(result) && result->type->scalar)
        return add_select(b, args[1], args[2], args[3]);
    Paths paths = {0};
    Block *otherwise = branch_on(b, args[1]);
    for (int i = 2; i < 4; i++) {
        if (b->block)
            path_add(b, &paths, &args[i], 1);
        b->block = otherwise;
    }
    return paths_join_one(b, &paths, result);
}

// Whether `===` on such a value looks only at its type and its word.
static bool is_compared_by_word(const Context *cx, const Type *type)
{
    return type->is_concrete && type != cx->types.String &&
           (type->storage == STORED_IMMORTAL || type->name->is_mutable || type->is_singleton);
}

static Node *as_integer(Builder *b, Node *x)
{
    Type *bits = x->type->size == sizeof(float) ? b->cx->types.UInt32 : b->cx->types.UInt64;
    if (x->type->scalar != SCALAR_FLOAT)
        return x;
    return add_node(b, OP_BITCAST, bits, (Node *[]){node_constant(b->graph, value_type(b->cx, bits)), x}, 2);
}

static Node *build_egal(Builder *b, Node *x, Node *y)
{
    Type *type = x->type;
    if (is_compared_by_word(b->cx, type) || is_compared_by_word(b->cx, y->type))
        return add_node(b, OP_EGAL, b->cx->types.Bool, (Node *[]){x, y}, 2);
    if (type != y->type || !type->is_bits || (!type->scalar && !is_split_up(type)))
        return NULL;
    if (type->scalar)
        return type_is_c_scalar(type) ? add_binary(b, OP_EQ_INT, as_integer(b, x), as_integer(b, y)) : NULL;
    Node *all = constant_bool(b, true);
    for (int i = 0; all && i < type->field_count; i++) {
        Node *same = build_egal(b, field_of(b, x, i), field_of(b, y, i));
        all = same ? add_binary(b, OP_AND_INT, all, same) : NULL;
    }
    return all;
}

static Node *build_isa(Builder *b, const Call *call, Node **args)
{
    Type *type = fact_as_type(call->args[2]);
    return type && type->is_concrete ? add_node(b, OP_ISA, b->cx->types.Bool, args + 1, 2) : NULL;
}

static Node *build_typeassert(Builder *b, const Call *call, Node **args)
{
    Type *type = fact_as_type(call->args[2]);
    if (type && call->result == b->facts->never) {
        Value context = string_of(b->cx, "");
        throw_struct(b, "TypeError",
                     (Node *[]){symbol(b, "typeassert"), node_constant(b->graph, context), args[2], args[1]}, 4);
        release(b->cx, context);
        return args[1];
    }
    if (type && (fact_dispatch_type(b->facts, call->args[1]) || fits(b, call->args[1], type)))
        return args[1];
    Node *passes = build_isa(b, call, args);
    if (!passes)
        return NULL;
    Block *fails = branch_on(b, passes), *rest = b->block;
    if ((b->block = fails)) {
        build_generic(b, call, args);
        end_block(b, OP_UNREACHABLE, NULL);
    }
    b->block = rest;
    return args[1];
}

static Node *build_new(Builder *b, const Call *call, Node **args)
{
    Type *type = fact_as_type(call->args[1]);
    int count = call->count - 2;
    if (!type || call->result == b->facts->never || (!type->field_count && type->storage != STORED_IMMEDIATE))
        return NULL;
    Node *fields[type->field_count + 1];
    for (int i = 0; i < type->field_count; i++) {
        if (i < count && !fits(b, call->args[i + 2], type->fields[i].type))
            return NULL;
        fields[i] = i < count ? args[i + 2] : undefined(b, type->fields[i].type);
    }
    if (type->name->is_mutable)
        return add_node(b, OP_ALLOCATE, type, fields, count);
    return count == type->field_count || type->is_bits ? pack(b, type, fields) : NULL;
}

static void check_position(Builder *b, Node *object, Node *position)
{
    Node *above = add_binary(b, OP_LE_INT, constant_int(b, 1), position);
    Node *below = add_binary(b, OP_LE_INT, position, constant_int(b, object->type->field_count));
    Block *outside = branch_on(b, add_binary(b, OP_AND_INT, above, below)), *inside = b->block;
    if ((b->block = outside))
        throw_struct(b, "BoundsError", (Node *[]){object, position}, 2);
    b->block = inside;
}

static bool is_uniform_tuple(const Type *type)
{
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].type != type->fields[0].type)
            return false;
    return type->is_bits && type->field_count;
}

static Node *pick_uniform(Builder *b, Node *object, Node *position)
{
    const Type *type = object->type;
    if (type->field_count > MAX_SELECTS || !type->fields[0].type->scalar)
        return add_node(b, OP_PICK, type->fields[0].type,
                        (Node *[]){object, add_binary(b, OP_SUB_INT, position, constant_int(b, 1))}, 2);
    Node *picked = field_of(b, object, 0);
    for (int i = 1; i < type->field_count; i++)
        picked =
            add_select(b, add_binary(b, OP_EQ_INT, position, constant_int(b, i + 1)), field_of(b, object, i), picked);
    return picked;
}

// getfield by a position that is not a constant, or is out of range.
static Node *field_at(Builder *b, const Call *call, Node **args)
{
    Node *object = args[1], *position = args[2];
    int count = object->type->field_count;
    if (!is_uniform_tuple(object->type) && count > MAX_SWITCH)
        return NULL;
    if (call->count < 4 || args[3]->op != OP_CONSTANT || args[3]->value.bits || call->result == b->facts->never)
        check_position(b, object, position);
    if (!b->block || call->result == b->facts->never)
        return object;
    if (is_uniform_tuple(object->type))
        return pick_uniform(b, object, position);
    Paths paths = {0};
    for (int i = 0; b->block && i < count; i++) {
        Block *rest = i + 1 < count ? branch_on(b, add_binary(b, OP_EQ_INT, position, constant_int(b, i + 1))) : NULL;
        if (b->block)
            path_add(b, &paths, (Node *[]){narrow(b, field_of(b, object, i), fact_field(b->facts, call->args[1], i))},
                     1);
        b->block = rest;
    }
    return paths_join_one(b, &paths, call->result);
}

static Node *build_getglobal(Builder *b, const Call *call)
{
    if (call->args[1]->kind != FACT_CONSTANT || call->args[2]->kind != FACT_CONSTANT ||
        call->args[1]->type != b->cx->types.Module || call->args[2]->type != b->cx->types.Symbol)
        return NULL;
    return global_value(b, module_binding(b->cx, call->args[1]->value.module, call->args[2]->value.symbol));
}

Node *global_value(Builder *b, Binding *binding)
{
    const Fact *fact = fact_of_global(b->in, binding, b->graph->side);
    if (binding_resolve(b->cx, binding)->is_const)
        return node_constant(b->graph, fact->value);
    Node *node = add_node(b, OP_GET_GLOBAL, fact->type, NULL, 0);
    node->binding = b->in->is_for_pool ? binding_resolve(b->cx, binding) : binding;
    if (b->graph->side == SIDE_HOST && node->binding->value.type) // it stays a variable of its own, and set
        node->effects = FX_READS;
    return node;
}

static Node *build_getfield(Builder *b, const Call *call, Node **args)
{
    int index = fact_field_number(b->in, call->args[1], call->args[2]);
    if (index >= 0)
        return field_of(b, args[1], index);
    if (call->args[1]->type == b->cx->types.Module)
        return build_getglobal(b, call);
    return fact_has_layout(call->args[1]) && args[2]->type == b->cx->types.Int64 ? field_at(b, call, args) : NULL;
}

static Node *build_setfield(Builder *b, const Call *call, Node **args)
{
    int index = fact_field_number(b->in, call->args[1], call->args[2]);
    const Field *field = index >= 0 ? &args[1]->type->fields[index] : NULL;
    if (!field || field->is_const || !fits(b, call->args[3], field->type))
        return NULL;
    set_field_of(b, args[1], index, args[3]);
    return args[3];
}

static Node *build_access(Builder *b, Op op, const Call *call, Node **args)
{
    Type *element = args[2]->type->is_concrete ? pointer_element(args[2]->type) : NULL;
    if (!element || args[3]->type != b->cx->types.Int64 || (op == OP_STORE && !fits(b, call->args[4], element)))
        return NULL;
    if (element->is_bits && element->is_singleton)
        return op == OP_LOAD ? pack(b, element, NULL) : nothing(b);
    Node *node = add_node(b, op, op == OP_LOAD ? element : b->cx->types.Nothing, args + 1, call->count - 1);
    if (op == OP_LOAD && !element->is_bits) {
        node->flags |= NODE_MAY_BE_UNSET;
        node->effects |= FX_THROWS;
    }
    return node;
}

// Only the references inside a virtual value need to be kept.
static Node *build_keeping(Builder *b, Op op, Node **values, int count)
{
    for (int i = 0; i < count; i++) {
        Node *value = values[i];
        if (value->op == OP_PACK || value->op == OP_UNION)
            build_keeping(b, op, value->args.items, value->args.count);
        else if (value->block && !value->type->is_bits)
            add_node(b, op, b->cx->types.Nothing, &value, 1);
    }
    return nothing(b);
}

// For ops whose operands are already in the form that the graph wants, once their types are known.
static Node *build_plain(Builder *b, Op op, const Call *call, Node **args)
{
    for (int i = 1; i < call->count; i++)
        if (!args[i]->type->is_concrete)
            return NULL;
    if (!fact_has_layout(call->result))
        return NULL;
    if (op == OP_MATH &&
        (args[1]->op != OP_CONSTANT ||
         (b->graph->side != SIDE_CUDA && !math_function(args[1]->value.symbol->text, call->count - 2, false))))
        return NULL;
    return add_node(b, op, call->result->type, args + 1, call->count - 1);
}

static Node *build_op(Builder *b, Op op, const Call *call, Node **args)
{
    const CoreTypes *types = &b->cx->types;
    switch (op) {
    case OP_SELECT: return args[1]->type == types->Bool ? build_select(b, call, args) : NULL;
    case OP_EGAL: return build_egal(b, args[1], args[2]);
    case OP_ISA: return build_isa(b, call, args);
    case OP_TYPEASSERT: return build_typeassert(b, call, args);
    case OP_THROW: return add_node(b, op, types->Nothing, args + 1, 1);
    case OP_TUPLE: return pack_tuple(b, args + 1, call->count - 1);
    case OP_NEW: return build_new(b, call, args);
    case OP_GETFIELD: return build_getfield(b, call, args);
    case OP_GETGLOBAL: return build_getglobal(b, call);
    case OP_SETFIELD: return build_setfield(b, call, args);
    case OP_LOAD:
    case OP_STORE: return build_access(b, op, call, args);
    case OP_KEEP_ALIVE:
    case OP_EXPOSE: return build_keeping(b, op, args + 1, call->count - 1);
    case OP_STRING_LENGTH: return args[1]->type == types->String ? build_plain(b, op, call, args) : NULL;
    case OP_DATA_POINTER:
        return args[1]->type == types->String || (args[1]->type->is_concrete && args[1]->type->name->is_mutable &&
                                                  args[1]->type->storage == STORED_COUNTED)
                   ? build_plain(b, op, call, args)
                   : NULL;
    case OP_ATOMIC: return args[1]->op == OP_CONSTANT ? build_plain(b, op, call, args) : NULL;
    default: return op_is_arithmetic(op) || op_table[op].effects & FX_KERNEL ? build_plain(b, op, call, args) : NULL;
    }
}

Node *build_builtin(Builder *b, const Call *call, Node **args)
{
    const Builtin *builtin = call->args[0]->type->name->builtin;
    int count = call->count - 1;
    bool is_callable = count >= builtin->min_count && (builtin->max_count < 0 || count <= builtin->max_count);
    Node *node = is_callable && builtin->op ? build_op(b, builtin->op, call, args) : NULL;
    return node || !b->block ? node : build_generic(b, call, args);
}
