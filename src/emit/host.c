// host.c: the host target, which adds counted references, calls and exceptions.
//
// What is not plain bits is an `Object *` if its type is known to be counted, and
// otherwise a Value. Parameters are borrowed. Every other reference is owned by its
// variable, which is emptied after its last use; so a failure, which returns 0, can
// simply release them all.
#include "emit/emitter.h"
#include "emit/preludes.h"
#include "emit/runtime.h"

static bool is_object(const Type *type)
{
    return type->is_concrete && !type->is_bits && type->storage == STORED_COUNTED;
}

static bool is_owned(const Node *node)
{
    return node->block && !node->type->is_bits && node->op != OP_PARAMETER && !(node->flags & NODE_IS_LOCAL) &&
           (!node->type->is_concrete || is_object(node->type));
}

static int constant_number(Emitter *e, Value value)
{
    Constants *constants = &((HostUnit *)e->unit)->constants;
    for (int i = constants->count - 1; i >= 0 && i > constants->count - 64; i--)
        if (constants->items[i].type == value.type && constants->items[i].bits == value.bits)
            return i;
    vec_push(constants, value);
    return constants->count - 1;
}

static const char *pointer_to(Emitter *e, const void *thing)
{
    return formatted(e, "POINTER(%d)", constant_number(e, (Value){.pointer = (void *)thing}));
}

static const char *reference_type(Emitter *e, const Type *type)
{
    (void)e;
    return is_object(type) ? "Object *" : "Value";
}

static const char *reference(Emitter *e, Value constant)
{
    if (!constant.type) // undefined
        return is_object(constant.pointer) ? "(Object *)0" : "(Value){0}";
    return formatted(e, is_object(constant.type) ? "OBJECT(CONSTANT(%d))" : "CONSTANT(%d)",
                     constant_number(e, constant));
}

static const char *fields(Emitter *e, const Node *object)
{
    return formatted(e, "(%s)->data", c_value(e, object));
}

// ---- Boxing.

static const char *box(Emitter *e, const Type *type, const char *variable)
{
    if (!type->is_bits)
        return is_object(type) ? formatted(e, "of_object(%s)", variable) : variable;
    if (is_ghost(type))
        return formatted(e, "(Value){%s, 0}", pointer_to(e, type));
    return formatted(e, "box(rt, %s, &%s, %u)", pointer_to(e, type), variable, type->size);
}

static bool boxing_allocates(const Node *node)
{
    return node->block && node->type->is_bits && node->type->storage == STORED_COUNTED;
}

// Borrowed, unless boxing_allocates.
static const char *boxed(Emitter *e, const Node *node)
{
    if (node->op == OP_UNDEFINED)
        return "(Value){0}";
    if (node->op == OP_CONSTANT)
        return formatted(e, "CONSTANT(%d)", constant_number(e, node->value));
    return box(e, node->type, formatted(e, "v%d", node->id));
}

// A new reference to the node's value, in the form that `type` has.
static const char *owned_as(Emitter *e, const Node *node, const Type *type)
{
    if (type->is_bits)
        return c_value(e, node);
    if (is_object(type))
        return node->op == OP_UNDEFINED ? "(Object *)0" : formatted(e, "retain_object(%s)", c_value(e, node));
    return node->type->is_bits && node->block ? boxed(e, node) : formatted(e, "retain(%s)", boxed(e, node));
}

static void assign_borrowed(Emitter *e, const Node *node, const char *value)
{
    if (is_ghost(node->type))
        return;
    if (node->type->is_bits)
        line(e, "unbox(&v%d, %s, %u);", node->id, value, node->type->size);
    else if (is_object(node->type))
        line(e, is_owned(node) ? "v%d = retain_object(OBJECT(%s));" : "v%d = OBJECT(%s);", node->id, value);
    else
        line(e, is_owned(node) ? "v%d = retain(%s);" : "v%d = %s;", node->id, value);
}

static void assign_owned(Emitter *e, const Node *node, const char *value)
{
    if (!node->type->is_bits) {
        line(e, is_object(node->type) ? "v%d = OBJECT(%s);" : "v%d = %s;", node->id, value);
        return;
    }
    assign_borrowed(e, node, value);
    if (node->type->storage == STORED_COUNTED)
        line(e, "release_object(rt, OBJECT(%s));", value);
}

static void release_variable(Emitter *e, const Node *node)
{
    line(e, is_object(node->type) ? "release_object(rt, v%d), v%d = 0;" : "release(rt, v%d), v%d.type = 0;", node->id,
         node->id);
}

// ---- Calls and failure.

static void fail_if(Emitter *e, const char *condition, const char *first, const Site *site)
{
    line(e, "if (kiln_unlikely(%s)) { %ssite = %d; goto fail; }", condition, first,
         constant_number(e, (Value){.pointer = (void *)site}));
}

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

static void emit_dynamic(Emitter *e, const Node *node)
{
    int cache = ((HostUnit *)e->unit)->cache_count++;
    emit_boxed_call(e, node, formatted(e, "rt->call(rt->cx, args, %d, rt->caches + %d)", node->args.count, cache));
}

static const char *function_name(Emitter *e, const Graph *graph)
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
}

// An op that the runtime evaluates, by a call to its function in Core.
static void emit_evaluated(Emitter *e, const Node *node)
{
    Node function = {.op = OP_CONSTANT, .value = module_get(e->cx, e->cx->core, op_table[node->op].name)}, call = *node;
    function.type = function.value.type;
    call.args = (Nodes){0};
    vec_push_in(&e->arena, &call.args, &function);
    vec_each(arg, &node->args)
        vec_push_in(&e->arena, &call.args, arg);
    emit_dynamic(e, &call);
}

// ---- Objects.

static void emit_new(Emitter *e, const Node *node)
{
    const Type *type = node->type;
    if (node->flags & NODE_IS_LOCAL) {
        text_format(&e->locals, "    _Alignas(16) char local%d[%zu];\n", node->id, sizeof(Object) + type->size);
        line(e, "v%d = (Object *)local%d;", node->id, node->id);
    } else if (is_object(type)) {
        line(e, "v%d = rt->allocate(rt->cx, %s, %u);", node->id, pointer_to(e, type), type->size);
    }
    vec_each(arg, &node->args) {
        const Field *field = &type->fields[arg_at];
        const Type *as = field->is_inline ? field->type : e->cx->types.Any;
        if (!is_ghost(as))
            line(e, "*(%s *)(v%d->data + %u) = %s;", c_type(e, as), node->id, field->offset, owned_as(e, arg, as));
    }
}

static void emit_reference_load(Emitter *e, const Node *node, const char *place)
{
    line(e, "result = %s;", place);
    if (node->flags & NODE_MAY_BE_UNSET)
        fail_if(e, "!result.type", "rt->throw_unset(rt->cx); ", node->site);
    assign_borrowed(e, node, "result");
}

static const char *field_address(Emitter *e, const Node *access)
{
    return formatted(e, "(Value *)(%s + %u)", fields(e, node_arg(access, 0)), access->offset);
}

static const char *element_address(Emitter *e, const Node *access)
{
    return formatted(e, "((Value *)%s + %s)", c_value(e, node_arg(access, 1)), c_value(e, node_arg(access, 2)));
}

static bool emit_memory(Emitter *e, const Node *node)
{
    bool is_field = node->op != OP_LOAD && node->op != OP_STORE,
         is_write = node->op == OP_WRITE_FIELD || node->op == OP_STORE;
    bool is_boxed = is_field ? offset_is_boxed(node_arg(node, 0)->type, node->offset)
                             : !pointer_element(node_arg(node, 1)->type)->is_bits;
    if (!is_boxed)
        return false;
    const char *address = is_field ? field_address(e, node) : element_address(e, node);
    if (is_write)
        line(e, "replace(rt, %s, %s);", address, owned_as(e, vec_last(&node->args), e->cx->types.Any));
    else
        emit_reference_load(e, node, formatted(e, "*%s", address));
    return true;
}

static void emit_egal(Emitter *e, const Node *node)
{
    const Node *x = node_arg(node, 0), *y = node_arg(node, 1);
    if (boxing_allocates(x) || boxing_allocates(y))
        emit_evaluated(e, node);
    else
        line(e, "{ Value x = %s, y = %s; v%d = x.type == y.type && x.bits == y.bits; }", boxed(e, x), boxed(e, y),
             node->id);
}

static void emit_set_global(Emitter *e, const Node *node)
{
    line(e, "result = %s;", owned_as(e, node_arg(node, 0), e->cx->types.Any));
    fail_if(e, formatted(e, "!rt->assign_global(rt->cx, %s, result)", pointer_to(e, node->binding)),
            "release(rt, result); ", node->site);
    line(e, "release(rt, result);");
}

static bool emit_host_node(Emitter *e, const Node *node)
{
    const Node *first = node->args.count ? node_arg(node, 0) : node;
    if (is_owned(node) && node->flags & NODE_IS_EXPOSED)
        release_variable(e, node);
    switch (node->op) {
    case OP_CALL:
    case OP_BUILTIN: emit_dynamic(e, node); return true;
    case OP_INVOKE: emit_invoke(e, node); return true;
    case OP_RAISE:
        emit_boxed_call(e, node, formatted(e, "rt->raise(rt->cx, %s, args)", pointer_to(e, node->recipe)));
        return true;
    case OP_TUPLE:
    case OP_THROW:
    case OP_ATOMIC: emit_evaluated(e, node); return true;
    case OP_EGAL: emit_egal(e, node); return true;
    case OP_ISA:
        line(e, "v%d = %s.type == %s;", node->id, boxed(e, first), pointer_to(e, node_arg(node, 1)->value.as_type));
        return true;
    case OP_CAST:
        if (!first->type->is_concrete) // otherwise it is on a path that no value takes
            assign_borrowed(e, node, boxed(e, first));
        return true;
    case OP_SELECT:
        if (!node->type->is_bits)
            line(e, "v%d = %s ? %s : %s;", node->id, c_value(e, first), owned_as(e, node_arg(node, 1), node->type),
                 owned_as(e, node_arg(node, 2), node->type));
        return !node->type->is_bits;
    case OP_PACK:
    case OP_ALLOCATE:
        if (!node->type->is_bits)
            emit_new(e, node);
        return !node->type->is_bits;
    case OP_EXTRACT:
    case OP_READ_FIELD:
    case OP_WRITE_FIELD:
    case OP_LOAD:
    case OP_STORE: return emit_memory(e, node);
    case OP_STRING_LENGTH: line(e, "v%d = *(i64 *)%s;", node->id, fields(e, first)); return true;
    case OP_GET_GLOBAL:
        line(e, "result = rt->read_global(rt->cx, %s);", pointer_to(e, node->binding));
        fail_if(e, "!result.type", "", node->site);
        assign_owned(e, node, "result");
        return true;
    case OP_SET_GLOBAL: emit_set_global(e, node); return true;
    case OP_IS_SET:
        line(e, "v%d = rt->global_is_set(rt->cx, %s);", node->id, pointer_to(e, node->binding));
        return true;
    default: return false;
    }
}

// ---- Lifetimes.

static bool is_released_early(const Node *node)
{
    return is_owned(node) && !(node->flags & NODE_IS_EXPOSED);
}

static void release_dead(Emitter *e, const Node *node)
{
    if (node->block->is_cold)
        return;
    vec_each(arg, &node->args)
        if (is_released_early(arg) && dies_at(&e->liveness, arg, node))
            release_variable(e, arg);
    if (is_released_early(node) && !e->liveness.last_user[node->id])
        release_variable(e, node);
}

// A short counted loop ends soon enough, and a poll would keep it from being vectorised.
static bool needs_poll(const Loop *loop)
{
    bool is_counted = false;
    vec_each(block, &loop->blocks) {
        if (block->loop != loop)
            return true;
        vec_each(node, &block->nodes)
            if (node->effects & (FX_CALLS | FX_ALLOCATES) && !(node->flags & NODE_IS_LOCAL))
                return true;
    }
    const Node *end = loop->header->end;
    if (end->op == OP_BRANCH && (node_arg(end, 0)->op == OP_LT_INT || node_arg(end, 0)->op == OP_LE_INT))
        vec_each(arg, &node_arg(end, 0)->args)
            is_counted |= arg->op == OP_PHI && arg->block == loop->header && vec_last(&arg->args)->op == OP_ADD_INT;
    return !is_counted;
}

static void emit_host_edge(Emitter *e, const Block *from, const Block *to)
{
    const Liveness *liveness = &e->liveness;
    int edge = block_pred_index(to, from), first = e->temporary_count;
    e->temporary_count += to->phis.count;
    if (to->id <= from->id && needs_poll(to->loop) && !((HostUnit *)e->unit)->shares_objects)
        fail_if(e, "*rt->attention && !rt->attend(rt->cx)", "", from->end->site);
    vec_each(phi, &to->phis) {
        if (!phi->type->is_bits) {
            text_format(&e->locals, "    %s t%d;\n", c_type(e, phi->type), first + phi_at);
            line(e, "t%d = %s;", first + phi_at, owned_as(e, node_arg(phi, edge), phi->type));
        }
    }
    vec_each(node, &liveness->crossing)
        if (!to->is_cold && is_released_early(node) && is_live(liveness, liveness->leaving[from->id], node) &&
            !is_live(liveness, liveness->entering[to->id], node) && !(node->op == OP_PHI && node->block == to))
            release_variable(e, node);
    vec_each(phi, &to->phis) {
        if (is_owned(phi))
            release_variable(e, phi);
        if (!phi->type->is_bits)
            line(e, "v%d = t%d;", phi->id, first + phi_at);
    }
}

static void emit_return(Emitter *e, const Node *end)
{
    if (!is_ghost(e->graph->result))
        line(e, "*out = %s;", owned_as(e, node_arg(end, 0), e->graph->result));
    line(e, "ok = 1; goto done;");
}

// ---- Functions.

static const char *signature(Emitter *e, const Graph *graph)
{
    const char *text = formatted(e, "static int %s(const Runtime *rt, %s *out, const Value *slots, int resume",
                                 function_name(e, graph), is_ghost(graph->result) ? "void" : c_type(e, graph->result));
    vec_each(param, &graph->params)
        text = formatted(e, "%s, %s v%d", text, c_type(e, param->type), param->id);
    return formatted(e, "%s)", text);
}

// Takes over from the VM at the header of an outermost loop. The frame gives up the references that it owned.
static void emit_resume(Emitter *e, const Loop *loop)
{
    const int *slots = ((HostUnit *)e->unit)->slots;
    line(e, "if (resume == %d) {", loop->header->id);
    vec_each(node, &e->liveness.crossing) {
        if (node->op == OP_PARAMETER || !is_live(&e->liveness, e->liveness.entering[loop->header->id], node))
            continue;
        const char *slot = formatted(e, "slots[%d]", slots[node->id]);
        if (is_object(node->type) && node->flags & NODE_MAY_BE_UNDEFINED)
            line(e, "if (%s.type == %s)", slot, pointer_to(e, node->type));
        assign_borrowed(e, node, slot);
        if (is_released_early(node))
            line(e, "replace(rt, (Value *)&%s, (Value){0});", slot);
    }
    line(e, "goto b%d;", loop->header->id);
    line(e, "}");
}

static bool has_calls(const Graph *graph)
{
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (node->effects & FX_CALLS)
                return true;
    return false;
}

static void emit_function(Emitter *e, Text *out, const Graph *graph, bool is_root)
{
    begin_function(e, graph);
    text_add(&e->locals, "    Value result;\n    int site, ok = 0;\n");
    if (has_calls(graph) && !((HostUnit *)e->unit)->shares_objects)
        line(e, "if (kiln_unlikely((char *)&result < *rt->stack_limit) && rt->stack_is_full(rt->cx)) return 0;");
    vec_each(loop, &graph->loops)
        if (is_root && !loop->outer)
            emit_resume(e, loop);
    emit_blocks(e);
    text_add(&e->body, "fail:\n    rt->trace(rt->cx, POINTER(site));\ndone:\n");
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            if (is_owned(block_node(block, i)))
                release_variable(e, block_node(block, i));
    line(e, "return ok;");
    end_function(e, out, signature(e, graph));
}

static void emit_entry(Emitter *e, Text *out, const Graph *graph)
{
    text_clear(&e->body);
    text_clear(&e->locals);
    const char *call = formatted(e, "%s(rt, &out, values, resume", function_name(e, graph));
    line(e, "%s out;", is_ghost(graph->result) ? "char" : c_type(e, graph->result));
    vec_each(param, &graph->params) {
        line(e, "%s v%d;", c_type(e, param->type), param->id);
        assign_borrowed(e, param, formatted(e, "values[%d]", param->index));
        call = formatted(e, "%s, v%d", call, param->id);
    }
    line(e, "return %s) ? %s : (Value){0};", call, box(e, graph->result, "out"));
    end_function(e, out,
                 "__attribute__((visibility(\"default\"))) Value " NATIVE_ENTRY
                 "(const Runtime *rt, const Value *values, int resume)");
}

void emit_host(HostUnit *unit)
{
    static const Target host = {reference_type, reference,      fields,     emit_host_node,
                                release_dead,   emit_host_edge, emit_return};
    Emitter e = {.cx = unit->graphs.items[0]->cx, .target = &host, .side = SIDE_HOST, .unit = unit};
    Text functions = {0};
    vec_each(graph, &unit->graphs)
        text_format(&functions, "%s;\n", signature(&e, graph));
    vec_each(graph, &unit->graphs)
        emit_function(&e, &functions, graph, graph_at == 0);
    emit_entry(&e, &functions, unit->graphs.items[0]);
    text_format(&unit->source, "%s%s%s\n%s%s", unit->shares_objects ? "#define KILN_SHARES_OBJECTS\n" : "",
                prelude_common, prelude_host, text_string(&e.types), text_string(&functions));
    text_free(&functions);
    emitter_close(&e);
}
