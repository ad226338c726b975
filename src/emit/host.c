// host.c: the host target, which adds counted references, calls and exceptions.
//
// What is not plain bits is an `Object *` if its type is known to be counted, and
// otherwise a Value. The counts that a function owns (see ownership.c) are listed
// in its array `held`, and struck out after their last use. A failure, which returns
// 0, releases whatever is still there, so no variable has to stay live for it.
#include "emit/host.h"

#include "emit/preludes.h"
#include "emit/runtime.h"

_Static_assert(offsetof(Type, storage) == 0 && STORED_COUNTED == 2, "IS_COUNTED in prelude_host.h assumes this");

static const char *reference_type(Emitter *e, const Type *type)
{
    (void)e;
    return is_object(type) ? "Object *" : "Value";
}

static const char *reference(Emitter *e, Value constant)
{
    if (!constant.type) // undefined, with its type in `pointer`
        return is_object(constant.pointer) ? "(Object *)0" : "(Value){0}";
    return formatted(e, is_object(constant.type) ? "OBJECT(CONSTANT(%d))" : "CONSTANT(%d)",
                     constant_number(e, constant));
}

static const char *fields(Emitter *e, const Node *object)
{
    return formatted(e, "(%s)->data", c_value(e, object));
}

static const char *borrowed_as(Emitter *e, const Node *node, const Type *type)
{
    if (!is_object(type))
        return boxed(e, node);
    return node->op == OP_UNDEFINED ? "(Object *)0" : c_value(e, node);
}

// ---- Objects.

// An object that does not escape lives in the C frame, and is not counted.
static void emit_new(Emitter *e, const Node *node)
{
    const Type *type = node->type;
    if (node->flags & NODE_IS_LOCAL) {
        text_format(&e->locals, "    _Alignas(16) char local%d[%zu];\n", node->id, sizeof(Object) + type->size);
        line(e, "v%d = (Object *)local%d;", node->id, node->id);
    } else if (is_object(type)) {
        line(e, "v%d = rt->allocate(rt->cx, %s, %u);", node->id, pointer_to(e, type), type->size);
        hold_variable(e, node);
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

// False for plain bits, which the shared printer handles.
static bool emit_memory(Emitter *e, const Node *node)
{
    bool is_field = node->op != OP_LOAD && node->op != OP_STORE,
         is_write = node->op == OP_WRITE_FIELD || node->op == OP_STORE;
    if (!access_is_boxed(node))
        return false;
    const char *address = is_field ? field_address(e, node) : element_address(e, node);
    if (is_write)
        line(e, "replace(rt, %s, %s);", address, owned_as(e, vec_last(&node->args), e->cx->types.Any));
    else
        emit_reference_load(e, node, formatted(e, "*%s", address));
    return true;
}

// The builder leaves this op only where equal values have equal words.
static void emit_egal(Emitter *e, const Node *node)
{
    const Node *x = node_arg(node, 0), *y = node_arg(node, 1);
    if (boxing_allocates(x) || boxing_allocates(y))
        emit_call(e, node);
    else
        line(e, "{ Value x = %s, y = %s; v%d = x.type == y.type && x.bits == y.bits; }", boxed(e, x), boxed(e, y),
             node->id);
}

static void emit_select(Emitter *e, const Node *node)
{
    const char *(*form)(Emitter *, const Node *, const Type *) = is_owned(e, node) ? owned_as : borrowed_as;
    line(e, "v%d = %s ? %s : %s;", node->id, c_value(e, node_arg(node, 0)), form(e, node_arg(node, 1), node->type),
         form(e, node_arg(node, 2), node->type));
    if (is_owned(e, node))
        hold_variable(e, node);
}

// An access to a global that can't throw goes straight to its value.
static void emit_get_global(Emitter *e, const Node *node)
{
    if (!(node->effects & FX_THROWS)) {
        emit_reference_load(e, node, formatted(e, "*(Value *)%s", pointer_to(e, &node->binding->value)));
        return;
    }
    line(e, "result = rt->read_global(rt->cx, %s);", pointer_to(e, node->binding));
    fail_if(e, "!result.type", "", node->site);
    assign_owned(e, node, "result");
}

static void emit_set_global(Emitter *e, const Node *node)
{
    if (!(node->effects & FX_THROWS)) {
        line(e, "replace(rt, %s, %s);", pointer_to(e, &node->binding->value),
             owned_as(e, node_arg(node, 0), e->cx->types.Any));
        return;
    }
    line(e, "result = %s;", owned_as(e, node_arg(node, 0), e->cx->types.Any));
    fail_if(e, formatted(e, "!rt->assign_global(rt->cx, %s, result)", pointer_to(e, node->binding)),
            "release(rt, result); ", node->site);
    line(e, "release(rt, result);");
}

// C leaves the cast of a float that does not fit undefined, and the VM's answer must not change.
static bool emit_truncation(Emitter *e, const Node *node)
{
    const Node *x = node_arg(node, 1);
    if (x->type->scalar != SCALAR_FLOAT || node->type->scalar == SCALAR_FLOAT)
        return false;
    line(e, "v%d = (%s)TRUNCATED(%s)%s;", node->id, c_type(e, node->type), c_value(e, x),
         node->type->scalar == SCALAR_BOOL ? " & 1" : "");
    return true;
}

static bool emit_host_node(Emitter *e, const Node *node)
{
    const Node *first = node->args.count ? node_arg(node, 0) : node;
    if (is_owned(e, node) && node->flags & NODE_IS_EXPOSED)
        release_variable(e, node);
    switch (node->op) {
    case OP_CALL:
    case OP_BUILTIN:
    case OP_INVOKE:
    case OP_RAISE:
    case OP_TUPLE:
    case OP_THROW:
    case OP_ATOMIC: emit_call(e, node); return true;
    case OP_CONVERT: return emit_truncation(e, node);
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
            emit_select(e, node);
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
    case OP_GET_GLOBAL: emit_get_global(e, node); return true;
    case OP_SET_GLOBAL: emit_set_global(e, node); return true;
    case OP_IS_SET:
        line(e, "v%d = rt->global_is_set(rt->cx, %s);", node->id, pointer_to(e, node->binding));
        return true;
    default: return false;
    }
}

// ---- Lifetimes.

// An exposed object is kept until its variable is assigned again or the function ends.
static bool is_released_early(const Emitter *e, const Node *node)
{
    return is_owned(e, node) && !(node->flags & NODE_IS_EXPOSED);
}

static void release_dead(Emitter *e, const Node *node)
{
    if (node->op == OP_RAISE)
        return;
    vec_each(arg, &node->args)
        if (is_released_early(e, arg) && dies_at(&e->liveness, arg, node))
            release_variable(e, arg);
    if (is_released_early(e, node) && !e->liveness.last_user[node->id])
        release_variable(e, node);
}

// Whether the edge is the last that needs the node's count.
static bool is_left_behind(Emitter *e, const Node *node, const Block *from, const Block *to)
{
    const Liveness *liveness = &e->liveness;
    return is_released_early(e, node) && is_live(liveness, liveness->leaving[from->id], node) &&
           (!is_live(liveness, liveness->entering[to->id], node) || (node->op == OP_PHI && node->block == to));
}

// The first phi that can take over the node's count as it is, or NULL.
static const Node *heir_of(const Node *node, const Block *from, const Block *to)
{
    vec_each(phi, &to->phis)
        if (node_arg(phi, block_pred_index(to, from)) == node && phi->type == node->type)
            return phi;
    return NULL;
}

static const char *phi_source(Emitter *e, const Node *phi, const Block *from)
{
    const Node *source = node_arg(phi, block_pred_index(phi->block, from));
    if (!is_owned(e, phi))
        return borrowed_as(e, source, phi->type);
    if (!is_left_behind(e, source, from, phi->block) || heir_of(source, from, phi->block) != phi)
        return owned_as(e, source, phi->type);
    line(e, "held[%d] = 0;", held_at(e, source));
    return c_value(e, source);
}

// The pool has an `attend` of its own, which looks only for stops.
static void emit_safe_point(Emitter *e, const Loop *loop, const Site *site)
{
    bool is_quiet = !loop->runs_finalizers && !((HostUnit *)e->unit)->shares_objects;
    const char *attend = is_quiet ? "attend_quietly" : "attend";
    fail_if(e, formatted(e, "*rt->attention & %d && !rt->%s(rt->cx)", loop_attention(loop), attend), "", site);
}

// The phis' sources are all read before anything is released, and the phis are assigned after that.
static void emit_host_edge(Emitter *e, const Block *from, const Block *to)
{
    int first = e->temporary_count;
    e->temporary_count += to->phis.count;
    if (to->id <= from->id && loop_is_polled(to->loop))
        emit_safe_point(e, to->loop, from->end->site);
    vec_each(phi, &to->phis) {
        if (!phi->type->is_bits) {
            text_format(&e->locals, "    %s t%d;\n", c_type(e, phi->type), first + phi_at);
            line(e, "t%d = %s;", first + phi_at, phi_source(e, phi, from));
        }
    }
    vec_each(node, &e->liveness.crossing)
        if (!to->is_cold && is_left_behind(e, node, from, to) && !heir_of(node, from, to))
            release_variable(e, node);
    vec_each(phi, &to->phis) {
        if (is_owned(e, phi) && !is_released_early(e, phi))
            release_variable(e, phi);
        if (!phi->type->is_bits)
            line(e, "v%d = t%d;", phi->id, first + phi_at);
        if (is_owned(e, phi))
            hold_variable(e, phi);
    }
}

static void emit_return(Emitter *e, const Node *end)
{
    const Node *result = node_arg(end, 0);
    bool hands_over = is_released_early(e, result) && result->type == e->graph->result;
    if (!is_ghost(e->graph->result))
        line(e, "*out = %s;", hands_over ? c_value(e, result) : owned_as(e, result, e->graph->result));
    if (is_released_early(e, result) && !hands_over)
        release_variable(e, result);
    line(e, "goto done;");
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
        const char *slot = formatted(e, "slots[%d]", slots[node->id]), *slot_value = slot;
        if (is_object(node->type) && node->flags & NODE_MAY_BE_UNDEFINED)
            slot_value = formatted(e, "(%s.type == %s ? %s : (Value){0})", slot, pointer_to(e, node->type), slot);
        assign_borrowed(e, node, slot_value);
        if (is_released_early(e, node))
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

// Only a function that calls can recurse, so only that tests the stack.
static void emit_function(Emitter *e, Text *out, const Graph *graph, bool resumes)
{
    begin_function(e, graph);
    const Ownership *ownership = &((HostEmitter *)e)->ownership;
    ((HostEmitter *)e)->ownership = ownership_of(&e->arena, graph, &e->liveness);
    text_format(&e->locals, "    Object *held[%d] = {0};\n    Value result;\n    int site;\n    f32 one = kiln_one;\n",
                MAX_OF(ownership->place_count, 1));
    if (has_calls(graph))
        line(e,
             "if (kiln_unlikely(stack_pointer() < *rt->stack_limit || *rt->attention & %d) && "
             "rt->stack_is_full(rt->cx)) return 0;",
             ATTENTION_STOPS);
    vec_each(loop, &graph->loops)
        if (resumes && loop_is_resumable(loop))
            emit_resume(e, loop);
    emit_blocks(e);
    text_format(&e->body, "fail:\n    unwind(rt, site, %s, %d);\n    return 0;\ndone:\n",
                ownership->place_count ? "held" : "0", ownership->place_count);
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            if (is_owned(e, block_node(block, i)) && !is_released_early(e, block_node(block, i)))
                release_variable(e, block_node(block, i));
    line(e, "return 1;");
    end_function(e, out, signature(e, graph));
}

// Unboxes the arguments and boxes the result.
static void emit_entry(Emitter *e, Text *out, const Graph *graph)
{
    text_clear(&e->body);
    text_clear(&e->locals);
    const char *call = formatted(e, "%s(rt, &out, values, resume", function_name(e, graph));
    line(e, "%s out;", is_ghost(graph->result) ? "char" : c_type(e, graph->result));
    vec_each(param, &graph->params) {
        line(e, "%s v%d;", c_type(e, param->type), param->id);
        assign_variable(e, param, formatted(e, "values[%d]", param->index));
        call = formatted(e, "%s, v%d", call, param->id);
    }
    line(e, "return %s) ? %s : (Value){0};", call, box(e, graph->result, "out"));
    end_function(e, out,
                 "__attribute__((visibility(\"default\"))) Value " NATIVE_ENTRY
                 "(const Runtime *rt, const Value *values, int resume)");
}

void emit_host(HostUnit *unit)
{
    static const Target host = {.reference_type = reference_type,
                                .reference = reference,
                                .fields = fields,
                                .node = emit_host_node,
                                .after_node = release_dead,
                                .edge = emit_host_edge,
                                .end = emit_return};
    HostEmitter whole = {
        .emitter = {.cx = unit->graphs.items[0]->cx, .target = &host, .side = SIDE_HOST, .unit = unit}};
    Emitter *e = &whole.emitter;
    Text functions = {0};
    vec_each(graph, &unit->graphs)
        text_format(&functions, "%s;\n", signature(e, graph));
    vec_each(graph, &unit->graphs)
        emit_function(e, &functions, graph, graph_at == 0 && unit->slots);
    emit_entry(e, &functions, unit->graphs.items[0]);
    text_format(&unit->source, "%s%s%s\n%s%s", unit->shares_objects ? "#define KILN_SHARES_OBJECTS\n" : "",
                prelude_common, prelude_host, text_string(&e->types), text_string(&functions));
    text_free(&functions);
    emitter_close(e);
}
