// polls.c: chooses where a CPU kernel's loops look for Ctrl-C.
//
// A poll at each turn keeps a loop from being vectorised or unrolled. So the library's loops, which are bounded by the
// data, have none, and an innermost counted loop leaves it to the one round it, or polls once on entry, if it can.
#include "opt/counted.h"
#include "opt/passes.h"

static bool is_innermost(const Loop *loop)
{
    vec_each(block, &loop->blocks)
        if (block->loop != loop)
            return false;
    return true;
}

static void choose_polls(Loop *loop, bool counts_are_modest)
{
    Counted c = {.loop = loop};
    int64_t limit;
    loop->polls = POLLS_EACH_TURN;
    if (!is_innermost(loop) || !counted_find(&c))
        return;
    if (loop->outer)
        loop->polls = POLLS_NEVER;
    else if (node_is_integer(c.limit, &limit) ? limit <= MANY_TURNS : counts_are_modest)
        loop->polls = POLLS_ON_ENTRY;
}

void find_polled_loops(const Graph *graph, bool counts_are_modest)
{
    find_brief_loops(graph);
    vec_each(loop, &graph->loops)
        if (!loop->is_brief && loop_is_users(graph, loop))
            choose_polls(loop, counts_are_modest);
}
