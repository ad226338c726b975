// build.c: walks inferred code in order, keeping a node for each slot.
#include "opt/activation.h"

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

// ---- Control flow.

static void enter_header(Builder *b, Activation *a, int block)
{
    const Path *header = &a->headers[block];
    const FlowBlock *to = &a->flow->blocks[block];
    for (int v = 0; v < to->live_count; v++)
        if (header->values[v])
            feed_phis(b, header->values[v], conform(b, a->slots[to->live[v]], a->spec->entry[block][v]));
    end_with_jump(b, header->block);
}

static void go_to(Builder *b, Activation *a, int from, int block)
{
    if (!a->spec->entry[block]) {
        end_block(b, OP_UNREACHABLE, NULL);
    } else if (block < a->spec->first_block || block > a->spec->last_block) {
        leave_loop(b, a, block);
    } else if (block <= from) {
        enter_header(b, a, block);
    } else {
        const FlowBlock *to = &a->flow->blocks[block];
        Node *values[to->live_count + 1];
        for (int v = 0; v < to->live_count; v++)
            values[v] = a->slots[to->live[v]];
        path_add(b, &a->waiting[block], values, to->live_count);
    }
}

static void open_loop(Builder *b, Activation *a, int block)
{
    const FlowBlock *first = &a->flow->blocks[block];
    Path *header = &a->headers[block];
    *header = (Path){block_new(b->graph), ARENA_ARRAY(&b->scratch, Node *, first->live_count)};
    for (int at = first->begin; at < a->flow->blocks[first->loop_end].end; at++)
        if (a->code->instrs.items[at].dest != NO_SLOT)
            a->written_in[a->code->instrs.items[at].dest] = header;
    for (int v = 0; v < first->live_count; v++)
        if (a->written_in[first->live[v]] == header)
            header->values[v] = phis_for(b, header->block, a->spec->entry[block][v]);
    enter_header(b, a, block);
    b->block = header->block;
    for (int v = 0; v < first->live_count; v++)
        if (header->values[v])
            a->slots[first->live[v]] = header->values[v];
}

static bool open_block(Builder *b, Activation *a, int block)
{
    const FlowBlock *own = &a->flow->blocks[block];
    const Fact **entry = a->spec->entry[block];
    Node *values[own->live_count + 1];
    if (!entry || !paths_join(b, &a->waiting[block], entry, values, own->live_count))
        return false;
    for (int v = 0; v < own->live_count; v++) {
        bool is_news = values[v]->type != entry[v]->type || values[v]->op == OP_UNION ||
                       (entry[v]->kind == FACT_CONSTANT && values[v]->op != OP_CONSTANT);
        a->slots[own->live[v]] =
            is_news && values[v]->type != b->cx->types.Unset ? narrow(b, values[v], entry[v]) : values[v];
    }
    if (own->loop_end != NO_BLOCK)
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
    return options->check || options->bounds == BOUNDS_ALWAYS || (options->bounds != BOUNDS_NEVER && !a->elides_checks);
}

static bool is_marked_inbounds(const Builder *b, const Instr *instr)
{
    return instr->flags & INSTR_INBOUNDS &&
           (b->cx->options.bounds != BOUNDS_USER || !span_is_user(&b->cx->sources, instr->span));
}

static Node *build_call_instr(Builder *b, Activation *a, const Instr *instr, const Call *call)
{
    Node **args = ARENA_ARRAY(&b->scratch, Node *, instr->count);
    for (int i = 0; i < instr->count; i++)
        if (!(args[i] = read_operand(b, a, instr_operands(a->code, instr)[i])))
            return NULL;
    unsigned flags = a->code->flags | (a->spec->instance ? a->spec->instance->method->flags : 0);
    bool inbounds = is_marked_inbounds(b, instr) || (a->elides_checks && flags & METHOD_PROPAGATE_INBOUNDS);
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

Activation activate(Builder *b, Spec *spec)
{
    Arena *arena = &b->scratch;
    Activation a = {.spec = spec, .code = spec->code, .flow = code_flow(b->cx, spec->code)};
    a.slots = ARENA_ARRAY(arena, Node *, a.code->slot_names.count);
    a.waiting = ARENA_ARRAY(arena, Paths, a.flow->block_count);
    if (a.flow->has_loop) {
        a.headers = ARENA_ARRAY(arena, Path, a.flow->block_count);
        a.written_in = ARENA_ARRAY(arena, const Path *, a.code->slot_names.count);
    }
    Node *unset = unset_constant(b);
    for (int i = 0; i < a.code->slot_names.count; i++)
        a.slots[i] = unset;
    return a;
}

Node *build_body(Builder *b, Activation *a)
{
    go_to(b, a, a->spec->first_block - 1, a->spec->first_block);
    for (int block = a->spec->first_block; block <= a->spec->last_block; block++)
        if (open_block(b, a, block))
            build_block(b, a, block);
    return paths_join_one(b, &a->returns, a->spec->result);
}

Node *build_inline(Builder *b, Spec *spec, Node **args, bool elides_checks, const Site *caller)
{
    Site place = b->place;
    const Site *site = b->site;
    Arena scratch = b->scratch;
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
    arena_rewind(&b->scratch, scratch);
    return result;
}
