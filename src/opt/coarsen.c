// coarsen.c: has one GPU thread do the work of several, with all their loads in flight at once.
//
// A kernel that loads and stores one element a thread waits on memory's latency, far
// below its bandwidth. Threads that don't cooperate may run in any order, so their
// instructions can be interleaved without knowing anything about aliasing.
//
// The usual path is the one that a thread in the middle of the grid takes. If its
// branches depend only on indices, the new kernel tests them first for each of its
// threads. When all agree it runs their straight-line code together, and otherwise
// it runs the old kernel for each in turn.
#include "opt/passes.h"
#include "opt/ranges.h"

enum { MAX_COPIES = 4, MAX_PATH_NODES = 300, ENOUGH_BYTES = 16 };

typedef struct {
    Graph *graph;
    Coarsening plan;
    int block_size;
    bool takes_neighbours; // rows that follow each other, rather than the same place in blocks that do
    Blocks path;
    bool *is_early; // by node: a pure function of indices and parameters
    Block *block;   // being written
    Node *extent;   // the grid's true size along the axis
    Node **copies[MAX_COPIES];
} Coarsener;

// ---- Choosing.

static bool is_plain(const Node *node)
{
    return node->op == OP_LOAD || node->op == OP_STORE || node->op == OP_KERNEL_INDEX || !node->effects;
}

static bool is_early(const Coarsener *c, const Node *node)
{
    vec_each(arg, &node->args)
        if (arg->block && !c->is_early[arg->id])
            return false;
    bool may_trap = (node->op == OP_DIV_INT || node->op == OP_REM_INT) && node_arg(node, 1)->op != OP_CONSTANT;
    return !(node->effects & ~FX_KERNEL) && node->op != OP_PHI && node->op != OP_PICK && !may_trap;
}

static bool find_usual_path(Coarsener *c, const uint8_t *usual)
{
    vec_each(block, &c->graph->blocks) {
        vec_each(node, &block->nodes) {
            if (!is_plain(node))
                return false;
            c->is_early[node->id] = is_early(c, node);
        }
    }
    for (Block *block = c->graph->blocks.items[0]; block;) {
        vec_push_in(c->graph->arena, &c->path, block);
        uint8_t way = usual[block->end->id] & (CLAIM_TRUE | CLAIM_FALSE);
        if (block->end->op == OP_BRANCH && (!c->is_early[node_arg(block->end, 0)->id] || !way))
            return false;
        block = block->next[block->end->op == OP_BRANCH && way == CLAIM_FALSE];
    }
    return true;
}

// A thread that already moves a good many bytes has enough in flight.
static int copies_wanted(const Coarsener *c)
{
    int nodes = 0, stored = 0;
    vec_each(block, &c->path) {
        nodes += block->nodes.count;
        vec_each(node, &block->nodes)
            stored += node->op == OP_STORE ? (int)vec_last(&node->args)->type->size : 0;
    }
    return nodes > MAX_PATH_NODES || !stored || stored >= ENOUGH_BYTES ? 1 : stored > 8 ? 2 : MAX_COPIES;
}

// ---- Rewriting.

static Node *add(Coarsener *c, Op op, Type *type, Node *x, Node *y)
{
    Node *node = graph_node(c->graph, op, type, (Node *[]){x, y}, y ? 2 : 1);
    node->flags = op == OP_ADD_INT || op == OP_MUL_INT ? NODE_NO_OVERFLOW : 0;
    block_append(c->graph, c->block, node);
    return node;
}

static Node *index_constant(const Coarsener *c, int value)
{
    return node_constant(c->graph, (Value){.type = c->graph->cx->types.Int32, .bits = (uint32_t)value});
}

static Node *index_op(Coarsener *c, Op op, Node *x, Node *y)
{
    return add(c, op, op == OP_LT_INT ? c->graph->cx->types.Bool : x->type, x, y);
}

static Node *hardware_index(Coarsener *c, int k)
{
    return add(c, OP_KERNEL_INDEX, c->graph->cx->types.Int32, node_constant(c->graph, value_int(c->graph->cx, k)),
               NULL);
}

// The row, or else the block, that this thread's copy number `copy` stands for.
static Node *position(Coarsener *c, Node *copy)
{
    Node *own = hardware_index(c, INDEX_BLOCK + c->plan.axis);
    if (c->takes_neighbours)
        own = index_op(c, OP_ADD_INT, index_op(c, OP_MUL_INT, own, index_constant(c, c->block_size)),
                       hardware_index(c, INDEX_THREAD + c->plan.axis));
    return index_op(c, OP_ADD_INT, index_op(c, OP_MUL_INT, own, index_constant(c, c->plan.factor)), copy);
}

static Node *is_in_grid(Coarsener *c, Node *place)
{
    Node *scale = index_constant(c, c->takes_neighbours ? c->block_size : 1);
    return index_op(c, OP_LT_INT, place, index_op(c, OP_MUL_INT, c->extent, scale));
}

// What an index becomes for the thread at `place`, or NULL if it stays.
static Node *moved_index(const Coarsener *c, const Node *node, Node *place)
{
    int64_t k = node->op == OP_KERNEL_INDEX ? node_arg(node, 0)->value.integer - c->plan.axis : -1;
    if (k == INDEX_GRID_SIZE)
        return c->extent;
    if (k == INDEX_BLOCK)
        return c->takes_neighbours ? index_constant(c, 0) : place;
    return k == INDEX_THREAD && c->takes_neighbours ? place : NULL;
}

static Node *copy_of(const Coarsener *c, int u, Node *node)
{
    return node->block && node->op != OP_PARAMETER ? c->copies[u][node->id] : node;
}

static void add_copy(Coarsener *c, int u, const Node *node, Node *place, bool is_speculative)
{
    Node *copy = moved_index(c, node, place);
    if (!copy) {
        copy = graph_node(c->graph, node->op, node->type, node->args.items, node->args.count);
        copy->flags = is_speculative ? 0 : node->flags;
        copy->site = node->site;
        copy->offset = node->offset;
        vec_each(arg, &node->args)
            copy->args.items[arg_at] = copy_of(c, u, arg);
        block_append(c->graph, c->block, copy);
    }
    c->copies[u][node->id] = copy;
}

static void end_with(Coarsener *c, Op op, Node *operand, Block *first, Block *second)
{
    Block *block = c->block;
    block->end = graph_node(c->graph, op, c->graph->cx->types.Nothing, &operand, operand != NULL);
    block->end->block = block;
    for (int i = 0; i < 2; i++)
        if (i ? second : first)
            block_link(c->graph, block, i, i ? second : first);
}

// Whether all of this thread's copies exist and take the usual path.
static Node *add_agreement(Coarsener *c, Node **places)
{
    Type *boolean = c->graph->cx->types.Bool;
    Node *all = is_in_grid(c, places[c->plan.factor - 1]);
    for (int u = 0; u < c->plan.factor; u++) {
        vec_each(block, &c->path) {
            vec_each(node, &block->nodes)
                if (c->is_early[node->id] && node->op != OP_PARAMETER)
                    add_copy(c, u, node, places[u], block_at > 0);
            if (block->end->op != OP_BRANCH)
                continue;
            Node *test = copy_of(c, u, node_arg(block->end, 0));
            test = block->next[0] == c->path.items[block_at + 1] ? test : add(c, OP_NOT_INT, boolean, test, NULL);
            all = add(c, OP_AND_INT, boolean, all, test);
        }
    }
    return all;
}

static void add_interleaved(Coarsener *c)
{
    vec_each(block, &c->path) {
        for (int u = 0; u < c->plan.factor; u++)
            vec_each(phi, &block->phis)
                c->copies[u][phi->id] =
                    copy_of(c, u, node_arg(phi, block_pred_index(block, c->path.items[block_at - 1])));
        vec_each(node, &block->nodes)
            for (int u = 0; !c->is_early[node->id] && u < c->plan.factor; u++)
                add_copy(c, u, node, NULL, false);
    }
}

// Makes the old blocks the body of a loop over the copies, which starts in the current block.
static void loop_over_old(Coarsener *c, const Blocks *old, Block *done)
{
    Graph *graph = c->graph;
    Block *header = block_new(graph), *latch = block_new(graph), *leave = block_new(graph);
    end_with(c, OP_JUMP, NULL, header, NULL);
    c->block = header;
    Node *copy = add(c, OP_PHI, graph->cx->types.Int32, index_constant(c, 0), NULL), *place = position(c, copy);
    Node *remains = index_op(c, OP_LT_INT, copy, index_constant(c, c->plan.factor));
    end_with(c, OP_BRANCH, add(c, OP_AND_INT, remains->type, remains, is_in_grid(c, place)), old->items[0], leave);
    vec_each(block, old) {
        vec_each(node, &block->nodes)
            node->replacement = moved_index(c, node, place);
        c->block = block;
        if (block->end->op == OP_RETURN)
            end_with(c, OP_JUMP, NULL, latch, NULL);
    }
    c->block = latch;
    vec_push_in(graph->arena, &copy->args, index_op(c, OP_ADD_INT, copy, index_constant(c, 1)));
    end_with(c, OP_JUMP, NULL, header, NULL);
    c->block = leave;
    end_with(c, OP_JUMP, NULL, done, NULL);
}

static void move_parameters(Coarsener *c, Block *from)
{
    int kept = 0;
    vec_each(node, &from->nodes) {
        if (node->op == OP_PARAMETER)
            block_append(c->graph, c->block, node);
        else
            from->nodes.items[kept++] = node;
    }
    from->nodes.count = kept;
    c->extent = graph_node(c->graph, OP_PARAMETER, c->graph->cx->types.Int32, NULL, 0);
    c->extent->index = GRID_PARAMETER;
    block_append(c->graph, c->block, c->extent);
    vec_push_in(c->graph->arena, &c->graph->params, c->extent);
}

static void rewrite(Coarsener *c)
{
    Graph *graph = c->graph;
    Blocks old = graph->blocks;
    Node *places[MAX_COPIES] = {0};
    graph->blocks = (Blocks){0};
    c->block = block_new(graph);
    vec_each(block, &old)
        vec_push_in(graph->arena, &graph->blocks, block);
    Block *together = block_new(graph), *in_turn = block_new(graph), *done = block_new(graph);
    for (int u = 0; u < c->plan.factor; u++) {
        c->copies[u] = ARENA_ARRAY(graph->arena, Node *, graph->node_count);
        places[u] = position(c, index_constant(c, u));
    }
    move_parameters(c, old.items[0]);
    end_with(c, OP_BRANCH, add_agreement(c, places), together, in_turn);
    c->block = together;
    add_interleaved(c);
    end_with(c, OP_JUMP, NULL, done, NULL);
    c->block = in_turn;
    loop_over_old(c, &old, done);
    c->block = done;
    end_with(c, OP_RETURN, node_constant(graph, value_nothing(graph->cx)), NULL, NULL);
    graph_apply_replacements(graph);
    graph_analyse(graph);
}

Coarsening coarsen(Graph *graph, int axis, int block_size, const uint8_t *usual)
{
    Coarsener c = {graph, {axis, 1}, block_size, .is_early = ARENA_ARRAY(graph->arena, bool, graph->node_count)};
    if (!graph->loops.count && find_usual_path(&c, usual))
        c.plan.factor = copies_wanted(&c);
    if (c.plan.factor > 1) {
        c.takes_neighbours = axis > 0 && block_size > 1 && uses_only_global_index(graph, axis, block_size);
        rewrite(&c);
        graph_tidy(graph, "coarsened");
    }
    return c.plan;
}
