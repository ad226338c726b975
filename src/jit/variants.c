// variants.c: kernels specialised at launch.
//
// A large launch runs range analysis on its actual sizes and integer arguments. That
// usually proves the bounds checks, and that the indices fit 32 bits. A variant is
// compiled for those claims and the block's size, and serves every later launch of
// which they hold. Analysis takes longer than a launch, so its inputs are remembered.
#include "jit/kernel_code.h"
#include "opt/lockstep.h"

enum {
    LARGE = 1 << 14, // threads, or items for a kernel that loops
    VAST = 1 << 22,  // threads: these fill a GPU many times over, and are worth an analysis every time
    LOOP_TURNS = 32, // a guess
    MAX_VARIANTS = 12,
    MAX_ANALYSES = 200,
};

static const Graph *graph_of(const Kernel *kernel)
{
    return kernel->code->graph;
}

static int box_size(const Kernel *kernel)
{
    return KERNEL_INDEX_COUNT + kernel->param_count + kernel->code->address_tests.count;
}

static Range input_range(Context *cx, const Node *input, const Value *args)
{
    if (!type_has_range(input->type))
        return (Range){0, 0};
    Node constant = {.op = OP_CONSTANT, .type = input->type, .value = launch_value(cx, input, args)};
    int64_t integer = 0;
    node_is_integer(&constant, &integer);
    __int128 value = input->type->scalar == SCALAR_SIGNED ? (__int128)integer : (__int128)(uint64_t)integer;
    return (Range){value, value};
}

// False if the shape is not one that can be launched.
static bool describe_launch(const Kernel *kernel, const Value *args, const KernelShape *shape, Range *box)
{
    const Inputs limits = inputs_unknown();
    for (int axis = 0; axis < 3; axis++) {
        box[INDEX_THREAD + axis] = (Range){0, shape->block[axis] - 1};
        box[INDEX_BLOCK + axis] = (Range){0, shape->grid[axis] - 1};
        box[INDEX_BLOCK_SIZE + axis] = (Range){shape->block[axis], shape->block[axis]};
        box[INDEX_GRID_SIZE + axis] = (Range){shape->grid[axis], shape->grid[axis]};
    }
    box[INDEX_SHARED_BYTES] = (Range){shape->shared_bytes, shape->shared_bytes};
    for (int k = INDEX_BLOCK_SIZE; k < KERNEL_INDEX_COUNT; k++)
        if (box[k].low < limits.indices[k].low || box[k].high > limits.indices[k].high)
            return false;
    vec_each(param, &graph_of(kernel)->params)
        box[KERNEL_INDEX_COUNT + param_at] = input_range(graph_of(kernel)->cx, param, args);
    vec_each(test, &kernel->code->address_tests)
        box[KERNEL_INDEX_COUNT + kernel->param_count + test_at] = input_range(graph_of(kernel)->cx, test, args);
    return shape->block[0] * shape->block[1] * shape->block[2] <= limits.indices[INDEX_BLOCK_SIZE].high;
}

static bool is_inside(const Range *inner, const Range *outer, int count)
{
    for (int i = 0; i < count; i++)
        if (inner[i].low < outer[i].low || inner[i].high > outer[i].high)
            return false;
    return true;
}

static Inputs inputs_in(const Kernel *kernel, const Range *box)
{
    Inputs inputs = {.params = box + KERNEL_INDEX_COUNT, .tests = kernel->code->address_tests};
    inputs.answers = inputs.params + kernel->param_count;
    memcpy(inputs.indices, box, sizeof inputs.indices);
    return inputs;
}

static void analyse(const Kernel *kernel, const Range *box, uint8_t *claims)
{
    Inputs inputs = inputs_in(kernel, box);
    find_claims(graph_of(kernel), &inputs, claims);
}

// On a GPU, whether the launch has enough threads to coarsen. On the CPU, whether an argument may count out a long
// loop.
static bool is_vast(const Kernel *kernel, const Range *box)
{
    const Graph *graph = graph_of(kernel);
    if (graph->side == SIDE_CPU) {
        for (int i = 0; graph->loops.count && i < kernel->param_count; i++)
            if (box[KERNEL_INDEX_COUNT + i].low > MANY_TURNS)
                return true;
        return false;
    }
    __int128 threads = graph->cx->options.native == NATIVE_FORCED ? VAST : 1;
    for (int k = INDEX_BLOCK_SIZE; k < INDEX_SHARED_BYTES; k++)
        threads *= box[k].low;
    return threads >= VAST;
}

static bool suits_shape(const Kernel *kernel, const Kernel *variant, const Range *box)
{
    if (variant->code->is_vast != is_vast(kernel, box))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (variant->code->block_size[axis] != box[INDEX_BLOCK_SIZE + axis].low)
            return false;
    return true;
}

static bool claims_hold(const Kernel *kernel, const Kernel *variant, const uint8_t *found)
{
    for (int id = 0; id < graph_of(kernel)->node_count; id++)
        if (variant->code->claims[id] & ~found[id])
            return false;
    return true;
}

// The launch, for a variant's graph, which may have fewer parameters.
static Inputs variant_inputs(const Kernel *kernel, const Graph *graph, const Range *box)
{
    Range *params = ARENA_ARRAY(graph->arena, Range, graph->params.count);
    vec_each(param, &graph->params)
        vec_each(general, &graph_of(kernel)->params)
            if (general->index == param->index && general->offset == param->offset)
                params[param_at] = box[KERNEL_INDEX_COUNT + general_at];
    Inputs inputs = {.params = params};
    memcpy(inputs.indices, box, sizeof inputs.indices);
    return inputs;
}

static Lockstep *lockstep_for(const Kernel *kernel, Graph *graph, const Range *box, const int *block_size)
{
    Lockstep *plan = graph_may_wait(graph) ? NULL : plan_lockstep(graph, block_size);
    if (plan) {
        Inputs launch = variant_inputs(kernel, graph, box);
        plan_interior(plan, &launch);
    }
    return plan;
}

// Along y where the grid has one, since threads along x share cache lines.
static void coarsen_variant(const Kernel *kernel, Kernel *variant, const Range *box)
{
    enum { FEW_BLOCKS = 16 };
    Graph *graph = variant->code->unit.graphs.items[0];
    Inputs middle = variant_inputs(kernel, graph, box);
    for (int k = 0; k < KERNEL_INDEX_COUNT; k++)
        middle.indices[k].low = middle.indices[k].high = (box[k].low + box[k].high) / 2;
    uint8_t *usual = arena_alloc(graph->arena, (size_t)graph->node_count);
    find_claims(graph, &middle, usual);
    int axis = box[INDEX_GRID_SIZE + 1].low >= FEW_BLOCKS;
    Coarsening plan = coarsen(graph, axis, variant->code->block_size[axis], usual);
    variant->coarse_axis = plan.axis;
    variant->coarse_factor = plan.factor > 1 ? plan.factor : 0;
}

static Kernel *with_separate_arrays(Context *cx, const Kernel *variant)
{
    Kernel *twin = kernel_new(cx, variant->instance, variant->epoch);
    twin->block_threads = variant->block_threads;
    twin->coarse_axis = variant->coarse_axis;
    twin->coarse_factor = variant->coarse_factor;
    twin->code->unit.has_separate_arrays = true;
    vec_each(graph, &variant->code->unit.graphs)
        vec_push(&twin->code->unit.graphs, graph);
    kernel_generate(cx, twin);
    return twin;
}

static Kernel *new_variant(Context *cx, Kernel *kernel, const Range *box, const uint8_t *claims)
{
    Kernel *variant = kernel_new(cx, kernel->instance, kernel->epoch);
    struct KernelCode *code = variant->code;
    const Graph *general = graph_of(kernel);
    for (int axis = 0; axis < 3; axis++)
        code->block_size[axis] = (int)box[INDEX_BLOCK_SIZE + axis].low;
    code->claims = arena_copy(&code->arena, claims, (size_t)general->node_count);
    Graph *graph = graph_specialise(general, &code->arena, code->block_size, claims);
    vec_each(callee, &kernel->code->unit.graphs)
        vec_push(&code->unit.graphs, callee_at == 0 ? graph : callee);
    if (graph->side == SIDE_CPU)
        code->unit.lockstep = lockstep_for(kernel, graph, box, code->block_size);
    bool gains_by_separation = graph->side == SIDE_CUDA && loads_after_storing(graph);
    code->is_vast = is_vast(kernel, box);
    if (code->is_vast && graph->side == SIDE_CUDA)
        coarsen_variant(kernel, variant, box);
    variant->block_threads = code->block_size[0] * code->block_size[1] * code->block_size[2];
    kernel_generate(cx, variant);
    code->for_separate_arrays = gains_by_separation ? with_separate_arrays(cx, variant) : NULL;
    vec_push_in(&kernel->code->arena, &kernel->code->variants, variant);
    return variant;
}

// The second variant for a block size keeps only what the first also claims, so that they soon fit every launch.
static Kernel *variant_for(Context *cx, Kernel *kernel, const Range *box, uint8_t *claims)
{
    const Kernel *latest = NULL;
    vec_each(variant, &kernel->code->variants) {
        if (suits_shape(kernel, variant, box) && claims_hold(kernel, variant, claims))
            return variant;
        latest = suits_shape(kernel, variant, box) ? variant : latest;
    }
    for (int id = 0; latest && id < graph_of(kernel)->node_count; id++)
        claims[id] &= latest->code->claims[id];
    return kernel->code->variants.count < MAX_VARIANTS ? new_variant(cx, kernel, box, claims) : kernel;
}

// An argument that differs from the last launch's, such as a step counter, is tried as any value at all.
static bool widen_last(const Kernel *kernel, const KnownLaunch *last, const Range *box, uint8_t *claims)
{
    int count = box_size(kernel);
    Range wide[count];
    if (!last->box || last->kernel == kernel || !is_inside(box, last->box, KERNEL_INDEX_COUNT))
        return false;
    memcpy(wide, last->box, sizeof wide);
    for (int i = KERNEL_INDEX_COUNT; i < count; i++) {
        int at = i - KERNEL_INDEX_COUNT;
        const Type *type =
            at < kernel->param_count ? graph_of(kernel)->params.items[at]->type : graph_of(kernel)->cx->types.Bool;
        Range all = type_has_range(type) ? range_of_type(type) : wide[i];
        Range modest = {0, MIN_OF(all.high, INT32_MAX / 2)};
        if (!is_inside(&box[i], &wide[i], 1))
            wide[i] = is_inside(&box[i], &modest, 1) && is_inside(&wide[i], &modest, 1) ? modest : all;
    }
    analyse(kernel, wide, claims);
    if (!claims_hold(kernel, last->kernel, claims))
        return false;
    memcpy(last->box, wide, sizeof wide);
    return true;
}

static void note_footprints(Kernel *kernel, KnownLaunch *known)
{
    Inputs inputs = inputs_in(kernel, known->box);
    if (!known->footprints)
        known->footprints = ARENA_ARRAY(&kernel->code->arena, Footprint, kernel->param_count);
    known->has_footprints =
        known->kernel->code->for_separate_arrays && find_footprints(graph_of(kernel), &inputs, known->footprints);
}

static Kernel *best_form(const Kernel *kernel, const KnownLaunch *known, const Value *args)
{
    bool is_separate = known->has_footprints && writes_are_separate(kernel, known->footprints, args);
    return is_separate ? known->kernel->code->for_separate_arrays : known->kernel;
}

static const KnownLaunch *choose(Context *cx, Kernel *kernel, const Range *box)
{
    struct KernelCode *code = kernel->code;
    size_t bytes = (size_t)box_size(kernel) * sizeof(Range);
    uint8_t *claims = mem_alloc((size_t)graph_of(kernel)->node_count);
    KnownLaunch *known = &code->known[(code->analyses + REMEMBERED_LAUNCHES - 1) % REMEMBERED_LAUNCHES];
    if (!widen_last(kernel, known, box, claims)) {
        known = &code->known[code->analyses++ % REMEMBERED_LAUNCHES];
        known->box = memcpy(known->box ? known->box : arena_alloc(&code->arena, bytes), box, bytes);
        analyse(kernel, box, claims);
        known->kernel = variant_for(cx, kernel, box, claims);
    }
    free(claims);
    note_footprints(kernel, known);
    return known;
}

static __int128 volume(const Range *extents)
{
    return extents[0].low * extents[1].low * extents[2].low;
}

static bool is_worthwhile(const Context *cx, const Kernel *kernel, const Range *box)
{
    const Graph *graph = graph_of(kernel);
    __int128 block = volume(box + INDEX_BLOCK_SIZE), threads = block * volume(box + INDEX_GRID_SIZE);
    if (cx->options.native == NATIVE_FORCED)
        return true;
    if ((graph->side == SIDE_CPU && block == 1) || (kernel->code->analyses > MAX_ANALYSES && threads < VAST))
        return false;
    if (graph->side == SIDE_CUDA && kernel->code->address_tests.count) // scratch memory for a whole GPU is a great deal
        return true;
    threads *= graph->loops.count ? LOOP_TURNS : 1;
    for (int i = KERNEL_INDEX_COUNT; graph->loops.count && threads > 1 && i < box_size(kernel); i++)
        threads = MAX_OF(threads, box[i].low <= INT32_MAX ? box[i].low : 0);
    return threads >= LARGE;
}

Kernel *kernel_for_launch(Context *cx, Kernel *kernel, const Value *args, const KernelShape *shape)
{
    if (kernel->uses_scratch && !kernel->code->has_been_launched)
        kernel->code->address_tests = find_address_tests(graph_of(kernel));
    kernel->code->has_been_launched = true;
    Range box[box_size(kernel)];
    if (kernel->code->unit.is_watched || !describe_launch(kernel, args, shape, box))
        return kernel;
    for (int i = 0; i < MIN_OF(kernel->code->analyses, REMEMBERED_LAUNCHES); i++)
        if (is_inside(box, kernel->code->known[i].box, box_size(kernel)))
            return best_form(kernel, &kernel->code->known[i], args);
    return is_worthwhile(cx, kernel, box) ? best_form(kernel, choose(cx, kernel, box), args) : kernel;
}
