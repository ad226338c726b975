// pipeline.c: the order of the passes. --dump=NAME prints the graph after the pass of that name.
#include "opt/passes.h"

#include <stdio.h>

static void run_pass(Graph *graph, const char *name, void (*pass)(Graph *))
{
    pass(graph);
    Text text = {0};
    bool is_broken = graph->cx->options.verifies && !graph_verify(graph, &text);
    if (is_broken || context_dumps(graph->cx, name)) {
        text_format(&text, "\n; after %s\n", name);
        graph_print(&text, graph);
        fputs(text_string(&text), is_broken ? stderr : stdout);
    }
    text_free(&text);
    if (is_broken)
        abort();
}

static void tidy(Graph *graph)
{
    for (int round = 0; round < 2; round++) {
        number_values(graph);
        remove_dead_nodes(graph);
        clean_control_flow(graph);
    }
}

void graph_optimise(Graph *graph)
{
    run_pass(graph, "inlined", clean_control_flow);
    run_pass(graph, "outlined", outline_throws);
    run_pass(graph, "tidied", tidy);
    run_pass(graph, "hoisted", hoist_invariants);
    run_pass(graph, "tidied", tidy);
    run_pass(graph, "optimised", find_local_objects);
}
