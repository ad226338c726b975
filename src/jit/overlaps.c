// overlaps.c: whether a launch's arrays overlap, which is known just before it runs.
//
// A broadcast in a kernel asks whether its source overlaps its destination, and copies
// the source if so. Addresses differ at every launch, so range analysis is given the
// answers instead, and a variant for arrays that are apart has no such copy.
//
// And where nothing that a launch writes is reached through another parameter, its
// pointers can be declared `restrict`, so that a load need not wait for a store.
#include "jit/kernel_code.h"

enum { MAX_TESTS = 16, MAX_STEPS = 200 };

// The number of steps that compute it from parameters alone, or 0 if that can't be done.
static int steps_from_parameters(const Node *node, const int *steps)
{
    int total = 1;
    vec_each(arg, &node->args) {
        if (arg->op != OP_CONSTANT && !steps[arg->id])
            return 0;
        total += steps[arg->id];
    }
    bool is_pure = op_is_arithmetic(node->op) || node->op == OP_SELECT || node->op == OP_PARAMETER;
    // A variant is bound to a launch whatever its floats are: see builtins/launch.h.
    bool is_word = node->type->scalar && node->type->scalar != SCALAR_FLOAT && node->type->size <= 8;
    return is_pure && is_word && total <= MAX_STEPS ? total : 0;
}

// The conditions that depend on pointer parameters and on nothing but parameters, less the parts of larger ones.
Nodes find_address_tests(const Graph *graph)
{
    int *steps = mem_alloc((size_t)graph->node_count * sizeof(int));
    bool *has_address = mem_alloc((size_t)graph->node_count), *is_part = mem_alloc((size_t)graph->node_count);
    vec_each(block, &graph->blocks) {
        vec_each(node, &block->nodes) {
            steps[node->id] = steps_from_parameters(node, steps);
            has_address[node->id] = steps[node->id] && node->type->scalar == SCALAR_POINTER;
            for (int i = 0; steps[node->id] && i < node->args.count; i++) {
                has_address[node->id] |= has_address[node_arg(node, i)->id];
                is_part[node_arg(node, i)->id] |= node->op == OP_AND_INT;
            }
        }
    }
    Nodes tests = {0};
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (has_address[node->id] && !is_part[node->id] && node->type->scalar == SCALAR_BOOL &&
                tests.count < MAX_TESTS)
                vec_push_in(graph->arena, &tests, node);
    free(steps);
    free(has_address);
    free(is_part);
    return tests;
}

Value launch_value(Context *cx, const Node *node, const Value *args)
{
    if (node->op == OP_CONSTANT)
        return node->value;
    if (node->op == OP_PARAMETER)
        return value_from_bytes(cx, node->type, (const char *)value_bytes(&args[node->index]) + node->offset);
    Value operands[3];
    vec_each(arg, &node->args)
        operands[arg_at] = launch_value(cx, arg, args);
    return op_evaluate(cx, node->op, operands, node->args.count);
}

// If it does not, `restrict` has nothing to reorder.
bool loads_after_storing(const Graph *graph)
{
    bool has_stored = false;
    vec_each(block, &graph->blocks) {
        vec_each(node, &block->nodes) {
            if ((node->op == OP_LOAD && has_stored) || (node->op == OP_STORE && block->loop))
                return true;
            has_stored |= node->op == OP_STORE;
        }
    }
    return false;
}

// The bytes that the launch may reach through a pointer parameter.
static Range addresses(const Kernel *kernel, int param, const Footprint *footprints, const Value *args)
{
    uint64_t start;
    memcpy(&start, (const char *)value_bytes(&args[kernel->params[param].arg]) + kernel->params[param].offset,
           sizeof start);
    return (Range){start + footprints[param].bytes.low, start + footprints[param].bytes.high};
}

bool writes_are_separate(const Kernel *kernel, const Footprint *footprints, const Value *args)
{
    for (int written = 0; written < kernel->param_count; written++) {
        for (int other = 0; footprints[written].is_written && other < kernel->param_count; other++) {
            if (other == written || footprints[other].bytes.low > footprints[other].bytes.high)
                continue;
            Range a = addresses(kernel, written, footprints, args), b = addresses(kernel, other, footprints, args);
            if (a.low <= b.high && b.low <= a.high)
                return false;
        }
    }
    return true;
}
