// prelude_cuda.h: what a generated GPU kernel may use. prelude_cpu.h gives the same names their meaning on the CPU.
//
// The text is prelude_common.h, device/prelude_launch.h, this file, and then the generated code. Functions need no
// __device__. Each takes `KilnThread *kt` first and passes it on. The entry point is:
//
//     KILN_KERNEL void name(KilnLaunch launch, f32 *p0, i64 p1) { KILN_THREAD(kt, launch); ... }
//
// Primitive                 Spelling
// kernel_index(k)           kiln_index(kt, k)
// shared_static             KILN_SHARED(kt, name, offset, bytes); declares `name`, which converts to char *.
//                           Offsets are multiples of 16, and add up to Kernel.static_shared_bytes
// shared_dynamic()          kiln_shared_dynamic(kt)
// barrier(:kind, p)         kiln_barrier_<kind>(kt, p)
// warp(:kind, m, x, l, w)   kiln_warp_<kind>(kt, m, x, l, w)
// device_call(:name, R, a)  kiln_<name>(kt, a); never dropped, merged or moved
// device_print(f, a...)     kiln_print(kt, f, a...)
// atomic!(:op, p, x[, y])   kiln_atomic(op, type, p, x[, y]); if the result is used, then kiln_yield(kt)
// throw                     kiln_claim_fault(kt); fill in the KILN_PAYLOAD; kiln_throw(kt, site, payload, words)
// a call that may throw     then: if (kiln_has_ended(kt)) return
// a recursive function      first: if (kiln_stack_is_full(kt)) return
//
// The backend defines KILN_LAUNCH_BOUNDS, KILN_SCRATCH_BYTES and perhaps KILN_IS_RECURSIVE.

typedef struct {
    KilnLaunch launch;
    u64 state[3]; // one word for random numbers and two for prelude_scratch.h, zero at first
    char *scratch;
    u32 stack_limit;
} KilnThread;

#define KILN_HELPER static __device__ __forceinline__
#define KILN_KERNEL extern "C" __global__ KILN_LAUNCH_BOUNDS
#define KILN_THREAD(kt, launch)                                                                                        \
    __align__(16) char kiln_scratch_bytes[KILN_SCRATCH_BYTES + 1];                                                     \
    KilnThread kiln_thread = {launch, {0}, kiln_scratch_bytes, (u32)(kiln_stack_pointer() - launch.stack_bytes)},      \
               *kt = &kiln_thread

#define kiln_index(kt, k) kiln_index_##k
#define kiln_index_0 threadIdx.x
#define kiln_index_1 threadIdx.y
#define kiln_index_2 threadIdx.z
#define kiln_index_3 blockIdx.x
#define kiln_index_4 blockIdx.y
#define kiln_index_5 blockIdx.z
#define kiln_index_6 blockDim.x
#define kiln_index_7 blockDim.y
#define kiln_index_8 blockDim.z
#define kiln_index_9 gridDim.x
#define kiln_index_10 gridDim.y
#define kiln_index_11 gridDim.z
#define kiln_index_12 kiln_dynamic_size()

KILN_HELPER i32 kiln_dynamic_size()
{
    i32 bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
    return bytes;
}

extern __shared__ __align__(32) char kiln_dynamic_bytes[];
#define KILN_SHARED(kt, name, offset, bytes) __shared__ __align__(32) char name[(bytes) ? (bytes) : 1]
#define kiln_shared_dynamic(kt) ((char *)kiln_dynamic_bytes)

// ---- Errors. A thread ends with `exit`, since `trap` would lose the context.

#define kiln_exit() asm volatile("exit;" ::: "memory")

// Only the first thread to throw gets further. Its values go straight to the fault: ptxas would move copies between
// registers out of the rare branch, and into the usual path.
#define KILN_PAYLOAD(kt, name, words) u64 *name = (kt)->launch.fault->payload
KILN_HELPER void kiln_claim_fault(KilnThread *kt)
{
    if (atomicCAS(kt->launch.fault_claim, 0u, 1u) != 0)
        kiln_exit();
}

KILN_HELPER void kiln_throw(KilnThread *kt, int site, const u64 *, int)
{
    KilnFault *fault = kt->launch.fault;
    fault->kernel = kt->launch.kernel;
    fault->site = site;
    fault->place[0] = threadIdx.x, fault->place[1] = threadIdx.y, fault->place[2] = threadIdx.z;
    fault->place[3] = blockIdx.x, fault->place[4] = blockIdx.y, fault->place[5] = blockIdx.z;
    __threadfence_system();
    fault->is_set = 1;
    kiln_exit();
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
    ((i32)(kiln_stack_pointer() - (kt)->stack_limit) < 0 &&                                                            \
     (kiln_claim_fault(kt), kiln_throw(kt, KILN_SITE_STACK_OVERFLOW, 0, 0), 1))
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
#define kiln_state(kt) ((kt)->state[0])
#define kiln_set_state(kt, x) ((void)((kt)->state[0] = (x)))

// ---- Atomics. The library reduces every other operation and type to these. As macros, they cost nothing unless used.

// The types that CUDA's functions take where the sign does not matter.
typedef u32 bits_i32, bits_u32;
typedef u64 bits_i64, bits_u64;
typedef f32 bits_f32;
typedef f64 bits_f64;

#define kiln_atomic(op, T, p, ...) kiln_atomic_##op(T, bits_##T, p, __VA_ARGS__)
#define kiln_atomic_add(T, Bits, p, x) atomicAdd((Bits *)(p), (Bits)(x))
#define kiln_atomic_sub(T, Bits, p, x) atomicAdd((Bits *)(p), 0 - (Bits)(x))
#define kiln_atomic_and(T, Bits, p, x) atomicAnd((Bits *)(p), (Bits)(x))
#define kiln_atomic_or(T, Bits, p, x) atomicOr((Bits *)(p), (Bits)(x))
#define kiln_atomic_xor(T, Bits, p, x) atomicXor((Bits *)(p), (Bits)(x))
#define kiln_atomic_xchg(T, Bits, p, x) atomicExch((Bits *)(p), (Bits)(x))
#define kiln_atomic_inc(T, Bits, p, x) atomicInc((Bits *)(p), (Bits)(x))
#define kiln_atomic_dec(T, Bits, p, x) atomicDec((Bits *)(p), (Bits)(x))
#define kiln_atomic_min(T, Bits, p, x) atomicMin((T *)(p), (T)(x))
#define kiln_atomic_max(T, Bits, p, x) atomicMax((T *)(p), (T)(x))
#define kiln_atomic_cas(T, Bits, p, expected, x) atomicCAS((Bits *)(p), (Bits)(expected), (Bits)(x))
#define kiln_atomic_load(T, Bits, p, x) (*(volatile T *)(p))
