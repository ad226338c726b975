// post_dominators.c: starts from any tree of ways to the end, and lifts each block to where all of its ways meet.
#include "ir/post_dominators.h"

typedef struct {
    bool (*ways)[2];
    Block **post;
    Blocks order; // each block after its parent in the tree
    int *ranks;   // by block: 1 + its place in `order`
} Tree;

static void attach(Tree *tree, Block *block, Block *parent)
{
    vec_push(&tree->order, block);
    tree->ranks[block->id] = tree->order.count;
    tree->post[block->id] = parent;
}

// Hangs `last` from the end, and from it all that leads there and is not yet in the tree.
static void grow_from(Tree *tree, Block *last)
{
    attach(tree, last, NULL);
    for (int at = tree->order.count - 1; at < tree->order.count; at++) {
        Block *block = tree->order.items[at];
        vec_each(pred, &block->preds)
            if (!tree->ranks[pred->id] && tree->ways[pred->id][pred->next[0] != block])
                attach(tree, pred, block);
    }
}

static Block *common_ancestor(const Tree *tree, Block *a, Block *b)
{
    while (a && b && a != b) {
        if (tree->ranks[a->id] > tree->ranks[b->id])
            a = tree->post[a->id];
        else
            b = tree->post[b->id];
    }
    return a == b ? a : NULL;
}

static bool lift(Tree *tree, const Block *block)
{
    Block **post = &tree->post[block->id], *before = *post;
    for (int side = 0; side < 2; side++)
        if (tree->ways[block->id][side])
            *post = common_ancestor(tree, *post, block->next[side]);
    return *post != before;
}

void find_post_dominators(const Graph *graph, bool (*ways)[2], Block **post)
{
    Tree tree = {.ways = ways, .post = post, .ranks = mem_alloc((size_t)graph->blocks.count * sizeof(int))};
    vec_each(block, &graph->blocks)
        if (!ways[block->id][0] && !ways[block->id][1])
            grow_from(&tree, block);
    vec_each(loop, &graph->loops)
        if (!tree.ranks[loop->header->id])
            grow_from(&tree, loop->header);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        vec_each(block, &tree.order)
            has_changed |= lift(&tree, block);
    }
    vec_free(&tree.order);
    free(tree.ranks);
}
