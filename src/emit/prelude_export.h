// prelude_export.h: launching one exported kernel, with no Kiln. It follows the kernel's own code.
//
// Before it come KILN_ENTRY, the kernel's entry point; KILN_STATIC_SHARED_BYTES; the type KilnGrid; and
// kiln_messages, which words each place where the kernel may throw.

static const char *kiln_describe(const KilnFault *fault)
{
    static __thread char text[1024];
    const int *at = fault->place;
    const char *what = fault->site >= 0 ? kiln_messages[fault->site] : "StackOverflowError";
    snprintf(text, sizeof text, "%s, in thread (%d, %d, %d) of block (%d, %d, %d)", what, at[0] + 1, at[1] + 1,
             at[2] + 1, at[3] + 1, at[4] + 1, at[5] + 1);
    return text;
}

static unsigned kiln_extent(const unsigned *size, int axis)
{
    return axis > 0 && size[axis] == 0 ? 1 : size[axis];
}

// Random numbers differ from launch to launch, and repeat from run to run.
static u64 kiln_next_seed(void)
{
    static u64 launches;
    return __atomic_add_fetch(&launches, 1, __ATOMIC_RELAXED) * 0x9e3779b97f4a7c15ULL;
}

#ifdef __CUDACC__

static __device__ KilnFault kiln_fault;
static __device__ unsigned kiln_fault_claim;

static const char *kiln_failure(cudaError_t error)
{
    return error == cudaSuccess ? 0 : cudaGetErrorString(error);
}

// params[i + 1] points at parameter i.
static const char *kiln_start(KilnGrid grid, void **params)
{
    enum { SHARED_BYTES_WITHOUT_ASKING = 48 << 10 };
    KilnLaunch launch = {0, 0, 0, kiln_next_seed(), 0};
    params[0] = &launch;
    dim3 blocks(grid.blocks[0], kiln_extent(grid.blocks, 1), kiln_extent(grid.blocks, 2));
    dim3 threads(grid.threads[0], kiln_extent(grid.threads, 1), kiln_extent(grid.threads, 2));
    cudaError_t error = cudaGetSymbolAddress((void **)&launch.fault, kiln_fault);
    if (!error)
        error = cudaGetSymbolAddress((void **)&launch.fault_claim, kiln_fault_claim);
    if (!error && grid.shared_bytes + KILN_STATIC_SHARED_BYTES > SHARED_BYTES_WITHOUT_ASKING)
        error = cudaFuncSetAttribute(KILN_ENTRY, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)grid.shared_bytes);
    if (!error)
        error = cudaLaunchKernel((const void *)KILN_ENTRY, blocks, threads, params, grid.shared_bytes,
                                 (cudaStream_t)grid.stream);
    return kiln_failure(error);
}

static const char *kiln_finish(void *stream)
{
    static const KilnFault no_fault = {};
    static const unsigned no_claim = 0;
    KilnFault fault = {};
    cudaStream_t on = (cudaStream_t)stream;
    cudaError_t error = cudaMemcpyFromSymbolAsync(&fault, kiln_fault, sizeof fault, 0, cudaMemcpyDeviceToHost, on);
    if (!error)
        error = cudaStreamSynchronize(on);
    if (error || !fault.is_set)
        return kiln_failure(error);
    cudaMemcpyToSymbolAsync(kiln_fault, &no_fault, sizeof no_fault, 0, cudaMemcpyHostToDevice, on);
    cudaMemcpyToSymbolAsync(kiln_fault_claim, &no_claim, sizeof no_claim, 0, cudaMemcpyHostToDevice, on);
    return kiln_describe(&fault);
}

#else

// The margin holds the last recursive call that finds room, and the one that does not.
enum {
    KILN_MAX_THREADS = 1024,
    KILN_STACK_MARGIN = (32 << 10) + 2 * KILN_FRAME_BYTES,
    KILN_STACK_BYTES = (96 << 10) + KILN_FRAME_BYTES + KILN_STACK_MARGIN,
};

static __thread KilnFault kiln_fault;
static __thread unsigned kiln_fault_claim;

static void kiln_fail(KilnLaunch launch, const int *place, int site, const void *payload, int size)
{
    (void)payload, (void)size;
    if (!__sync_bool_compare_and_swap(launch.fault_claim, 0, 1))
        return;
    launch.fault->site = site;
    memcpy(launch.fault->place, place, sizeof launch.fault->place);
}

static void kiln_printf(void *printer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(printer, format, args);
    va_end(args);
}

#if KILN_IS_CONVERGENT

// Each of a block's threads has a stack of its own, and they take turns.
typedef struct {
    KilnThread thread; // first, so the services can find the rest
    ucontext_t context, *scheduler;
    const char *params;
    enum { KILN_RUNNING, KILN_WAITING, KILN_DONE } state;
    int addend;
    char scratch[KILN_SCRATCH_BYTES + 1] __attribute__((aligned(16)));
    char stack[KILN_STACK_BYTES];
} KilnFiber;

static __thread KilnFiber *kiln_starting;

static void kiln_run_fiber(void)
{
    KilnFiber *fiber = kiln_starting;
    KILN_ENTRY(&fiber->thread, fiber->params);
    fiber->state = KILN_DONE;
}

static void kiln_pass(KilnThread *thread)
{
    KilnFiber *fiber = (KilnFiber *)thread;
    swapcontext(&fiber->context, fiber->scheduler);
}

static int kiln_wait(KilnThread *thread, int addend)
{
    KilnFiber *fiber = (KilnFiber *)thread;
    fiber->state = KILN_WAITING;
    fiber->addend = addend;
    kiln_pass(thread);
    return fiber->addend;
}

static void kiln_prepare(KilnFiber *fiber, const KilnThread *start, i64 block, int number)
{
    const int *size = start->index + 6;
    fiber->thread = *start;
    kiln_begin_block(&fiber->thread, block);
    kiln_begin_thread(&fiber->thread, number % size[0], number / size[0] % size[1], number / size[0] / size[1]);
    fiber->thread.lane = number % 32;
    fiber->thread.scratch = fiber->scratch;
    fiber->thread.stack_limit = fiber->stack + KILN_STACK_MARGIN;
    fiber->state = KILN_RUNNING;
    getcontext(&fiber->context);
    fiber->context.uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = sizeof fiber->stack};
    fiber->context.uc_link = fiber->scheduler;
    makecontext(&fiber->context, kiln_run_fiber, 0);
}

// Gives every running thread a turn, and opens the barrier once none is left. False when all have ended.
static int kiln_take_turns(KilnFiber *fibers, int count)
{
    int running = 0, waiting = 0, sum = 0;
    for (KilnFiber *fiber = fibers; fiber < fibers + count; fiber++) {
        if (fiber->state == KILN_RUNNING)
            swapcontext(fiber->scheduler, &(kiln_starting = fiber)->context);
        running += fiber->state == KILN_RUNNING;
        waiting += fiber->state == KILN_WAITING;
        sum += fiber->state == KILN_WAITING ? fiber->addend : 0;
    }
    for (KilnFiber *fiber = fibers; !running && fiber < fibers + count; fiber++)
        if (fiber->state == KILN_WAITING)
            fiber->state = KILN_RUNNING, fiber->addend = sum;
    return running + waiting;
}

static int kiln_run_blocks(KilnThread *start, const char *params, i64 first, i64 last)
{
    static const KilnServices services = {
        .fail = kiln_fail, .print = kiln_printf, .barrier = kiln_wait, .yield = kiln_pass};
    int count = start->index[6] * start->index[7] * start->index[8];
    KilnFiber *fibers = malloc(sizeof(KilnFiber) * (size_t)count);
    if (!fibers)
        return 0;
    ucontext_t scheduler;
    start->services = &services;
    for (i64 block = first; block < last; block++) {
        for (int i = 0; i < count; i++) {
            fibers[i].scheduler = &scheduler;
            fibers[i].params = params;
            kiln_prepare(&fibers[i], start, block, i);
        }
        while (kiln_take_turns(fibers, count))
            continue;
    }
    free(fibers);
    return 1;
}

#else

static int kiln_run_blocks(KilnThread *start, const char *params, i64 first, i64 last)
{
    static const KilnServices services = {.fail = kiln_fail, .print = kiln_printf, .each_row = kiln_each_row};
    char scratch[KILN_SCRATCH_BYTES + 1] __attribute__((aligned(16)));
    start->services = &services;
    start->scratch = scratch;
    start->stack_limit =
        (char *)__builtin_frame_address(0) - KILN_SCRATCH_BYTES - (KILN_STACK_BYTES - KILN_STACK_MARGIN);
    KILN_ENTRY(start, params, first, last);
    return 1;
}

#endif

// False if there is no memory for them.
static int kiln_run_piece(KilnThread start, const char *params, i64 first, i64 last)
{
    size_t static_bytes = (KILN_STATIC_SHARED_BYTES + 63) / 64 * 64;
    char *shared = aligned_alloc(64, static_bytes + (size_t)start.index[12] / 64 * 64 + 64);
    start.static_shared = shared;
    start.dynamic_shared = shared + static_bytes;
    int ok = shared && kiln_run_blocks(&start, params, first, last);
    free(shared);
    return ok;
}

static const char *kiln_start(KilnGrid grid, const char *params)
{
    enum { MAX_PIECES = 256, MAX_ROWS = 65535 };
    static const int never = 0;
    KilnThread start = {
        .printer = stdout, .interrupt = &never, .launch = {&kiln_fault, &kiln_fault_claim, 0, kiln_next_seed(), 0}};
    double threads = 1;
    i64 blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (grid.blocks[axis] > (axis ? MAX_ROWS : INT32_MAX))
            return "the grid is too large";
        threads *= kiln_extent(grid.threads, axis);
        blocks *= kiln_extent(grid.blocks, axis);
        start.index[6 + axis] = (int)kiln_extent(grid.threads, axis);
        start.index[9 + axis] = (int)kiln_extent(grid.blocks, axis);
    }
    if (blocks < 1 || threads < 1 || threads > KILN_MAX_THREADS || grid.shared_bytes > INT32_MAX)
        return "a launch needs at least one block, of 1 to 1024 threads, and under 2 GiB of shared memory";
    start.index[12] = (int)grid.shared_bytes;

    i64 piece = (blocks + MAX_PIECES - 1) / MAX_PIECES;
    int ok = 1;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) reduction(& : ok)
#endif
    for (i64 first = 0; first < blocks; first += piece)
        ok &= kiln_run_piece(start, params, first, first + piece < blocks ? first + piece : blocks);
    return ok ? 0 : "out of memory";
}

static const char *kiln_finish(void *stream)
{
    (void)stream;
    unsigned has_failed = kiln_fault_claim;
    kiln_fault_claim = 0;
    return has_failed ? kiln_describe(&kiln_fault) : 0;
}

#endif
