// host_calls.c: calls in host code, made directly where the callee is known, and otherwise through the runtime.
#include "emit/host.h"
#include "object/error.h"

// `call` is a runtime function's call, with `args` for the node's operands.
static void emit_boxed_call(Emitter *e, const Node *node, const char *call)
{
    Text args = {0};
    vec_each(arg, &node->args)
        text_format(&args, "%s, ", boxed(e, arg));
    line(e, "{ Value args[] = {%s}; result = %s;", node->args.count ? text_string(&args) : "{0}", call);
    text_free(&args);
    vec_each(arg, &node->args)
        if (boxing_allocates(arg))
            line(e, "release(rt, args[%d]);", arg_at);
    line(e, "}");
    fail_if(e, node->op == OP_RAISE ? "1" : "!result.type", "", node->site);
    assign_owned(e, node, "result");
}

const char *function_name(Emitter *e, const Graph *graph)
{
    const Graphs *graphs = &((HostUnit *)e->unit)->graphs;
    int number = 0;
    while (graphs->items[number] != graph)
        number++;
    return formatted(e, "f%d_%s", number, c_identifier(e, graph->name));
}

static bool can_call_directly(const Node *node, const Graph *callee)
{
    vec_each(param, &callee->params)
        if (node_arg(node, param->index)->type != param->type)
            return false;
    return callee->result == node->type || !callee->result->is_concrete;
}

static void emit_invoke(Emitter *e, const Node *node)
{
    const Graph *callee = map_get(&((HostUnit *)e->unit)->graph_of, node->instance);
    if (!callee || !can_call_directly(node, callee)) {
        emit_boxed_call(
            e, node, formatted(e, "rt->invoke(rt->cx, %s, args, %d)", pointer_to(e, node->instance), node->args.count));
        return;
    }
    bool is_boxed = callee->result != node->type;
    const char *call = formatted(e, "!%s(rt, %s, 0, 0", function_name(e, callee),
                                 is_boxed               ? "&result"
                                 : is_ghost(node->type) ? "0"
                                                        : formatted(e, "&v%d", node->id));
    vec_each(param, &callee->params)
        call = formatted(e, "%s, %s", call, c_value(e, node_arg(node, param->index)));
    fail_if(e, formatted(e, "%s)", call), "", node->site);
    if (is_boxed)
        assign_owned(e, node, "result");
    else if (is_owned(e, node))
        hold_variable(e, node);
}

// ---- C functions. The operands are foreign_call, R, the target, Tuple{C types...}, the fixed count and the arguments.

enum { FOREIGN_RESULT = 1, FOREIGN_TARGET, FOREIGN_TYPES, FOREIGN_FIXED_COUNT, FOREIGN_ARGS };

// C has no portable Float16 or 128-bit argument.
static bool fits_register(const Context *cx, const Type *type)
{
    return type_is_c_scalar(type) && type != cx->types.Float16 && type->size <= sizeof(uint64_t);
}

static bool is_constant_type(const Context *cx, const Node *node)
{
    return node->op == OP_CONSTANT && node->type == cx->types.DataType;
}

// Whether the call can be written as plain C: its types are known scalars, and it has no varargs.
static bool has_scalar_signature(const Context *cx, const Node *call)
{
    const Node *types = node_arg(call, FOREIGN_TYPES), *result = node_arg(call, FOREIGN_RESULT);
    int64_t fixed, count = call->args.count - FOREIGN_ARGS;
    if (!is_constant_type(cx, result) || result->value.as_type != call->type || !is_constant_type(cx, types) ||
        !type_is_a(types->value.as_type, cx->types.Tuple) || types->value.as_type->param_count != count ||
        !node_is_integer(node_arg(call, FOREIGN_FIXED_COUNT), &fixed) || fixed != count)
        return false;
    for (int i = 0; i < count; i++) {
        const Type *type = node_arg(call, FOREIGN_ARGS + i)->type;
        Value declared = types->value.as_type->params[i];
        bool is_ref = declared.type == cx->types.DataType && type_is_a(declared.as_type, cx->types.Ref);
        if (!fits_register(cx, type) || (declared.as_type != type && !(is_ref && type->scalar == SCALAR_POINTER)))
            return false;
    }
    return call->type == cx->types.Nothing || fits_register(cx, call->type);
}

// NULL if it is not known. A name that is missing is an error only when the call is reached.
static const char *foreign_address(Emitter *e, const Node *target)
{
    if (target->op != OP_CONSTANT)
        return target->type->scalar == SCALAR_POINTER ? c_value(e, target) : NULL;
    Value address =
        e->cx->hooks.call(e->cx, (Value[]){module_get(e->cx, e->cx->core, "foreign_address"), target->value}, 2);
    if (!address.type)
        release(e->cx, exception_take(e->cx));
    return address.type ? pointer_to(e, address.pointer) : NULL;
}

static bool emit_foreign_call(Emitter *e, const Node *node)
{
    const Node *target = node_arg(node, FOREIGN_TARGET);
    const char *address = has_scalar_signature(e->cx, node) ? foreign_address(e, target) : NULL;
    if (!address)
        return false;
    if (target->op != OP_CONSTANT)
        fail_if(e, formatted(e, "!%s", address), "rt->throw_unset(rt->cx); ", node->site);
    const char *types = "void", *args = "";
    for (int i = FOREIGN_ARGS; i < node->args.count; i++) {
        const char *type = c_type(e, node_arg(node, i)->type), *arg = c_value(e, node_arg(node, i));
        types = i > FOREIGN_ARGS ? formatted(e, "%s, %s", types, type) : type;
        args = i > FOREIGN_ARGS ? formatted(e, "%s, %s", args, arg) : arg;
    }
    if (is_ghost(node->type))
        line(e, "((void (*)(%s))%s)(%s);", types, address, args);
    else
        line(e, "v%d = ((%s (*)(%s))%s)(%s);", node->id, c_type(e, node->type), types, address, args);
    fail_if(e, "rt->callback_error->type", "pass_on_callback_error(rt); ", node->site);
    return true;
}

// ---- Builtins.

static bool emit_bits_copy(Emitter *e, const Node *node)
{
    const Node *to = node_arg(node, 1), *from = node_arg(node, 2), *count = node_arg(node, 3);
    const Type *element = to->type->is_concrete ? pointer_element(to->type) : NULL;
    if (!element || !element->is_bits || from->type != to->type || count->type != e->cx->types.Int64)
        return false;
    line(e, "if (%s > 0) __builtin_memmove(%s, %s, (u64)%s * %zu);", c_value(e, count), c_value(e, to),
         c_value(e, from), c_value(e, count), (size_t)type_stride(element));
    return true;
}

// The builtin's arguments start at operand `first`.
static void emit_evaluation(Emitter *e, const Node *node, const Builtin *builtin, int first)
{
    emit_boxed_call(e, node,
                    formatted(e, "rt->evaluate(rt->cx, %s, args + %d, %d)", pointer_to(e, builtin), first,
                              node->args.count - first));
}

// A few common builtins are written out; the rest are evaluated by the runtime.
static void emit_builtin(Emitter *e, const Node *node)
{
    const Builtin *builtin = node_arg(node, 0)->type->name->builtin;
    if (strcmp(builtin->name, "foreign_call") == 0 && node->args.count >= FOREIGN_ARGS && emit_foreign_call(e, node))
        return;
    if (strcmp(builtin->name, "memory_copy!") == 0 && node->args.count == 4 && emit_bits_copy(e, node))
        return;
    const Type *string = e->cx->types.String;
    if (builtin->op == OP_EGAL && node->args.count == 3 && node_arg(node, 1)->type == string &&
        node_arg(node, 2)->type == string)
        line(e, "v%d = same_string(%s, %s);", node->id, c_value(e, node_arg(node, 1)), c_value(e, node_arg(node, 2)));
    else
        emit_evaluation(e, node, builtin, 1);
}

static void emit_atomic(Emitter *e, const Node *node)
{
    static const char *const names[][2] = {{"add", "fetch_add"}, {"sub", "fetch_sub"}, {"and", "fetch_and"},
                                           {"or", "fetch_or"},   {"xor", "fetch_xor"}, {"xchg", "exchange_n"}};
    const Node *name = node_arg(node, 0), *operand = vec_last(&node->args);
    bool is_integer = node->type->scalar == SCALAR_SIGNED || node->type->scalar == SCALAR_UNSIGNED;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (is_integer && fits_register(e->cx, node->type) && operand->type == node->type &&
            name->type == e->cx->types.Symbol && strcmp(name->value.symbol->text, names[i][0]) == 0) {
            line(e, "v%d = __atomic_%s((%s *)%s, %s, __ATOMIC_SEQ_CST);", node->id, names[i][1], c_type(e, node->type),
                 c_value(e, node_arg(node, 1)), c_value(e, operand));
            return;
        }
    }
    emit_evaluation(e, node, &op_table[OP_ATOMIC], 0);
}

void emit_call(Emitter *e, const Node *node)
{
    HostUnit *unit = e->unit;
    switch (node->op) {
    case OP_CALL:
        emit_boxed_call(
            e, node,
            formatted(e, "rt->call(rt->cx, args, %d, rt->caches + %d)", node->args.count, unit->cache_count++));
        break;
    case OP_RAISE:
        emit_boxed_call(e, node, formatted(e, "rt->raise(rt->cx, %s, args)", pointer_to(e, node->recipe)));
        break;
    case OP_INVOKE: emit_invoke(e, node); break;
    case OP_BUILTIN: emit_builtin(e, node); break;
    case OP_ATOMIC: emit_atomic(e, node); break;
    default: emit_evaluation(e, node, &op_table[node->op], 0);
    }
}
