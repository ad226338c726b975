// linearise.c: from an optimised graph back to Code.
#include "ir/linearise.h"

#include "ir/liveness.h"

typedef VEC(int) Numbers;

typedef struct {
    Context *cx;
    Graph *graph;
    Code *code;
    Liveness liveness;
    int *slots;
    Numbers spare[2]; // an immediate's slot is never shared with a reference, so the VM can just overwrite it
    VEC(const Site *) sites;
} Writer;

static bool is_immediate(const Node *node)
{
    return node->type->is_concrete && node->type->storage == STORED_IMMEDIATE;
}

static int new_slot(Writer *w, const Node *node)
{
    Numbers *spare = &w->spare[is_immediate(node)];
    if (node->flags & NODE_IS_EXPOSED)
        return code_add_slot(w->cx, w->code, w->code->name);
    return spare->count && !w->liveness.place[node->id] ? vec_pop(spare) : code_add_slot(w->cx, w->code, NULL);
}

static Value placeholder(Context *cx, Type *type)
{
    if (!type->is_bits)
        return value_nothing(cx);
    Value zero = struct_new(cx, type, NULL, 0);
    context_keep(cx, zero);
    release(cx, zero);
    return zero;
}

static Operand operand_for(Writer *w, const Node *node)
{
    if (node->block)
        return operand_slot(w->slots[node->id]);
    return code_constant(w->cx, w->code, node->op == OP_CONSTANT ? node->value : placeholder(w->cx, node->type));
}

static Instr *add(Writer *w, Op op, int dest, const Operand *operands, int count, const Site *site)
{
    code_emit(w->cx, w->code, op, dest, operands, count, site ? site->span : (Span){0});
    vec_push_in(w->graph->arena, &w->sites, site);
    return &vec_last(&w->code->instrs);
}

static void free_slots(Writer *w, const Node *user)
{
    vec_each(arg, &user->args) {
        if (arg->block && arg->op != OP_PARAMETER && !(arg->flags & NODE_IS_EXPOSED) && !w->liveness.place[arg->id] &&
            w->liveness.last_user[arg->id] == user) {
            vec_push(&w->spare[is_immediate(arg)], w->slots[arg->id]);
            w->liveness.last_user[arg->id] = NULL;
        }
    }
}

static void write_node(Writer *w, Node *node)
{
    Operand operands[node->args.count + 1];
    int count = 0;
    if (node->op == OP_GET_GLOBAL || node->op == OP_SET_GLOBAL || node->op == OP_IS_SET)
        operands[count++] = code_global(w->cx, w->code, node->binding->module, node->binding->name);
    vec_each(arg, &node->args)
        operands[count++] = operand_for(w, arg);
    w->slots[node->id] = w->liveness.last_user[node->id] ? new_slot(w, node) : NO_SLOT;
    free_slots(w, node);
    Op op = node->op == OP_CAST || node->op == OP_GET_GLOBAL ? OP_MOVE : node->op == OP_BUILTIN ? OP_CALL : node->op;
    Instr *instr = add(w, op, w->slots[node->id], operands, count, node->site);
    instr->cache = op == OP_CALL ? NULL : node;
    if (op == OP_MATH)
        instr->cache =
            math_function(node_arg(node, 0)->value.symbol->text, count - 1, node->type->size == sizeof(float));
}

// Phis take their values all at once, so one that feeds another is copied aside first.
static void write_phi_moves(Writer *w, const Block *from, const Block *to)
{
    int edge = block_pred_index(to, from);
    Operand sources[to->phis.count + 1];
    vec_each(phi, &to->phis) {
        const Node *source = node_arg(phi, edge);
        sources[phi_at] = operand_for(w, source);
        if (source->op == OP_PHI && source->block == to && source != phi) {
            int aside = code_add_slot(w->cx, w->code, NULL);
            add(w, OP_MOVE, aside, &sources[phi_at], 1, phi->site);
            sources[phi_at] = operand_slot(aside);
        }
    }
    vec_each(phi, &to->phis)
        if (node_arg(phi, edge) != phi)
            add(w, OP_MOVE, w->slots[phi->id], &sources[phi_at], 1, phi->site);
}

// Targets are block numbers until all the blocks have been written.
static void write_end(Writer *w, const Block *block)
{
    const Node *end = block->end;
    Operand operand = end->args.count ? operand_for(w, node_arg(end, 0)) : operand_slot(0);
    Block *next = block->next[0];
    if (end->op != OP_JUMP)
        add(w, end->op, NO_SLOT, &operand, end->args.count, end->site)->target =
            block->next[1] ? block->next[1]->id : 0;
    else
        write_phi_moves(w, block, next);
    free_slots(w, end);
    if (next && next->id != block->id + 1) {
        Instr *jump = add(w, OP_JUMP, NO_SLOT, NULL, 0, end->site);
        jump->target = next->id;
        jump->cache = next->id <= block->id ? next->loop : NULL;
    }
}

static void assign_fixed_slots(Writer *w)
{
    w->code->arg_count = w->graph->arg_count;
    for (int i = 0; i < w->graph->arg_count; i++)
        code_add_slot(w->cx, w->code, w->code->name); // named, since native code borrows them from the frame
    vec_each(param, &w->graph->params)
        w->slots[param->id] = param->index;
    vec_each(block, &w->graph->blocks)
        vec_each(phi, &block->phis)
            w->slots[phi->id] = new_slot(w, phi);
}

Code *graph_linearise(Graph *graph, int **slots)
{
    Context *cx = graph->cx;
    Arena scratch = {0};
    Writer w = {.cx = cx, .graph = graph, .liveness = uses_of(&scratch, graph)};
    w.code = code_new(cx, symbol_of(cx, graph->name), cx->main, (Span){0});
    w.slots = *slots = ARENA_ARRAY(graph->arena, int, graph->node_count);
    assign_fixed_slots(&w);
    int *starts = ARENA_ARRAY(&scratch, int, graph->blocks.count);
    vec_each(block, &graph->blocks) {
        starts[block->id] = w.code->instrs.count;
        vec_each(node, &block->nodes)
            if (node->op != OP_PARAMETER)
                write_node(&w, node);
        write_end(&w, block);
    }
    for (Instr *instr = w.code->instrs.items; instr < w.code->instrs.items + w.code->instrs.count; instr++)
        if (instr->op == OP_JUMP || instr->op == OP_BRANCH)
            instr->target = starts[instr->target];
    w.code->sites = w.sites.items;
    code_finish(cx, w.code);
    vec_free(&w.spare[0]);
    vec_free(&w.spare[1]);
    arena_free(&scratch);
    return w.code;
}
