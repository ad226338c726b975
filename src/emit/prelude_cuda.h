// prelude_cuda.h: what a generated GPU kernel may use. prelude_cpu.h gives the same names their meaning on the CPU.
//
// The text is prelude_common.h, device/prelude_launch.h, this file, and then the generated code. Functions need no
// __device__. Each takes `KilnThread *kt` first and passes it on. The entry point is:
//
//     KILN_KERNEL void name(KilnLaunch launch, f32 *p0, i64 p1) { KILN_THREAD(kt, launch); ... }
//
// Primitive                 Spelling
// kernel_index(k)           kiln_index(kt, k)
// shared_static             KILN_SHARED(kt, name, offset, bytes); declares `name`, which converts to char *. Offsets
// are
//                           multiples of 16, counted over the kernel, and add up to Kernel.static_shared_bytes
// shared_dynamic()          kiln_shared_dynamic(kt)
// barrier(:kind, p)         kiln_barrier_<kind>(kt, p)
// warp(:kind, m, x, l, w)   kiln_warp_<kind>(kt, m, x, l, w)
// device_call(:name, R, a)  kiln_<name>(kt, a); never dropped, merged or moved
// device_print(f, a...)     kiln_print(kt, f, a...)
// atomic!(:op, p, x[, y])   kiln_atomic_<op>_<type>(p, x[, y]); if the result is used, then kiln_yield(kt)
// throw                     kiln_throw(kt, site, payload, size); then return. Sites count from 0
// a call that may throw     then: if (kiln_has_ended(kt)) return
// a recursive function      first: if (kiln_stack_is_full(kt)) return
//
// The backend defines KILN_LAUNCH_BOUNDS, KILN_SCRATCH_BYTES and perhaps KILN_IS_RECURSIVE.

typedef struct {
    KilnLaunch launch;
    u64 state[4]; // two words for the library and two for prelude_scratch.h, zero at first
    char *scratch;
    u32 stack_limit;
} KilnThread;

#define KILN_HELPER static __device__ __forceinline__
#define KILN_KERNEL extern "C" __global__ KILN_LAUNCH_BOUNDS
#define KILN_THREAD(kt, launch)                                                                                        \
    __align__(16) char kiln_scratch_bytes[KILN_SCRATCH_BYTES + 1];                                                     \
    KilnThread kiln_thread = {launch, {0}, kiln_scratch_bytes, (u32)(kiln_stack_pointer() - launch.stack_bytes)},      \
               *kt = &kiln_thread

KILN_HELPER i32 kiln_index(KilnThread *, int k)
{
    switch (k) {
    case 0: return threadIdx.x;
    case 1: return threadIdx.y;
    case 2: return threadIdx.z;
    case 3: return blockIdx.x;
    case 4: return blockIdx.y;
    case 5: return blockIdx.z;
    case 6: return blockDim.x;
    case 7: return blockDim.y;
    case 8: return blockDim.z;
    case 9: return gridDim.x;
    case 10: return gridDim.y;
    case 11: return gridDim.z;
    }
    i32 bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
    return bytes;
}

extern __shared__ __align__(32) char kiln_dynamic_bytes[];
#define KILN_SHARED(kt, name, offset, bytes) __shared__ __align__(32) char name[(bytes) ? (bytes) : 1]
#define kiln_shared_dynamic(kt) ((char *)kiln_dynamic_bytes)

// ---- Errors. A thread ends with `exit`, since `trap` would lose the context.

KILN_HELPER void kiln_throw(KilnThread *kt, int site, const void *payload, int size)
{
    if (atomicCAS(kt->launch.fault_claim, 0u, 1u) == 0) {
        KilnFault *fault = kt->launch.fault;
        fault->kernel = kt->launch.kernel;
        fault->site = site;
        for (int k = 0; k < 6; k++)
            fault->place[k] = kiln_index(kt, k);
        memcpy(fault->payload, payload, size);
        __threadfence_system();
        fault->is_set = 1;
    }
    asm volatile("exit;" ::: "memory");
    __builtin_unreachable();
}

#define kiln_has_ended(kt) 0
#define kiln_yield(kt) ((void)0)

// Without recursion, the driver knows how much stack a kernel needs.
#ifdef KILN_IS_RECURSIVE
KILN_HELPER u32 kiln_stack_pointer()
{
    u32 pointer;
    asm volatile("stacksave.u32 %0;" : "=r"(pointer));
    return pointer;
}
#define kiln_stack_is_full(kt)                                                                                         \
    ((i32)(kiln_stack_pointer() - (kt)->stack_limit) < 0 && (kiln_throw(kt, KILN_SITE_STACK_OVERFLOW, kt, 0), 1))
#else
#define kiln_stack_pointer() 0
#define kiln_stack_is_full(kt) 0
#endif

// ---- Barriers and warps. Lanes count from 0.

#define kiln_barrier_sync(kt, p) (__syncthreads(), 0)
#define kiln_barrier_count(kt, p) __syncthreads_count(p)
#define kiln_barrier_and(kt, p) __syncthreads_and(p)
#define kiln_barrier_or(kt, p) __syncthreads_or(p)

// One barrier's arrivals add up to 2^31, so the word's top bit flips and the rest is ready for the next. A block that
// has thrown may never arrive, so a fault ends the wait.
KILN_HELPER i32 kiln_barrier_grid(KilnThread *kt, int)
{
    __syncthreads();
    if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0) {
        u32 others = gridDim.x * gridDim.y * gridDim.z - 1;
        __threadfence();
        u32 before =
            atomicAdd(kt->launch.grid_arrivals, blockIdx.x | blockIdx.y | blockIdx.z ? 1 : (1u << 31) - others);
        volatile u32 *arrivals = kt->launch.grid_arrivals, *claim = kt->launch.fault_claim;
        while ((*arrivals ^ before) >> 31 == 0 && !*claim) {
        }
        __threadfence();
    }
    __syncthreads();
    return 0;
}

#define kiln_warp_sync(kt, mask, x, lane, width) (__syncwarp(mask), 0u)
#define kiln_warp_index(kt, mask, x, lane, width) __shfl_sync(mask, (u32)(x), lane, width)
#define kiln_warp_up(kt, mask, x, lane, width) __shfl_up_sync(mask, (u32)(x), lane, width)
#define kiln_warp_down(kt, mask, x, lane, width) __shfl_down_sync(mask, (u32)(x), lane, width)
#define kiln_warp_xor(kt, mask, x, lane, width) __shfl_xor_sync(mask, (u32)(x), lane, width)
#define kiln_warp_ballot(kt, mask, x, lane, width) __ballot_sync(mask, x)
#define kiln_warp_match(kt, mask, x, lane, width) __match_any_sync(mask, (u32)(x))
#define kiln_warp_active(kt, mask, x, lane, width) __activemask()

// ---- The library's device calls.

#define kiln_print(kt, ...) printf(__VA_ARGS__)
#define kiln_fence_block(kt) __threadfence_block()
#define kiln_fence_device(kt) __threadfence()
#define kiln_fence_system(kt) __threadfence_system()
#define kiln_clock(kt) ((u64)clock64())
#define kiln_sleep(kt, nanoseconds) __nanosleep(nanoseconds)
#define kiln_is_cooperative(kt) ((kt)->launch.grid_arrivals != 0)
#define kiln_has_fault(kt) (*(volatile u32 *)(kt)->launch.fault_claim != 0)
#define kiln_seed(kt) ((kt)->launch.seed)
#define kiln_state(kt, k) ((kt)->state[k])
#define kiln_set_state(kt, k, x) ((void)((kt)->state[k] = (x)))

// ---- Atomics. CUDA's own functions take the type `As`.

#define KILN_ATOMIC(op, T, As, function, operand)                                                                      \
    KILN_HELPER T kiln_atomic_##op##_##T(void *p, T x)                                                                 \
    {                                                                                                                  \
        return (T)function((As *)p, (As)(operand));                                                                    \
    }
#define KILN_ATOMIC_CAS(T, As)                                                                                         \
    KILN_HELPER T kiln_atomic_cas_##T(void *p, T expected, T x)                                                        \
    {                                                                                                                  \
        return (T)atomicCAS((As *)p, (As)expected, (As)x);                                                             \
    }
#define KILN_INTEGER_ATOMICS(T, Bits, Ordered)                                                                         \
    KILN_ATOMIC(add, T, Bits, atomicAdd, x)                                                                            \
    KILN_ATOMIC(sub, T, Bits, atomicAdd, 0 - (Bits)x)                                                                  \
    KILN_ATOMIC(and, T, Bits, atomicAnd, x)                                                                            \
    KILN_ATOMIC(or, T, Bits, atomicOr, x)                                                                              \
    KILN_ATOMIC(xor, T, Bits, atomicXor, x)                                                                            \
    KILN_ATOMIC(xchg, T, Bits, atomicExch, x)                                                                          \
    KILN_ATOMIC(min, T, Ordered, atomicMin, x)                                                                         \
    KILN_ATOMIC(max, T, Ordered, atomicMax, x)                                                                         \
    KILN_ATOMIC_CAS(T, Bits)

// The library reduces every other operation and type to these.
KILN_INTEGER_ATOMICS(i32, unsigned, int)
KILN_INTEGER_ATOMICS(u32, unsigned, unsigned)
KILN_INTEGER_ATOMICS(i64, unsigned long long, long long)
KILN_INTEGER_ATOMICS(u64, unsigned long long, unsigned long long)
#define kiln_atomic_load_u64(p, x) (*(volatile u64 *)(p))
KILN_ATOMIC(inc, u32, unsigned, atomicInc, x)
KILN_ATOMIC(dec, u32, unsigned, atomicDec, x)
KILN_ATOMIC(add, f32, float, atomicAdd, x)
KILN_ATOMIC(add, f64, double, atomicAdd, x)
