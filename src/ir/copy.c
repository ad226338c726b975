// copy.c: copying blocks, within a graph or into a new one.
#include "ir/graph.h"

static Node *copy_node(Graph *graph, Block *block, const Node *node, Node **copies)
{
    Node *copy = graph_node(graph, node->op, node->type, node->args.items, node->args.count);
    Nodes args = copy->args;
    int id = copy->id;
    *copy = *node;
    copy->id = id;
    copy->args = args;
    copy->block = block;
    return copies[node->id] = copy;
}

static void copy_contents(Graph *graph, Block *copy, const Block *block, Node **copies)
{
    if (block->nodes.count)
        copy->nodes = (Nodes){ARENA_ARRAY(graph->arena, Node *, block->nodes.count), 0, block->nodes.count};
    for (int i = 0; i < block_length(block) - 1; i++)
        block_append(graph, copy, copy_node(graph, copy, block_node(block, i), copies));
    copy->end = copy_node(graph, copy, block->end, copies);
}

void blocks_copy(Graph *graph, const Blocks *blocks, Block **block_copies, Node **node_copies)
{
    vec_each(block, blocks) {
        block_copies[block->id] = block_new(graph);
        copy_contents(graph, block_copies[block->id], block, node_copies);
    }
    vec_each(block, blocks) {
        Block *copy = block_copies[block->id];
        for (int i = 0; i < block_successors(block); i++)
            copy->next[i] = block_copies[block->next[i]->id] ? block_copies[block->next[i]->id] : block->next[i];
        vec_each(pred, &block->preds)
            vec_push_in(graph->arena, &copy->preds, block_copies[pred->id] ? block_copies[pred->id] : pred);
        for (int i = 0; i < block_length(copy); i++) {
            Nodes *args = &block_node(copy, i)->args;
            vec_each(arg, args)
                if (arg->block && node_copies[arg->id])
                    args->items[arg_at] = node_copies[arg->id];
        }
    }
}

// Constants are numbered with their graph's nodes, so a new graph needs its own.
static void copy_constants(Graph *graph, Node *user, Node **copies)
{
    vec_each(arg, &user->args)
        if (!arg->block)
            user->args.items[arg_at] = copies[arg->id] ? copies[arg->id] : copy_node(graph, NULL, arg, copies);
}

Graph *graph_copy(const Graph *graph, Arena *arena, Node **node_copies)
{
    Graph *copy = arena_copy(arena, graph, sizeof *graph);
    copy->arena = arena;
    copy->node_count = 0;
    copy->blocks = (Blocks){0};
    copy->params = (Nodes){0};
    memset(&copy->loops, 0, sizeof copy->loops);
    memset(copy->constants, 0, sizeof copy->constants);
    blocks_copy(copy, &graph->blocks, ARENA_ARRAY(arena, Block *, graph->blocks.count), node_copies);
    vec_each(block, &copy->blocks)
        for (int i = 0; i < block_length(block); i++)
            copy_constants(copy, block_node(block, i), node_copies);
    vec_each(param, &graph->params)
        vec_push_in(arena, &copy->params, node_copies[param->id]);
    graph_analyse(copy);
    return copy;
}

Block *block_split(Graph *graph, Block *block, int at)
{
    Block *rest = block_new(graph);
    for (int i = at; i < block->nodes.count; i++)
        block_append(graph, rest, block->nodes.items[i]);
    block->nodes.count = at;
    block_take_end(rest, block);
    block->end = graph_node(graph, OP_JUMP, rest->end->type, NULL, 0);
    block->end->block = block;
    block->end->site = rest->end->site;
    block_link(graph, block, 0, rest);
    return rest;
}

void block_take_end(Block *to, Block *from)
{
    to->end = from->end;
    to->end->block = to;
    for (int i = 0; i < 2; i++) {
        to->next[i] = from->next[i];
        from->next[i] = NULL;
        if (to->next[i])
            to->next[i]->preds.items[block_pred_index(to->next[i], from)] = to;
    }
}
