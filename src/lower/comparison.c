// comparison.c: chains such as `a < b <= c`, which hold operands and operators in turn.
//
// An operand that two comparisons share is evaluated once and, as in Julia, before the operand to its left.
#include "lower/rules.h"

// The comparisons between the operands `first` and `last`, up to one that fails.
static Node *compare_until_false(Lowering *l, Node *chain, int first, int last)
{
    Nodes tests = {0};
    Node *left = chain->args[first];
    for (int at = first + 2; at <= last; at += 2) {
        Nodes statements = {0};
        Node *right = at < last ? evaluate_unless_name(l, &statements, chain->args[at]) : chain->args[at];
        add(l, &tests, block_ending(l, &statements, NODE(l, S_CALL, chain->args[at - 1], left, right)));
        left = right;
    }
    return tests.count == 1 ? tests.items[0] : node_new(l, S_AND, tests.items, tests.count);
}

// The operand where the part from operand `first` ends: one dotted comparison, or all the plain ones in a row.
static int part_end(Lowering *l, const Node *chain, int first)
{
    int last = first + 2;
    if (!undotted(l, chain->args[first + 1]))
        while (last + 1 < chain->count && !undotted(l, chain->args[last + 1]))
            last += 2;
    return last;
}

// The parts are joined by `.&`. Only plain comparisons at the very end can leave an operand unevaluated.
Node *dotted_comparison(Lowering *l, Nodes *statements, Node *chain)
{
    int last_dotted = 0;
    for (int at = 1; at < chain->count; at += 2)
        last_dotted = undotted(l, chain->args[at]) ? at : last_dotted;
    if (!last_dotted || chain->count % 2 == 0)
        return NULL;
    chain = node_copy(l, chain);
    for (int at = 2; at <= last_dotted + 1 && at < chain->count - 1; at += 2)
        chain->args[at] = evaluate_unless_name(l, statements, chain->args[at]);
    Node *result = NULL;
    for (int first = 0, last; first < chain->count - 1; first = last) {
        last = part_end(l, chain, first);
        Node *part = compare_until_false(l, chain, first, last);
        result = result ? NODE(l, S_DOT, base_global(l, "&"), NODE(l, S_TUPLE, result, part)) : part;
    }
    return result;
}

Node *rewrite_comparison(Lowering *l, Node *node)
{
    if (node->count % 2 == 0)
        return fail(l, "malformed \"comparison\" expression");
    Nodes statements = {0};
    Node *call = dotted_comparison(l, &statements, node);
    return call ? block_ending(l, &statements, call) : compare_until_false(l, node, 0, node->count - 1);
}
