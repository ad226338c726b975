// build.c: walks inferred code in order, following each call's plan and inlining callees.
#include "opt/builder.h"

#include "object/error.h"

enum { MAX_NODES = 2000000 };

// One activation of a spec that is being inlined, or the root.
typedef struct {
    Spec *spec;
    Code *code;
    const Flow *flow;
    Node **slots;
    Paths *waiting; // by block: the forward edges into it
    Path *headers;  // by block: a loop's header, and the phis of the variables that change in the loop
    Paths returns;
    bool elides_checks;
    int at;      // the instruction being built
    Node *frame; // for a loop on its own, the pointer to the VM's slots
} Activation;

static Node *build_call(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case);

static Node *guessed_global(Builder *b, Activation *a, Binding *binding, const Fact *guess);

static Node *unset_constant(Builder *b)
{
    return node_constant(b->graph, b->facts->unset->value);
}

static Node *peek_global(Builder *b, Activation *a, Binding *binding)
{
    const Fact *guess = a->frame ? guess_global(b->in, binding) : NULL;
    return guess ? guessed_global(b, a, binding, guess) : global_value(b, binding);
}

static Node *peek(Builder *b, Activation *a, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_SLOT: return a->slots[operand.index];
    case OPERAND_CONSTANT: return node_constant(b->graph, a->code->constants.items[operand.index]);
    case OPERAND_GLOBAL: return peek_global(b, a, code_binding(b->cx, a->code, operand));
    default: {
        Value value = a->spec->statics[operand.index];
        return value.type ? node_constant(b->graph, value) : unset_constant(b);
    }
    }
}

// NULL if it is never set.
static Node *read_operand(Builder *b, Activation *a, Operand operand)
{
    Node *value = peek(b, a, operand);
    if (value->op != OP_UNION && value->type != b->cx->types.Unset)
        return value;
    Block *is_set = branch_on(b, is_member(b, value, b->facts->unset));
    if (b->block) {
        bool is_static = operand.kind == OPERAND_STATIC;
        Symbol *name = (is_static ? a->code->static_names.items : a->code->slot_names.items)[operand.index];
        Symbol *scope = symbol_of(b->cx, is_static ? "static_parameter" : "local");
        Node *fields[] = {node_constant(b->graph, value_symbol(b->cx, name ? name : scope)),
                          node_constant(b->graph, value_symbol(b->cx, scope))};
        throw_struct(b, "UndefVarError", fields, 2);
    }
    b->block = is_set;
    return is_set ? a->slots[operand.index] = narrow(b, value, b->facts->any) : NULL;
}

static bool is_written_in(const Activation *a, int first, int last, int slot)
{
    for (int at = a->flow->blocks[first].begin; at < a->flow->blocks[last].end; at++)
        if (a->code->instrs.items[at].dest == slot)
            return true;
    return false;
}

// ---- A loop on its own reads its variables from the VM's frame, and puts back those that changed.

static void store_slot(Builder *b, Activation *a, int slot, Node *value)
{
    Node *owner = node_constant(b->graph, value_nothing(b->cx));
    add_node(b, OP_STORE, b->cx->types.Nothing, (Node *[]){owner, a->frame, constant_int(b, slot), value}, 4);
}

// A `catch` round the loop may look at such a variable at any moment.
static bool is_seen_by_handler(const Activation *a, int slot)
{
    int handler = a->flow->blocks[a->spec->first_block].handler, variable = a->flow->variable_of[slot];
    return handler != NO_BLOCK && variable >= 0 && bits_has(a->flow->blocks[handler].live, variable);
}

static void leave_loop(Builder *b, Activation *a, int block)
{
    const Flow *flow = a->flow;
    for (int v = 0; v < flow->variable_count; v++) {
        int slot = flow->slot_of[v];
        if (bits_has(flow->blocks[block].live, v) && is_written_in(a, a->spec->first_block, a->spec->last_block, slot))
            store_slot(b, a, slot, a->slots[slot]);
    }
    end_block(b, OP_RETURN, constant_int(b, flow->blocks[block].begin));
}

static bool is_read_in(const Code *code, int begin, int end, int slot)
{
    for (const Instr *instr = code->instrs.items + begin; instr < code->instrs.items + end; instr++)
        for (const Operand *operand = instr_operands(code, instr); operand < instr_operands(code, instr) + instr->count;
             operand++)
            if (operand->kind == OPERAND_SLOT && (int)operand->index == slot)
                return true;
    return false;
}

// Puts back what the VM needs to go on at the current instruction.
static void store_state(Builder *b, Activation *a)
{
    const Flow *flow = a->flow;
    const FlowBlock *block = &flow->blocks[flow->block_at[a->at]];
    for (int v = 0; v < flow->variable_count; v++)
        if (bits_has(block->live, v) && is_written_in(a, a->spec->first_block, a->spec->last_block, flow->slot_of[v]))
            store_slot(b, a, flow->slot_of[v], a->slots[flow->slot_of[v]]);
    for (int at = block->begin; at < a->at; at++) {
        int slot = a->code->instrs.items[at].dest, v = slot == NO_SLOT ? -1 : flow->variable_of[slot];
        if (v >= 0 ? !bits_has(block->live, v) : slot != NO_SLOT && is_read_in(a->code, a->at, block->end, slot))
            store_slot(b, a, slot, a->slots[slot]);
    }
}

// If the guess is wrong, the VM takes over. `at` is negative before the loop has taken anything from the frame.
static Node *guessed_global(Builder *b, Activation *a, Binding *binding, const Fact *guess)
{
    Node *value = global_value(b, binding);
    Block *is_wrong = branch_on(b, is_member(b, value, guess)), *is_right = b->block;
    if ((b->block = is_wrong)) {
        if (a->at >= 0)
            store_state(b, a);
        end_block(b, OP_RETURN, constant_int(b, a->at >= 0 ? a->at : a->flow->blocks[a->spec->first_block].begin));
    }
    b->block = is_right;
    return narrow(b, value, guess);
}

static void return_from_loop(Builder *b, Activation *a, const Instr *instr)
{
    Operand operand = instr_operands(a->code, instr)[0];
    if (operand.kind == OPERAND_SLOT)
        store_slot(b, a, operand.index, a->slots[operand.index]);
    end_block(b, OP_RETURN, constant_int(b, instr - a->code->instrs.items));
}

// ---- Control flow.

static void enter_header(Builder *b, Activation *a, int block)
{
    const Path *header = &a->headers[block];
    for (int v = 0; v < a->flow->variable_count; v++)
        if (header->values[v])
            feed_phis(b, header->values[v], conform(b, a->slots[a->flow->slot_of[v]], a->spec->entry[block][v]));
    end_with_jump(b, header->block);
}

static void go_to(Builder *b, Activation *a, int from, int block)
{
    const Flow *flow = a->flow;
    if (!a->spec->entry[block]) {
        end_block(b, OP_UNREACHABLE, NULL);
    } else if (block < a->spec->first_block || block > a->spec->last_block) {
        leave_loop(b, a, block);
    } else if (block <= from) {
        enter_header(b, a, block);
    } else {
        Node *values[flow->variable_count + 1];
        for (int v = 0; v < flow->variable_count; v++)
            values[v] = a->slots[flow->slot_of[v]];
        path_add(b, &a->waiting[block], values, flow->variable_count);
    }
}

static void open_loop(Builder *b, Activation *a, int block)
{
    const Flow *flow = a->flow;
    int last = flow->blocks[block].loop_end;
    Path *header = &a->headers[block];
    *header = (Path){block_new(b->graph), ARENA_ARRAY(b->graph->arena, Node *, flow->variable_count)};
    header->block->is_simd = a->code->instrs.items[flow->blocks[last].end - 1].flags & INSTR_SIMD;
    for (int at = flow->blocks[block].begin; at < flow->blocks[last].end; at++) {
        int slot = a->code->instrs.items[at].dest, v = slot == NO_SLOT ? -1 : flow->variable_of[slot];
        if (v >= 0 && a->spec->entry[block][v] && !header->values[v])
            header->values[v] = phis_for(b, header->block, a->spec->entry[block][v]);
    }
    enter_header(b, a, block);
    b->block = header->block;
    for (int v = 0; v < flow->variable_count; v++)
        if (header->values[v])
            a->slots[flow->slot_of[v]] = header->values[v];
}

static bool open_block(Builder *b, Activation *a, int block)
{
    const Flow *flow = a->flow;
    const Fact **entry = a->spec->entry[block];
    Node *values[flow->variable_count + 1];
    if (!entry || !paths_join(b, &a->waiting[block], entry, values, flow->variable_count))
        return false;
    for (int v = 0; v < flow->variable_count; v++) {
        bool is_news = entry[v] && (values[v]->type != entry[v]->type || values[v]->op == OP_UNION ||
                                    (entry[v]->kind == FACT_CONSTANT && values[v]->op != OP_CONSTANT));
        a->slots[flow->slot_of[v]] =
            is_news && values[v]->type != b->cx->types.Unset ? narrow(b, values[v], entry[v]) : values[v];
    }
    if (flow->blocks[block].loop_end != NO_BLOCK)
        open_loop(b, a, block);
    return true;
}

static void build_branch(Builder *b, Activation *a, int block, Node *test)
{
    const CoreTypes *types = &b->cx->types;
    Block *not_bool = branch_on(b, is_member(b, test, b->facts->boolean)), *is_bool = b->block;
    if ((b->block = not_bool)) {
        Value context = string_of(b->cx, "");
        Node *fields[] = {node_constant(b->graph, value_symbol(b->cx, symbol_of(b->cx, "if"))),
                          node_constant(b->graph, context), node_constant(b->graph, value_type(b->cx, types->Bool)),
                          test};
        release(b->cx, context);
        throw_struct(b, "TypeError", fields, 4);
    }
    if (!(b->block = is_bool))
        return;
    Block *otherwise = branch_on(b, narrow(b, test, b->facts->boolean));
    if (b->block)
        go_to(b, a, block, a->flow->blocks[block].next);
    if ((b->block = otherwise))
        go_to(b, a, block, a->flow->blocks[block].target);
}

// ---- Instructions.

static bool checks_bounds(const Builder *b, const Activation *a)
{
    const Options *options = &b->cx->options;
    return options->check || options->bounds == BOUNDS_ALWAYS || (options->bounds == BOUNDS_AUTO && !a->elides_checks);
}

static Node *build_call_instr(Builder *b, Activation *a, const Instr *instr, const Call *call)
{
    Node **args = ARENA_ARRAY(b->graph->arena, Node *, instr->count);
    for (int i = 0; i < instr->count; i++)
        if (!(args[i] = read_operand(b, a, instr_operands(a->code, instr)[i])))
            return NULL;
    unsigned flags = a->code->flags | (a->spec->instance ? a->spec->instance->method->flags : 0);
    bool inbounds = instr->flags & INSTR_INBOUNDS || (a->elides_checks && flags & METHOD_PROPAGATE_INBOUNDS);
    return call ? build_call(b, call, args, inbounds, false) : NULL;
}

static Node *build_on_global(Builder *b, Op op, Type *type, Binding *binding, Node *value)
{
    Node *node = add_node(b, op, type, &value, value != NULL);
    node->binding = binding;
    if (value && b->graph->side == SIDE_HOST && binding->value.type && !binding->is_const &&
        (!binding->declared || binding->declared == value->type))
        node->effects = FX_WRITES; // there is nothing to check or convert
    return node;
}

static Node *build_is_set(Builder *b, Activation *a, Operand operand)
{
    Type *boolean = b->cx->types.Bool;
    if (operand.kind == OPERAND_GLOBAL)
        return build_on_global(b, OP_IS_SET, boolean, code_binding(b->cx, a->code, operand), NULL);
    return add_node(b, OP_NOT_INT, boolean, (Node *[]){is_member(b, peek(b, a, operand), b->facts->unset)}, 1);
}

// What the instruction gives its destination; NULL if control does not go on to the next.
static Node *build_instr(Builder *b, Activation *a, int block, int at)
{
    const Instr *instr = &a->code->instrs.items[at];
    const Operand *operands = instr_operands(a->code, instr);
    Node *value;
    switch (instr->op) {
    case OP_CALL: return build_call_instr(b, a, instr, a->spec->calls[at]);
    case OP_MOVE: return read_operand(b, a, operands[0]);
    case OP_UNSET: return unset_constant(b);
    case OP_IS_SET: return narrow(b, build_is_set(b, a, operands[0]), a->spec->results[at]);
    case OP_BOUNDSCHECK: return constant_bool(b, checks_bounds(b, a));
    case OP_SET_GLOBAL:
        value = read_operand(b, a, operands[1]);
        return value ? build_on_global(b, OP_SET_GLOBAL, b->cx->types.Nothing,
                                       code_binding(b->cx, a->code, operands[0]), value)
                     : NULL;
    case OP_JUMP: go_to(b, a, block, a->flow->blocks[block].target); return NULL;
    case OP_BRANCH:
        if ((value = read_operand(b, a, operands[0])))
            build_branch(b, a, block, value);
        return NULL;
    case OP_RETURN:
        if (a->frame)
            return_from_loop(b, a, instr);
        else if ((value = read_operand(b, a, operands[0])))
            path_add(b, &a->returns, &value, 1);
        return NULL;
    default: return node_constant(b->graph, value_nothing(b->cx));
    }
}

static void build_block(Builder *b, Activation *a, int block)
{
    const FlowBlock *range = &a->flow->blocks[block];
    for (int at = range->begin; at < range->end; at++) {
        const Instr *instr = &a->code->instrs.items[at];
        if (instr->span.line && memcmp(&instr->span, &b->place.span, sizeof instr->span) != 0) {
            b->place.span = instr->span;
            b->site = NULL;
        }
        a->at = at;
        Node *value = a->spec->results[at] ? build_instr(b, a, block, at) : NULL;
        if (!value || a->spec->results[at] == b->facts->never) {
            if (b->block)
                end_block(b, OP_UNREACHABLE, NULL);
            return;
        }
        if (instr->dest != NO_SLOT)
            a->slots[instr->dest] = value;
        if (instr->dest != NO_SLOT && a->frame && is_seen_by_handler(a, instr->dest) && instr->op != OP_UNSET)
            store_slot(b, a, instr->dest, value);
    }
    go_to(b, a, block, range->next);
}

static Activation activate(Builder *b, Spec *spec)
{
    Arena *arena = b->graph->arena;
    Activation a = {.spec = spec, .code = spec->code, .flow = code_flow(b->cx, spec->code)};
    a.slots = ARENA_ARRAY(arena, Node *, a.code->slot_names.count);
    a.waiting = ARENA_ARRAY(arena, Paths, a.flow->block_count);
    a.headers = a.flow->has_loop ? ARENA_ARRAY(arena, Path, a.flow->block_count) : NULL;
    Node *unset = a.flow->variable_count ? unset_constant(b) : NULL;
    for (int i = 0; i < a.code->slot_names.count; i++)
        a.slots[i] = unset;
    return a;
}

static Node *build_body(Builder *b, Activation *a)
{
    go_to(b, a, a->spec->first_block - 1, a->spec->first_block);
    for (int block = a->spec->first_block; block <= a->spec->last_block; block++)
        if (open_block(b, a, block))
            build_block(b, a, block);
    return paths_join_one(b, &a->returns, a->spec->result);
}

static Node *build_inline(Builder *b, Spec *spec, Node **args, bool elides_checks, const Site *caller)
{
    Site place = b->place;
    const Site *site = b->site;
    b->place = (Site){spec->code->span, spec->code->name->text, caller};
    b->site = NULL;
    Activation a = activate(b, spec);
    a.elides_checks = elides_checks;
    int fixed = a.code->arg_count - a.code->is_vararg;
    memcpy(a.slots, args, (size_t)fixed * sizeof(Node *));
    if (a.code->is_vararg)
        a.slots[fixed] = pack_tuple(b, args + fixed, spec->count - fixed);
    Node *result = build_body(b, &a);
    b->place = place;
    b->site = site;
    return result;
}

// ---- Calls.

static Node *build_dynamic(Builder *b, const Call *call, Node **args, const char *why)
{
    Node *node = add_node(b, OP_CALL, b->cx->types.Any, args, call->count);
    node->why = why;
    return node;
}

static Node *build_method(Builder *b, const Call *call, Node **args, bool inbounds)
{
    Spec *spec = call->spec;
    bool has_room = b->graph->node_count < MAX_NODES &&
                    (const char *)__builtin_frame_address(0) - (1 << 16) > b->cx->task.stack_limit;
    if (spec_is_inlined(spec) && has_room)
        return build_inline(b, spec, args, inbounds, current_site(b));
    if (b->graph->side != SIDE_HOST && (spec->obstacle || !has_room))
        return build_dynamic(b, call, args, spec->obstacle ? spec->obstacle : "the kernel has grown too large");
    Node *node = add_node(b, OP_INVOKE, call->result->type, args, call->count);
    if (b->graph->side == SIDE_HOST) {
        node->instance = spec->instance;
    } else {
        node->callee = map_get(b->callees, spec);
        node->callee = node->callee ? node->callee : build_function(b->in, b->graph->arena, spec, b->callees);
    }
    return node;
}

static Node *build_split(Builder *b, const Call *call, Node **args, bool inbounds)
{
    const Fact *whole = call->args[call->split];
    Paths paths = {0};
    for (int i = 0; b->block && i < whole->count; i++) {
        Block *rest = i + 1 < whole->count ? branch_on(b, is_member(b, args[call->split], whole->parts[i])) : NULL;
        Node **copy = arena_copy(b->graph->arena, args, (size_t)call->count * sizeof(Node *));
        Node *result = b->block ? build_call(b, call->cases[i], copy, inbounds, true) : NULL;
        if (result)
            path_add(b, &paths, &result, 1);
        b->block = rest;
    }
    return paths_join_one(b, &paths, call->result);
}

static Node *build_spread(Builder *b, const Call *call, Node **args, bool inbounds)
{
    Node **items = ARENA_ARRAY(b->graph->arena, Node *, call->cases[0]->count);
    int count = 0;
    for (int i = 1; i < call->count; i++) {
        bool is_whole = i == 1 || args[i]->type->scalar;
        for (int k = 0; k < (is_whole ? 1 : args[i]->type->field_count); k++)
            items[count++] = is_whole ? args[i] : field_of(b, args[i], k);
    }
    return build_call(b, call->cases[0], items, inbounds, false);
}

// In a kernel, a member of a union that has no method is an error only if it turns up.
static Node *build_failure(Builder *b, const Call *call, Node **args, bool is_case)
{
    if (b->graph->side == SIDE_HOST || !is_case)
        return build_dynamic(b, call, args, NULL);
    Node *world = node_constant(b->graph, (Value){.type = b->cx->types.UInt64, .bits = LAST_WORLD});
    throw_struct(b, "MethodError", (Node *[]){args[0], pack_tuple(b, args + 1, call->count - 1), world}, 3);
    return NULL;
}

static Node *follow_plan(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case)
{
    switch (call->kind) {
    case CALL_FOLDED: return node_constant(b->graph, call->result->value);
    case CALL_THROWS:
        return add_node(b, OP_THROW, b->cx->types.Nothing, (Node *[]){node_constant(b->graph, call->exception->value)},
                        1);
    case CALL_BUILTIN: return build_builtin(b, call, args);
    case CALL_METHOD: return build_method(b, call, args, inbounds);
    case CALL_SPLIT: return build_split(b, call, args, inbounds);
    case CALL_SPREAD: return build_spread(b, call, args, inbounds);
    case CALL_INVOKE: args[2] = args[1]; return build_call(b, call->cases[0], args + 2, inbounds, false);
    case CALL_FAILS: return build_failure(b, call, args, is_case);
    default: return build_dynamic(b, call, args, call->why);
    }
}

// May overwrite `args`.
static Node *build_call(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case)
{
    for (int i = 0; call->kind != CALL_FOLDED && i < call->count; i++)
        if (args[i]->op != OP_CONSTANT || args[i]->type != call->args[i]->type)
            args[i] = narrow(b, args[i], call->args[i]);
    Node *result = follow_plan(b, call, args, inbounds, is_case);
    if (result && call->result == b->facts->never &&
        (result->op == OP_CALL || result->op == OP_BUILTIN ||
         (result->op == OP_INVOKE && (b->graph->side != SIDE_HOST || !result->instance->invoked_as))))
        result->flags |= NODE_NEVER_RETURNS;
    if (b->block && (!result || call->result == b->facts->never))
        end_block(b, OP_UNREACHABLE, NULL);
    return !b->block ? NULL : result->op == OP_CONSTANT ? result : narrow(b, result, call->result);
}

// ---- Roots.

static Builder builder_new(Inference *in, Arena *arena, const Spec *spec, Map *callees)
{
    Graph *graph = graph_new(in->cx, arena, spec->code->name->text, spec->side);
    graph->arg_count = spec->count;
    graph->result = fact_has_layout(spec->result)     ? spec->result->type
                    : spec->result == in->facts.never ? in->cx->types.Nothing
                                                      : in->cx->types.Any;
    return (Builder){in,
                     &in->facts,
                     in->cx,
                     graph,
                     graph->blocks.items[0],
                     {spec->code->span, graph->name, NULL},
                     .callees = callees};
}

static Graph *builder_finish(Builder *b, Node *result)
{
    if (result)
        end_block(b, OP_RETURN, result);
    map_free(&b->tags);
    return b->graph;
}

static Node *add_parameter(Builder *b, int index, uint32_t offset, Type *type)
{
    Node *node = add_node(b, OP_PARAMETER, type, NULL, 0);
    node->index = index;
    node->offset = offset;
    vec_push_in(b->graph->arena, &b->graph->params, node);
    return node;
}

Graph *build_function(Inference *in, Arena *arena, Spec *spec, Map *callees)
{
    Builder b = builder_new(in, arena, spec, callees);
    if (callees)
        map_put(callees, spec, b.graph);
    Node **args = ARENA_ARRAY(arena, Node *, spec->count);
    for (int i = 0; i < spec->count; i++)
        args[i] = spec->args[i]->kind == FACT_CONSTANT ? node_constant(b.graph, spec->args[i]->value)
                                                       : add_parameter(&b, i, 0, spec->args[i]->type);
    return builder_finish(&b, build_inline(&b, spec, args, false, NULL));
}

static Node *add_scalar_parameters(Builder *b, int index, uint32_t offset, const Fact *fact, bool is_whole)
{
    Type *type = fact->type;
    if (fact->kind == FACT_CONSTANT)
        return node_constant(b->graph, fact->value);
    if (!is_split_up(type) || !(is_whole || type->is_bits))
        return add_parameter(b, index, offset, type);
    Node *fields[type->field_count];
    for (int i = 0; i < type->field_count; i++)
        fields[i] =
            add_scalar_parameters(b, index, offset + type->fields[i].offset, fact_field(b->facts, fact, i), false);
    return pack(b, type, fields);
}

Graph *build_kernel(Inference *in, Arena *arena, Spec *spec, Map *callees)
{
    Builder b = builder_new(in, arena, spec, callees);
    b.graph->result = in->cx->types.Nothing;
    Node **args = ARENA_ARRAY(arena, Node *, spec->count);
    for (int i = 0; i < spec->count; i++)
        args[i] = add_scalar_parameters(&b, i, 0, spec->args[i], true);
    bool returns = build_inline(&b, spec, args, false, NULL);
    return builder_finish(&b, returns ? node_constant(b.graph, value_nothing(in->cx)) : NULL);
}

Graph *build_loop(Inference *in, Arena *arena, Spec *spec)
{
    Context *cx = in->cx;
    Builder b = builder_new(in, arena, spec, NULL);
    b.graph->arg_count = 1;
    b.graph->result = cx->types.Int64;
    Activation a = activate(&b, spec);
    a.frame = add_parameter(&b, 0, 0, type_apply1(cx, cx->types.Ptr, cx->types.Any));
    // These tests make those inside the loop redundant, for each global that it can't change.
    a.at = -1;
    vec_each(guess, &in->guesses)
        guessed_global(&b, &a, guess.variable, fact_of_type(b.facts, guess.type));
    Node *owner = node_constant(b.graph, value_nothing(cx));
    for (int v = 0; v < a.flow->variable_count; v++) {
        int slot = a.flow->slot_of[v];
        if (spec->args[v] == b.facts->unset)
            continue;
        a.slots[slot] =
            narrow(&b, add_node(&b, OP_LOAD, cx->types.Any, (Node *[]){owner, a.frame, constant_int(&b, slot)}, 3),
                   spec->args[v]);
        // The frame must not keep an array alive that the loop has replaced.
        if (!spec->args[v]->type->is_bits && is_written_in(&a, spec->first_block, spec->last_block, slot) &&
            !is_seen_by_handler(&a, slot))
            store_slot(&b, &a, slot, unset_constant(&b));
    }
    return builder_finish(&b, build_body(&b, &a));
}
