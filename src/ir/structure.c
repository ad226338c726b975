// structure.c: the order of a graph's blocks, its dominator tree and its loops.
//
// Graphs are reducible, and the builder gives every loop a preheader, which the passes keep.
#include "ir/graph.h"

typedef struct {
    Block *block;
    int tried;
} Visit;

// Leaves the reachable blocks in reverse postorder, numbered by their place.
static void order_blocks(Graph *graph)
{
    Blocks finished = {0};
    VEC(Visit) stack = {0};
    vec_each(block, &graph->blocks)
        block->id = -1;
    graph->blocks.items[0]->id = 0;
    vec_push(&stack, (Visit){graph->blocks.items[0], 0});
    while (stack.count) {
        Visit *top = &vec_last(&stack);
        int count = block_successors(top->block);
        Block *next = top->tried < count ? top->block->next[count - 1 - top->tried++] : NULL;
        if (!next) {
            vec_push(&finished, vec_pop(&stack).block);
        } else if (next->id < 0) {
            next->id = 0;
            vec_push(&stack, (Visit){next, 0});
        }
    }
    vec_each(block, &graph->blocks)
        for (int i = 0; block->id < 0 && i < 2; i++)
            if (block->next[i])
                block_unlink(block, i);
    graph->blocks.count = finished.count;
    for (int i = 0; i < finished.count; i++) {
        graph->blocks.items[i] = finished.items[finished.count - 1 - i];
        graph->blocks.items[i]->id = i;
    }
    vec_free(&finished);
    vec_free(&stack);
}

// `passed` notes, by block, the latest `block` whose search went through it. Many edges may meet in one block, and
// their searches then share their paths.
static Block *common_dominator(Block *found, Block *pred, const Block *block, const Block **passed)
{
    while (pred != found && passed[pred->id] != block) {
        Block **deeper = pred->depth > found->depth ? &pred : &found;
        passed[(*deeper)->id] = block;
        *deeper = (*deeper)->dominator;
    }
    return found;
}

// In a reducible graph, backward edges don't matter to dominance, so one pass is enough.
static void find_dominators(Graph *graph)
{
    const Block **passed = mem_alloc((size_t)graph->blocks.count * sizeof(Block *));
    vec_each(block, &graph->blocks) {
        block->dominator = NULL;
        block->loop = NULL;
        block->tree_size = 1;
        vec_each(pred, &block->preds)
            if (pred->id < block->id)
                block->dominator = block->dominator ? common_dominator(block->dominator, pred, block, passed) : pred;
        block->depth = block->dominator ? block->dominator->depth + 1 : 0;
    }
    free(passed);
}

static void number_dominator_tree(Graph *graph)
{
    for (int i = graph->blocks.count - 1; i > 0; i--) {
        Block *block = graph->blocks.items[i];
        block->tree_first = block->dominator->tree_size; // from its dominator's, for now
        block->dominator->tree_size += block->tree_size;
    }
    vec_each(block, &graph->blocks)
        block->tree_first = block->dominator ? block->dominator->tree_first + block->tree_first : 0;
}

bool loop_contains(const Loop *loop, const Block *block)
{
    const Loop *inner = block ? block->loop : NULL;
    while (inner && inner->depth > loop->depth)
        inner = inner->outer;
    return inner == loop;
}

// Claims the blocks that reach a backward edge to `header`. Inner loops come later, and claim theirs again.
static void find_loop(Graph *graph, Block *header)
{
    Blocks work = {0};
    vec_each(pred, &header->preds)
        if (pred->id >= header->id)
            vec_push(&work, pred);
    if (!work.count)
        return;
    Loop *loop = ARENA_NEW(graph->arena, Loop);
    *loop = (Loop){.header = header, .preheader = header->dominator, .outer = header->loop};
    loop->depth = loop->outer ? loop->outer->depth + 1 : 1;
    vec_push_in(graph->arena, &graph->loops, loop);
    header->loop = loop;
    while (work.count) {
        Block *block = vec_pop(&work);
        if (block->loop == loop)
            continue;
        block->loop = loop;
        vec_each(pred, &block->preds)
            vec_push(&work, pred);
    }
    vec_free(&work);
}

static void place_blocks(Blocks *placed, const Blocks *blocks, const Loop *loop)
{
    vec_each(block, blocks) {
        if (block->loop == loop)
            placed->items[placed->count++] = block;
        else if (block->loop->header == block && block->loop->outer == loop)
            place_blocks(placed, &block->loop->blocks, block->loop);
    }
}

static void list_loop_blocks(Graph *graph)
{
    vec_each(loop, &graph->loops)
        loop->blocks.count = 0;
    vec_each(block, &graph->blocks)
        for (Loop *loop = block->loop; loop; loop = loop->outer)
            vec_push_in(graph->arena, &loop->blocks, block);
}

static void make_loops_contiguous(Graph *graph)
{
    Blocks placed = {ARENA_ARRAY(graph->arena, Block *, graph->blocks.count), 0, graph->blocks.count};
    list_loop_blocks(graph);
    place_blocks(&placed, &graph->blocks, NULL);
    graph->blocks = placed;
    vec_each(block, &graph->blocks)
        block->id = block_at;
    list_loop_blocks(graph);
}

static void find_cold_blocks(Graph *graph)
{
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        Block *block = graph->blocks.items[i];
        block->is_cold = block->end->op != OP_RETURN;
        for (int k = 0; k < block_successors(block); k++)
            block->is_cold &= block->next[k]->id > i && block->next[k]->is_cold;
    }
}

void graph_analyse(Graph *graph)
{
    order_blocks(graph);
    find_dominators(graph);
    number_dominator_tree(graph);
    graph->loops.count = 0;
    vec_each(block, &graph->blocks)
        find_loop(graph, block);
    if (graph->loops.count)
        make_loops_contiguous(graph);
    find_cold_blocks(graph);
}
