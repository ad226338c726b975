// graph.c: building and printing graphs.
#include "ir/graph.h"

Graph *graph_new(Context *cx, Arena *arena, const char *name, Side side)
{
    Graph *graph = ARENA_NEW(arena, Graph);
    *graph = (Graph){.cx = cx, .arena = arena, .name = name, .side = side};
    block_new(graph);
    return graph;
}

Block *block_new(Graph *graph)
{
    Block *block = ARENA_NEW(graph->arena, Block);
    block->id = graph->blocks.count;
    vec_push_in(graph->arena, &graph->blocks, block);
    return block;
}

Node *graph_node(Graph *graph, Op op, Type *type, Node *const *args, int count)
{
    Node *node = ARENA_NEW(graph->arena, Node);
    *node = (Node){.op = op, .id = graph->node_count++, .effects = op_table[op].effects};
    node->type = type->is_concrete ? type : graph->cx->types.Any;
    if (count)
        node->args = (Nodes){arena_copy(graph->arena, args, (size_t)count * sizeof(Node *)), count, count};
    return node;
}

Node *node_constant(Graph *graph, Value value)
{
    Node **recent = &graph->constants[hash_mix((uintptr_t)value.type, value.bits) % COUNT_OF(graph->constants)];
    if (!*recent || (*recent)->value.type != value.type || (*recent)->value.bits != value.bits) {
        *recent = graph_node(graph, OP_CONSTANT, value.type, NULL, 0);
        (*recent)->value = context_keep(graph->cx, value);
    }
    return *recent;
}

bool node_is_integer(const Node *node, int64_t *integer)
{
    const Type *type = node->type;
    if (node->op != OP_CONSTANT || !type->scalar || type->scalar == SCALAR_FLOAT || type->size > sizeof *integer)
        return false;
    int spare = 64 - 8 * (int)type->size;
    *integer = type->scalar == SCALAR_SIGNED ? (int64_t)(node->value.bits << spare) >> spare : node->value.integer;
    return true;
}

void block_append(Graph *graph, Block *block, Node *node)
{
    node->block = block;
    Nodes *list = node->op == OP_PHI ? &block->phis : &block->nodes;
    vec_push_in(graph->arena, list, node);
}

void block_prepend(Graph *graph, Block *block, Node *node)
{
    block_append(graph, block, node);
    memmove(block->nodes.items + 1, block->nodes.items, (size_t)(block->nodes.count - 1) * sizeof(Node *));
    block->nodes.items[0] = node;
}

void block_link(Graph *graph, Block *from, int which, Block *to)
{
    from->next[which] = to;
    vec_push_in(graph->arena, &to->preds, from);
}

void block_unlink(Block *from, int which)
{
    Block *to = from->next[which];
    int at = block_pred_index(to, from), last = --to->preds.count;
    to->preds.items[at] = to->preds.items[last];
    vec_each(phi, &to->phis)
        phi->args.items[at] = phi->args.items[--phi->args.count];
    from->next[which] = NULL;
}

static void resolve_args(Node *node)
{
    for (int i = 0; i < node->args.count; i++)
        node->args.items[i] = node_resolve(node->args.items[i]);
}

static void apply_to_list(Nodes *nodes)
{
    int kept = 0;
    vec_each(node, nodes) {
        resolve_args(node);
        if (!node->replacement)
            nodes->items[kept++] = node;
    }
    nodes->count = kept;
}

void graph_apply_replacements(Graph *graph)
{
    vec_each(block, &graph->blocks) {
        apply_to_list(&block->phis);
        apply_to_list(&block->nodes);
        if (block->end)
            resolve_args(block->end);
    }
}

static void print_operand(Text *out, const Graph *graph, const Node *node)
{
    if (node->op == OP_CONSTANT)
        value_print(out, graph->cx, node->value);
    else if (node->op == OP_UNDEFINED)
        text_add(out, "undefined");
    else
        text_format(out, "%%%d", node->id);
}

static void print_node(Text *out, const Graph *graph, const Node *node)
{
    bool has_value = !node->type->is_singleton;
    text_add(out, "    ");
    if (has_value)
        text_format(out, "%%%d = ", node->id);
    text_add(out, op_table[node->op].name);
    for (int i = 0; i < node->args.count; i++) {
        text_add(out, i ? ", " : " ");
        print_operand(out, graph, node_arg(node, i));
    }
    if (node->op == OP_GET_GLOBAL || node->op == OP_SET_GLOBAL || node->op == OP_IS_SET)
        text_format(out, " %s", node->binding->name->text);
    if (node->op == OP_PARAMETER)
        text_format(out, " %d", node->index);
    if (node->op == OP_EXTRACT || node->op == OP_READ_FIELD || node->op == OP_WRITE_FIELD || node->op == OP_PARAMETER)
        text_format(out, " +%u", node->offset);
    if (has_value) {
        text_add(out, " :: ");
        type_print(out, graph->cx, node->type);
    }
}

void graph_print(Text *out, const Graph *graph)
{
    text_format(out, "function %s\n", graph->name);
    vec_each(block, &graph->blocks) {
        text_format(out, "  b%d:", block->id);
        vec_each(pred, &block->preds)
            text_format(out, "%s b%d", pred_at ? "," : " from", pred->id);
        text_add(out, block->is_cold ? " (cold)\n" : "\n");
        for (int i = 0; i < block->phis.count + block->nodes.count; i++) {
            print_node(out, graph, block_node(block, i));
            text_add_char(out, '\n');
        }
        print_node(out, graph, block->end);
        for (int i = 0; i < block_successors(block); i++)
            text_format(out, "%s b%d", i ? " else" : "", block->next[i]->id);
        text_add_char(out, '\n');
    }
}

static bool operands_reach(const Node *node, const Block *block, const bool *is_defined, Text *problem)
{
    for (int i = 0; i < node->args.count; i++) {
        const Node *arg = node_arg(node, i);
        const Block *at = node->op == OP_PHI ? block->preds.items[i] : block;
        if (arg->op == OP_CONSTANT || arg->op == OP_UNDEFINED)
            continue;
        if (!arg->block || !block_dominates(arg->block, at) || (node->op != OP_PHI && !is_defined[arg->id])) {
            text_format(problem, "%%%d uses %%%d, which does not dominate it", node->id, arg->id);
            return false;
        }
    }
    return true;
}

bool graph_verify(const Graph *graph, Text *problem)
{
    bool ok = true, *is_defined = mem_alloc((size_t)graph->node_count);
    vec_each(block, &graph->blocks) {
        vec_each(phi, &block->phis) {
            ok = ok && phi->args.count == block->preds.count && operands_reach(phi, block, is_defined, problem);
            is_defined[phi->id] = true;
        }
        vec_each(node, &block->nodes) {
            ok = ok && node->block == block && operands_reach(node, block, is_defined, problem);
            is_defined[node->id] = true;
        }
        ok = ok && operands_reach(block->end, block, is_defined, problem);
    }
    free(is_defined);
    return ok;
}
