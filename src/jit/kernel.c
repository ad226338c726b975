// kernel.c: the pipeline from a kernel's method to its source text.
#include "jit/diagnostics/diagnostics.h"
#include "jit/kernel_code.h"
#include "object/error.h"
#include "opt/builder.h"
#include "opt/passes.h"

#include <ctype.h>
#include <stdio.h>

static void kernel_free(Kernel *kernel)
{
    KernelUnit *unit = &kernel->code->unit;
    text_free(&unit->source);
    vec_free(&unit->graphs);
    vec_free(&unit->handles);
    vec_free(&unit->raises);
    arena_free(&kernel->code->arena);
}

void kernels_close(Jit *jit)
{
    vec_each(kernel, &jit->all_kernels)
        kernel_free(kernel);
    vec_free(&jit->all_kernels);
    map_free(&jit->kernels);
    map_free(&jit->warned);
}

const Call *infer_launch(Inference *in, Type *const *types, int count, Side side)
{
    const Fact **args = ARENA_ARRAY(&in->facts.arena, const Fact *, count);
    for (int i = 0; i < count; i++)
        args[i] = fact_of_type(&in->facts, types[i]);
    return infer_call(in, args, count, side);
}

static void add_once(Graphs *graphs, Graph *graph)
{
    vec_each(known, graphs)
        if (known == graph)
            return;
    vec_push(graphs, graph);
}

// The list grows as it is walked: a recursive callee, which is not inlined, is a graph of its own.
void kernel_build(Inference *in, Arena *arena, Spec *spec, Graphs *graphs)
{
    Map callees = {0};
    vec_push(graphs, build_kernel(in, arena, spec, &callees));
    map_free(&callees);
    vec_each(graph, graphs) {
        graph_optimise(graph);
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (node->op == OP_INVOKE)
                    add_once(graphs, node->callee);
    }
}

static bool depends_on_atomic(const Node *node, int depth)
{
    vec_each(arg, &node->args)
        if (depth > 0 && depends_on_atomic(arg, depth - 1))
            return true;
    return node->op == OP_ATOMIC;
}

// A loop that goes on until an atomic gives some answer may be waiting for another thread.
static bool may_wait(const Block *block)
{
    enum { STEPS_FROM_ATOMIC = 5 };
    return block->loop && block->end->op == OP_BRANCH && !block->next[0]->is_cold && !block->next[1]->is_cold &&
           depends_on_atomic(block->end, STEPS_FROM_ATOMIC);
}

bool graph_may_wait(const Graph *graph)
{
    vec_each(block, &graph->blocks)
        if (may_wait(block))
            return true;
    return false;
}

static bool reaches(const Graph *from, const Graph *to, Map *seen)
{
    map_put(seen, from, (void *)from);
    vec_each(block, &from->blocks)
        vec_each(node, &block->nodes)
            if (node->op == OP_INVOKE &&
                (node->callee == to || (!map_get(seen, node->callee) && reaches(node->callee, to, seen))))
                return true;
    return false;
}

static bool calls_itself(const Graph *graph)
{
    Map seen = {0};
    bool found = reaches(graph, graph, &seen);
    map_free(&seen);
    return found;
}

// A value may be copied into a temporary, and each of a call's arguments is.
static size_t stack_bytes_of(const Node *node)
{
    size_t bytes = node->type ? node->type->size * (node->op == OP_ALLOCATE ? (size_t)1 : 2) : 0;
    for (int i = 0; node->op == OP_INVOKE && i < node->args.count; i++)
        bytes += node_arg(node, i)->type->size;
    return bytes;
}

static void note_traits(Kernel *kernel, const Graph *graph)
{
    kernel->is_recursive |= calls_itself(graph);
    kernel->is_convergent |= graph_may_wait(graph);
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block); i++)
            kernel->frame_bytes += stack_bytes_of(block_node(block, i));
        vec_each(node, &block->nodes) {
            kernel->is_convergent |= (node->effects & FX_CONVERGENT) != 0;
            kernel->may_throw |= node->op == OP_RAISE || node->op == OP_INVOKE;
            kernel->uses_scratch |=
                node->op == OP_DEVICE_CALL && strncmp(node_arg(node, 0)->value.symbol->text, "scratch", 7) == 0;
            kernel->prints |= node->op == OP_DEVICE_PRINT;
        }
    }
}

// Profilers show this name, which has the prefix that CUDA.jl's kernels have.
static const char *entry_name(Arena *arena, const char *function)
{
    Text name = {0};
    text_add(&name, "julia_");
    for (const char *c = function; *c; c++)
        text_add_char(&name, isascii(*c) && isalnum(*c) ? *c : '_');
    const char *copy = arena_string(arena, name.data, name.length);
    text_free(&name);
    return copy;
}

Kernel *kernel_new(Context *cx, Instance *launched, uint32_t epoch)
{
    Kernel *kernel = ARENA_NEW(&cx->arena, Kernel);
    *kernel = (Kernel){.instance = launched, .epoch = epoch, .code = ARENA_NEW(&cx->arena, struct KernelCode)};
    return kernel;
}

// Without lockstep a long loop runs in strips, with polls between them. Variants start from the graph as it was.
static void add_polls(struct KernelCode *code)
{
    enum { MOST_STRIPPED_LOOPS = 32 }; // beyond that, the time to compile matters more
    KernelUnit *unit = &code->unit;
    bool counts_are_modest = unit->lockstep && !code->is_vast;
    Graph **root = &unit->graphs.items[0];
    if (!unit->lockstep && (*root)->loops.count && (*root)->loops.count <= MOST_STRIPPED_LOOPS) {
        *root = graph_copy(*root, (*root)->arena, ARENA_ARRAY((*root)->arena, Node *, (*root)->node_count));
        strip_loops(*root);
    }
    vec_each(graph, &unit->graphs)
        find_polled_loops(graph, counts_are_modest);
    if (unit->lockstep && unit->lockstep->interior)
        find_polled_loops(unit->lockstep->interior->graph, counts_are_modest);
}

void kernel_generate(Context *cx, Kernel *kernel)
{
    KernelUnit *unit = &kernel->code->unit;
    const Graph *root = kernel->code->graph = unit->graphs.items[0];
    vec_each(graph, &unit->graphs)
        note_traits(kernel, graph);
    kernel->name = unit->name = entry_name(root->arena, kernel_title(kernel->instance)->text);
    unit->is_watched = cx->options.check && root->side == SIDE_CPU;
    // Lockstep makes barriers the ends of loops, and so needs no fibers; --check needs them for every kernel.
    unit->is_convergent = kernel->is_convergent = unit->is_watched || (kernel->is_convergent && !unit->lockstep);
    kernel->interleaved_blocks = unit->lockstep ? unit->lockstep->interleaved_blocks : 1;
    if (root->side == SIDE_CPU)
        add_polls(kernel->code);
    emit_kernel(unit);
    kernel->source = text_string(&unit->source);
    kernel->static_shared_bytes = unit->static_shared_bytes;
    kernel->param_count = root->params.count;
    kernel->params = ARENA_ARRAY(root->arena, KernelParam, root->params.count);
    vec_each(param, &root->params)
        kernel->params[param_at] = (KernelParam){param->index, param->offset, param->type->size};
    if (context_dumps(cx, "source"))
        fputs(kernel->source, stdout);
    vec_push(&cx->jit->all_kernels, kernel);
}

// The library launches `call_thawed(f, args...)` where it had to encode an argument. Users know that kernel as `f`.
static bool is_thawing(const Instance *launched)
{
    return launched->method && strcmp(launched->method->name->text, "call_thawed") == 0;
}

Symbol *kernel_title(const Instance *launched)
{
    const TypeName *function = launched->types[is_thawing(launched)]->name;
    if (launched->method && !is_thawing(launched))
        return launched->method->name;
    return function->function_name ? function->function_name : function->name;
}

static Kernel *refuse(Context *cx, const Instance *launched, const char *why)
{
    Text call = {0};
    const char *name = kernel_title(launched)->text;
    text_format(&call, name[0] == '#' ? "The anonymous function of (" : "%s(", name);
    for (int first = 1 + is_thawing(launched), i = first; i < launched->count; i++) {
        text_add(&call, i > first ? ", ::" : "::");
        type_print(&call, cx, launched->types[i]);
    }
    throw_message(cx, "KernelCompileError", "%s) can't be compiled as a kernel.\n%s", call.data, why);
    text_free(&call);
    return NULL;
}

static Kernel *compile_kernel(Context *cx, Inference *in, Spec *spec, Instance *launched)
{
    Kernel *kernel = kernel_new(cx, launched, in->epoch);
    Graphs *graphs = &kernel->code->unit.graphs;
    Text report = {0};
    dump_spec(cx, spec);
    if (spec->obstacle) {
        report_obstacle(cx, spec, &report);
    } else {
        kernel_build(in, &kernel->code->arena, spec, graphs);
        validate_kernel(launched, spec, graphs, &report);
    }
    if (report.length) {
        kernel_free(kernel);
        kernel = refuse(cx, launched, report.data);
    } else {
        warn_of_widening(cx, spec, graphs);
        kernel_generate(cx, kernel);
        map_put(&cx->jit->kernels, launched, kernel);
    }
    text_free(&report);
    return kernel;
}

// A MethodError may hold a tuple type in place of the arguments.
static Kernel *throw_no_method(Context *cx, Type *const *types, int count)
{
    Value function = types[0]->is_singleton ? (Value){.type = types[0]} : value_type(cx, types[0]);
    Value fields[] = {
        function, value_type(cx, type_tuple(cx, types + 1, count - 1)), {.type = cx->types.UInt64, .bits = cx->world}};
    throw_new(cx, "MethodError", fields, COUNT_OF(fields));
    return NULL;
}

static Kernel *kernel_from_plan(Context *cx, Inference *in, const Call *call, Instance *launched)
{
    if (call->kind == CALL_FAILS)
        return NULL;
    if (call->exception && call->kind != CALL_FOLDED) {
        throw_value(cx, retain(call->exception->value));
        return NULL;
    }
    if (call->kind != CALL_METHOD)
        return refuse(cx, launched, "It is not a method written in Julia.");
    return compile_kernel(cx, in, call->spec, launched);
}

Kernel *kernel_if_any(Context *cx, Type *const *types, int count, Side side)
{
    Instance *launched = dispatch(cx, types, count, side, cx->world);
    Kernel *kernel = map_get(&cx->jit->kernels, launched);
    if (kernel && kernel->epoch == cx->epoch)
        return kernel;
    Inference *in = inference_begin(cx);
    kernel = kernel_from_plan(cx, in, infer_launch(in, types, count, side), launched);
    inference_end(cx);
    return kernel;
}

Kernel *kernel_for(Context *cx, Type *const *types, int count, Side side)
{
    Kernel *kernel = kernel_if_any(cx, types, count, side);
    return kernel || cx->exception.type ? kernel : throw_no_method(cx, types, count);
}

// What is not plain bits travels as its number among the kernel's handles. What did not fit reads as zero or nothing.
static Value payload_value(Context *cx, const KernelUnit *unit, Type *type, const char *bytes, size_t size)
{
    if (type->is_bits)
        return size ? value_from_bytes(cx, type, bytes) : struct_new(cx, type, NULL, 0);
    int32_t handle = -1;
    memcpy(&handle, bytes, size);
    return handle >= 0 && handle < unit->handles.count ? retain(unit->handles.items[handle]) : value_nothing(cx);
}

Value kernel_exception(Context *cx, const Kernel *kernel, int site, const void *payload, const Site **where)
{
    const KernelUnit *unit = &kernel->code->unit;
    if (site < 0 || site >= unit->raises.count)
        return throw_error(cx, "a kernel's fault record is damaged");
    const Node *raise = unit->raises.items[site];
    Value leaves[raise->args.count + 1];
    size_t words = 0;
    vec_each(leaf, &raise->args) {
        const char *place = (const char *)payload + words * sizeof(uint64_t);
        size_t size = payload_take(leaf, &words);
        leaves[leaf_at] =
            leaf->op == OP_CONSTANT ? retain(leaf->value) : payload_value(cx, unit, leaf->type, place, size);
    }
    Value exception = recipe_follow(cx, raise->recipe->parts[0], leaves);
    for (int i = 0; i < raise->args.count; i++)
        release(cx, leaves[i]);
    *where = raise->site;
    return exception;
}

bool kernel_exception_is_whole(const Kernel *kernel, int site)
{
    size_t words = 0;
    vec_each(leaf, &kernel->code->unit.raises.items[site]->args)
        if (!payload_take(leaf, &words) && leaf->op != OP_CONSTANT && (!leaf->type->is_bits || leaf->type->size))
            return false;
    return true;
}

void kernel_print(Text *out, Context *cx, const Kernel *kernel, const char *stage)
{
    if (strcmp(stage, "optimised") == 0) {
        vec_each(graph, &kernel->code->unit.graphs)
            graph_print(out, graph);
        return;
    }
    const Instance *launched = kernel->instance;
    const Spec *spec = infer_launch(inference_begin(cx), launched->types, launched->count, launched->side)->spec;
    if (spec && strcmp(stage, "lowered") == 0)
        code_print(out, cx, spec->code);
    else if (spec)
        spec_print(out, cx, spec);
    inference_end(cx);
}
