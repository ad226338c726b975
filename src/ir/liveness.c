// liveness.c: which values are live into and out of each block.
#include "ir/liveness.h"

static void note_uses(Arena *arena, Liveness *liveness, const Node *user)
{
    vec_each(arg, &user->args) {
        liveness->last_user[arg->id] = user;
        if (arg->block && (arg->block != user->block || user->op == OP_PHI || arg->op == OP_PHI) &&
            !liveness->place[arg->id]) {
            vec_push_in(arena, &liveness->crossing, arg);
            liveness->place[arg->id] = liveness->crossing.count;
        }
    }
}

// Marks `node` as live from the start of `block` back to its definition.
static void reach_back(Liveness *liveness, Blocks *work, const Node *node, Block *block)
{
    int bit = liveness->place[node->id] - 1;
    vec_push(work, block);
    while (work->count) {
        block = vec_pop(work);
        if (bits_has(liveness->entering[block->id], bit) || (block == node->block && node->op != OP_PHI))
            continue;
        bits_add(liveness->entering[block->id], bit);
        for (int i = 0; block != node->block && i < block->preds.count; i++) {
            bits_add(liveness->leaving[block->preds.items[i]->id], bit);
            vec_push(work, block->preds.items[i]);
        }
    }
}

static void spread_uses(Liveness *liveness, Blocks *work, const Node *user)
{
    vec_each(arg, &user->args) {
        if (!liveness->place[arg->id])
            continue;
        Block *block = user->op == OP_PHI ? user->block->preds.items[arg_at] : user->block;
        if (user->op == OP_PHI)
            bits_add(liveness->leaving[block->id], liveness->place[arg->id] - 1);
        reach_back(liveness, work, arg, block);
    }
}

Liveness uses_of(Arena *arena, const Graph *graph)
{
    Liveness liveness = {.place = ARENA_ARRAY(arena, int, graph->node_count),
                         .last_user = ARENA_ARRAY(arena, const Node *, graph->node_count)};
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            note_uses(arena, &liveness, block_node(block, i));
    return liveness;
}

Liveness liveness_of(Arena *arena, const Graph *graph)
{
    Liveness liveness = uses_of(arena, graph);
    liveness.entering = ARENA_ARRAY(arena, Bits, graph->blocks.count);
    liveness.leaving = ARENA_ARRAY(arena, Bits, graph->blocks.count);
    vec_each(block, &graph->blocks) {
        liveness.entering[block->id] = bits_new(arena, liveness.crossing.count);
        liveness.leaving[block->id] = bits_new(arena, liveness.crossing.count);
    }
    Blocks work = {0};
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            spread_uses(&liveness, &work, block_node(block, i));
    vec_free(&work);
    return liveness;
}

bool dies_at(const Liveness *liveness, const Node *node, const Node *user)
{
    const Block *block = user->block;
    if (!liveness->place[node->id])
        return liveness->last_user[node->id] == user;
    if (is_live(liveness, liveness->leaving[block->id], node))
        return false;
    for (int i = block_length(block) - 1; block_node(block, i) != user; i--)
        vec_each(arg, &block_node(block, i)->args)
            if (arg == node)
                return false;
    return true;
}
