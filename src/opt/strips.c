// strips.c: runs a long counted loop as a loop over strips of it.
//
// Native code does not poll in a counted loop, which could then not be vectorised. It does between strips, so Ctrl-C
// is noticed, and the VM can hand over there. Inner loops and the library's are bounded by the data, and left alone.
#include "opt/counted.h"
#include "opt/passes.h"

enum { STRIP_BITS = 16 };

static bool may_be_long(const Counted *c)
{
    int64_t limit;
    vec_each(block, &c->loop->blocks) {
        if (block->loop != c->loop)
            return false;
        vec_each(node, &block->nodes)
            if (node->effects & FX_CALLS)
                return false;
    }
    return loop_is_users(c->graph, c->loop) &&
           !(node_is_integer(c->limit, &limit) && limit >= 0 && limit <= MANY_TURNS);
}

static Node *strip_limit(Counted *c, Node *start)
{
    const CoreTypes *types = &c->graph->cx->types;
    Type *type = start->type;
    Node *left = counted_add(c, OP_SUB_INT, type, c->limit, start);
    Node *strips = counted_add(c, OP_SHR_INT, type, left, counted_word(c, types->Int64, STRIP_BITS));
    Node *is_last =
        counted_add(c, OP_OR_INT, types->Bool, counted_add(c, OP_EQ_INT, types->Bool, strips, counted_word(c, type, 0)),
                    counted_add(c, OP_LE_INT, types->Bool, c->limit, start));
    Node *whole = counted_add(c, OP_ADD_INT, type, start, counted_word(c, type, 1 << STRIP_BITS));
    Node *limit = counted_add(c, OP_SELECT, type, is_last, c->limit);
    vec_push_in(c->graph->arena, &limit->args, whole);
    return limit;
}

// The header gets a test of its own, since other nodes may use the old one.
static void test_against(Counted *c, Block *block, Node *limit)
{
    c->place = block;
    block->end->op = OP_BRANCH;
    block->end->args.count = 0;
    vec_push_in(c->graph->arena, &block->end->args,
                counted_add(c, OP_LT_INT, c->graph->cx->types.Bool, c->counter, limit));
}

static void add_strips(Counted *c)
{
    Graph *graph = c->graph;
    Block *header = c->loop->header, *before = c->loop->preheader, *after = header->next[1];
    Block *strip = counted_block(c), *between = counted_block(c), *again = counted_block(c);
    int entry = block_pred_index(header, before);
    block_link(graph, before, 0, strip);
    header_enter_from(header, entry, strip);
    after->preds.items[block_pred_index(after, header)] = between;
    between->next[1] = after;
    block_link(graph, header, 1, between);
    block_link(graph, between, 0, again);
    block_link(graph, again, 0, strip);
    vec_each(phi, &header->phis) {
        Node *start = graph_node(graph, OP_PHI, phi->type, (Node *[]){node_arg(phi, entry), phi}, 2);
        start->flags = phi->flags;
        start->site = phi->site;
        block_append(graph, strip, start);
        phi->args.items[entry] = start;
    }
    c->place = strip;
    test_against(c, header, strip_limit(c, node_arg(c->counter, entry)));
    test_against(c, between, c->limit);
}

void strip_loops(Graph *graph)
{
    Blocks headers = {0};
    vec_each(loop, &graph->loops)
        if (!loop->outer)
            vec_push(&headers, loop->header);
    vec_each(header, &headers) {
        Counted c = {.graph = graph, .loop = header->loop};
        if (counted_find(&c) && may_be_long(&c)) {
            add_strips(&c);
            graph_analyse(graph);
        }
    }
    vec_free(&headers);
}
