// lockstep_race.c: loops that threads leave at different turns, as in Mandelbrot's set or Newton's method.
//
// If a turn only computes, some neighbouring threads can take theirs together in vectors, and one that would leave the
// loop simply keeps its values. When few are still going, each finishes the loop by itself from where it has got to.
#include "opt/lockstep.h"

enum { MOST_NODES = 200 };

static bool has_vector_form(const Node *math)
{
    static const char *const names[] = {"sqrt", "fabs", "fma", "copysign", "sin", "cos", "exp", "log", "pow", "tanh"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(node_arg(math, 0)->value.symbol->text, names[i]) == 0)
            return true;
    return false;
}

static bool is_lane(const Node *node)
{
    return node->type->scalar && node->type->size <= sizeof(uint64_t) && node->op != OP_UNDEFINED;
}

// Whether it may run for a thread that would not have got to it.
static bool is_harmless(const Node *node)
{
    int64_t divisor;
    if (is_division(node))
        return is_lane(node) && node_is_integer(node_arg(node, 1), &divisor) && divisor > 0;
    return is_lane(node) &&
           (node->op == OP_MATH ? has_vector_form(node) : node->op == OP_SELECT || op_is_arithmetic(node->op));
}

bool can_race(const Loop *loop)
{
    int nodes = 0;
    vec_each(block, &loop->blocks) {
        if (block->preds.count != (block == loop->header ? 2 : 1) || (block != loop->header && block->phis.count) ||
            (block->end->op == OP_BRANCH && loop_contains(loop, block->next[0]) && loop_contains(loop, block->next[1])))
            return false;
        vec_each(node, &block->nodes)
            if (!is_harmless(node))
                return false;
        nodes += block->nodes.count;
    }
    vec_each(phi, &loop->header->phis)
        if (!is_lane(phi))
            return false;
    return nodes <= MOST_NODES;
}
