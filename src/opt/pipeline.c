// pipeline.c: the order of the passes. --dump=passes prints the graph after each.
#include "opt/passes.h"
#include "opt/ranges.h"

#include <stdio.h>

static void run_pass(Graph *graph, const char *name, void (*pass)(Graph *))
{
    pass(graph);
    Text text = {0};
    bool is_broken = graph->cx->options.verifies && !graph_verify(graph, &text);
    if (is_broken || context_dumps(graph->cx, name) || context_dumps(graph->cx, "passes")) {
        text_format(&text, "\n; after %s\n", name);
        graph_print(&text, graph);
        fputs(text_string(&text), is_broken ? stderr : stdout);
    }
    text_free(&text);
    if (is_broken)
        abort();
}

static void straighten(Graph *graph)
{
    graph_analyse(graph);
    clean_control_flow(graph);
}

// Simpler control flow may show more values to be equal.
static void tidy(Graph *graph)
{
    bool has_changed = true;
    for (int round = 0; round < 2 && has_changed; round++) {
        number_values(graph);
        remove_dead_nodes(graph);
        has_changed = clean_control_flow(graph);
    }
}

// Most of what the builder made is dead by now. A copy lies close together in memory, and has small ids.
static void compact(Graph *graph)
{
    Node **copies = mem_alloc((size_t)graph->node_count * sizeof(Node *));
    *graph = *graph_copy(graph, graph->arena, copies);
    free(copies);
}

void graph_optimise(Graph *graph)
{
    run_pass(graph, "inlined", straighten);
    run_pass(graph, "outlined", outline_throws);
    run_pass(graph, "tidied", tidy);
    run_pass(graph, "compacted", compact);
    run_pass(graph, "flattened", flatten_branches);
    run_pass(graph, "hoisted", hoist_invariants);
    run_pass(graph, "tidied", tidy);
    run_pass(graph, "bounded", use_ranges);
    run_pass(graph, "tidied", tidy);
    if (graph->side == SIDE_HOST && graph->loops.count) {
        run_pass(graph, "stripped", strip_loops);
        run_pass(graph, "versioned", version_loops);
        run_pass(graph, "tidied", tidy);
    }
    run_pass(graph, "optimised", find_local_objects);
    if (graph->side == SIDE_HOST && graph->loops.count) {
        find_brief_loops(graph);
        find_finalizing_loops(graph);
    }
}

void graph_tidy(Graph *graph, const char *stage)
{
    run_pass(graph, stage, tidy);
}

static void fix_block_size(Graph *graph, const int *size)
{
    vec_each(block, &graph->blocks) {
        vec_each(node, &block->nodes) {
            int64_t k = node->op == OP_KERNEL_INDEX ? node_arg(node, 0)->value.integer : -1;
            bool is_size = k >= INDEX_BLOCK_SIZE && k < INDEX_BLOCK_SIZE + 3;
            if (is_size || (k >= 0 && k < 3 && size[k] == 1))
                node->replacement = node_constant(
                    graph, (Value){.type = node->type, .integer = is_size ? size[k - INDEX_BLOCK_SIZE] : 0});
        }
    }
    graph_apply_replacements(graph);
}

Graph *graph_specialise(const Graph *graph, Arena *arena, const int *block_size, const uint8_t *claims)
{
    Node **copies = ARENA_ARRAY(arena, Node *, graph->node_count);
    Graph *copy = graph_copy(graph, arena, copies);
    uint8_t *copied_claims = arena_alloc(arena, (size_t)copy->node_count);
    for (int id = 0; id < graph->node_count; id++)
        if (copies[id])
            copied_claims[copies[id]->id] = claims[id];
    apply_claims(copy, copied_claims);
    fix_block_size(copy, block_size);
    run_pass(copy, "specialised", tidy);
    return copy;
}
