// prelude_cpu.h: what a generated CPU kernel may use. prelude_cuda.h lists the spellings, which are the same.
//
// The text is prelude_common.h, device/prelude_launch.h, this file, and then the generated code. Only the entry point
// differs from a GPU's. Its parameters are packed in order, each at the next multiple of its own size.
//
// A kernel that is not convergent runs the blocks `first` to `last - 1`:
//
//     KILN_KERNEL void name(const KilnThread *start, const char *params, i64 first, i64 last)
//
// In lockstep it has its own loops over them. Otherwise it has only a loop over one row's threads, and hands that to
// the backend, since the loops round it would double the time that a small kernel takes to compile. A convergent kernel
// has barriers, warp operations, or a loop that waits on an atomic's result. It is one thread, and runs as a fiber:
//
//     KILN_KERNEL void name(KilnThread *kt, const char *params)
//
// The backend defines KILN_IS_CONVERGENT, KILN_SCRATCH_BYTES and KILN_HAS_VECTOR_MATH.

#define KILN_HELPER static inline __attribute__((always_inline))
#define KILN_KERNEL __attribute__((visibility("default")))

#define kiln_index(kt, k) ((kt)->index[k])
#define KILN_SHARED(kt, name, offset, bytes) char *name = (kt)->static_shared + (offset)
#define kiln_shared_dynamic(kt) ((kt)->dynamic_shared)

KILN_HELPER void kiln_begin_block(KilnThread *kt, i64 block)
{
    i64 row = block < kt->index[9] ? 0 : block / kt->index[9];
    kt->index[3] = (i32)(block - row * kt->index[9]);
    kt->index[5] = row < kt->index[10] ? 0 : (i32)(row / kt->index[10]);
    kt->index[4] = (i32)(row - (i64)kt->index[5] * kt->index[10]);
}

KILN_HELPER void kiln_begin_thread(KilnThread *kt, i32 x, i32 y, i32 z)
{
    kt->index[0] = x, kt->index[1] = y, kt->index[2] = z;
    kt->state[0] = kt->state[1] = kt->state[2] = 0;
    kt->has_ended = 0;
}

// Starts a run of up to `most` blocks that are neighbours along x.
KILN_HELPER int kiln_begin_blocks(KilnThread *kt, i64 block, i64 last, i64 most)
{
    kiln_begin_block(kt, block);
    i64 left = last - block < kt->index[9] - kt->index[3] ? last - block : kt->index[9] - kt->index[3];
    kt->fused_blocks = (int)(left < most ? left : most);
    return 1;
}

// The block's index is set for each row, since a row that throws moves it to the thread at fault.
#define KILN_EACH_BLOCK(kt, first, last, most)                                                                         \
    for (i64 block_ = (first); block_ < (last) && kiln_begin_blocks(kt, block_, last, most);                           \
         block_ += (most) > 1 ? (kt)->fused_blocks : 1)
#define KILN_EACH_ROW(kt, first, last, most)                                                                           \
    KILN_EACH_BLOCK(kt, first, last, most)                                                                             \
    for (i32 z_ = 0, x_block_ = (kt)->index[3]; z_ < (kt)->index[8]; z_++)                                             \
        for (i32 y_ = 0; y_ < (kt)->index[7] && (kiln_begin_thread(kt, 0, y_, z_), (kt)->index[3] = x_block_, 1); y_++)
#define KILN_EACH_THREAD(kt)                                                                                           \
    for (i32 x_ = 0; x_ < (kt)->index[6] && (kiln_begin_thread(kt, x_, (kt)->index[1], (kt)->index[2]), 1); x_++)

// Offers the rest of a row to the interior, which takes an interval of it, or none. The whole kernel runs the threads
// before that interval, or else a few more each time.
#define KILN_SPLIT_ROW(kt, length, interior, whole)                                                                    \
    for (i32 at_ = 0, leap_ = 2; at_ < (length) && !(kt)->has_ended; at_ = (kt)->taken[1]) {                           \
        (kt)->index[13] = at_, (kt)->offered_end = (length);                                                           \
        (kt)->taken[0] = (kt)->taken[1] = at_ + leap_ < (length) ? at_ + leap_ : (length);                             \
        interior;                                                                                                      \
        leap_ = (kt)->taken[0] < (kt)->taken[1] ? 2 : 4 * leap_;                                                       \
        (kt)->offered_end = (kt)->taken[0];                                                                            \
        if (at_ < (kt)->offered_end && !(kt)->has_ended)                                                               \
            whole;                                                                                                     \
    }
#define kiln_commit(kt) ((kt)->taken[0] = lo, (kt)->taken[1] = hi)

// Adds up the threads' parts of an atomic addition, and makes it if any thread had one. Adding -0.0 changes nothing.
#define KILN_NO_PART(T) ((T)-0.0)
#define KILN_ADD_PARTS(T, address, parts, first, end)                                                                  \
    do {                                                                                                               \
        T none_ = KILN_NO_PART(T), total_ = none_, lanes_[16];                                                         \
        i32 at_ = (first);                                                                                             \
        for (int k_ = 0; k_ < 16; k_++)                                                                                \
            lanes_[k_] = none_;                                                                                        \
        for (; at_ + 16 <= (end); at_ += 16)                                                                           \
            for (int k_ = 0; k_ < 16; k_++)                                                                            \
                lanes_[k_] += parts[at_ + k_];                                                                         \
        for (; at_ < (end); at_++)                                                                                     \
            total_ += parts[at_];                                                                                      \
        for (int k_ = 0; k_ < 16; k_++)                                                                                \
            total_ += lanes_[k_];                                                                                      \
        if (__builtin_memcmp(&total_, &none_, sizeof(T)))                                                              \
            kiln_atomic(add, T, address, total_);                                                                      \
    } while (0)

KILN_HELPER int kiln_any(const i32 *marks, int count)
{
    int any = 0;
    for (int k = 0; k < count; k++)
        any |= marks[k];
    return any;
}

#define kiln_give_turn(kt) ((kt)->relay ? (kt)->services->give_turn((kt)->relay) : (void)0)

// ---- Errors. The backend gets copies of single fields, so that the thread's record can stay in registers.

#define KILN_PAYLOAD(kt, name, words) u64 name[words]
#define kiln_claim_fault(kt) ((void)0)

KILN_HELPER void kiln_throw(KilnThread *kt, int site, const u64 *payload, int words)
{
    int place[6] = {kt->index[0], kt->index[1], kt->index[2], kt->index[3], kt->index[4], kt->index[5]};
    KilnLaunch launch = {.fault = kt->launch.fault, .fault_claim = kt->launch.fault_claim, .kernel = kt->launch.kernel};
    kt->services->fail(launch, place, site, payload, 8 * words);
    kt->has_ended = 1;
}

#define kiln_has_ended(kt) __builtin_expect((kt)->has_ended, 0)
#define kiln_stops(kt)                                                                                                 \
    (__builtin_expect(__atomic_load_n((kt)->interrupt, __ATOMIC_RELAXED) & 1, 0) && ((kt)->has_ended = 1))
#define kiln_stack_is_full(kt)                                                                                         \
    ((const char *)__builtin_frame_address(0) < (kt)->stack_limit &&                                                   \
     (kiln_throw(kt, KILN_SITE_STACK_OVERFLOW, 0, 0), 1))

// A thread that keeps looking at atomics may be waiting for another, which then needs a turn.
#define kiln_yield(kt) (KILN_IS_CONVERGENT && ++(kt)->spins % 16 == 0 ? (kt)->services->yield(kt) : (void)0)

// ---- Barriers and warps.

#define kiln_barrier_sync(kt, p) (kt)->services->barrier(kt, 0)
#define kiln_barrier_count(kt, p) (kt)->services->barrier(kt, !!(p))
#define kiln_barrier_and(kt, p) ((kt)->services->barrier(kt, !(p)) == 0)
#define kiln_barrier_or(kt, p) ((kt)->services->barrier(kt, !!(p)) != 0)
#define kiln_barrier_grid(kt, p) ((kt)->services->grid_barrier(kt), 0)

// A lane keeps its own value if `source` is outside its section of `width` lanes; xor may look at earlier sections.
KILN_HELPER i32 kiln_source_lane(i32 lane, i32 source, i32 width, int may_look_back)
{
    i32 first = lane & -width;
    return source < first + width && (may_look_back || source >= first) ? source & 31 : lane;
}

#define kiln_lane_index(lane, n, w) kiln_source_lane(lane, ((lane) & -(w)) | ((n) & ((w)-1)), w, 0)
#define kiln_lane_up(lane, n, w) kiln_source_lane(lane, (lane) - ((n)&31), w, 0)
#define kiln_lane_down(lane, n, w) kiln_source_lane(lane, (lane) + ((n)&31), w, 0)
#define kiln_lane_xor(lane, n, w) kiln_source_lane(lane, (lane) ^ ((n)&31), w, 1)

#define kiln_shuffle(kt, mask, x, source) (kt)->services->warp(kt, KILN_WARP_READ, mask, x, source)
#define kiln_warp_index(kt, mask, x, n, w) kiln_shuffle(kt, mask, x, kiln_lane_index((kt)->lane, n, w))
#define kiln_warp_up(kt, mask, x, n, w) kiln_shuffle(kt, mask, x, kiln_lane_up((kt)->lane, n, w))
#define kiln_warp_down(kt, mask, x, n, w) kiln_shuffle(kt, mask, x, kiln_lane_down((kt)->lane, n, w))
#define kiln_warp_xor(kt, mask, x, n, w) kiln_shuffle(kt, mask, x, kiln_lane_xor((kt)->lane, n, w))
#define kiln_warp_sync(kt, mask, x, n, w) (kt)->services->warp(kt, KILN_WARP_BALLOT, mask, 0, 0)
#define kiln_warp_ballot(kt, mask, x, n, w) (kt)->services->warp(kt, KILN_WARP_BALLOT, mask, x, 0)
#define kiln_warp_match(kt, mask, x, n, w) (kt)->services->warp(kt, KILN_WARP_MATCH, mask, x, 0)
#define kiln_warp_active(kt, mask, x, n, w) (kt)->services->active_lanes(kt, __COUNTER__)

// ---- The library's device calls.

#define kiln_print(kt, ...) (kt)->services->print((kt)->printer, __VA_ARGS__)
#define kiln_fence_block(kt) (__atomic_signal_fence(__ATOMIC_SEQ_CST), kiln_yield(kt))
#define kiln_fence_device(kt) (__atomic_thread_fence(__ATOMIC_SEQ_CST), kiln_yield(kt))
#define kiln_fence_system(kt) kiln_fence_device(kt)
#define kiln_sleep(kt, nanoseconds) kiln_fence_block(kt)
#define kiln_is_cooperative(kt) ((kt)->launch.grid_arrivals != 0)
#define kiln_has_fault(kt) (__atomic_load_n((kt)->launch.fault_claim, __ATOMIC_RELAXED) != 0)
#define kiln_seed(kt) ((kt)->launch.seed)
#define kiln_state(kt) ((kt)->state[0])
#define kiln_set_state(kt, x) ((void)((kt)->state[0] = (x)))

#ifdef __x86_64__
#define kiln_clock(kt) ((u64)__builtin_ia32_rdtsc())
#else
#define kiln_clock(kt)                                                                                                 \
    ({                                                                                                                 \
        u64 ticks_;                                                                                                    \
        __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks_));                                                         \
        ticks_;                                                                                                        \
    })
#endif

// ---- Atomics.

#define kiln_atomic(op, T, ...) kiln_atomic_##op##_##T(__VA_ARGS__)
#define KILN_ATOMIC(op, T, builtin)                                                                                    \
    KILN_HELPER T kiln_atomic_##op##_##T(void *p, T x)                                                                 \
    {                                                                                                                  \
        return builtin((T *)p, x, __ATOMIC_SEQ_CST);                                                                   \
    }
#define KILN_ATOMIC_LOOP(op, T, update)                                                                                \
    KILN_HELPER T kiln_atomic_##op##_##T(void *p, T x)                                                                 \
    {                                                                                                                  \
        T old, next;                                                                                                   \
        __atomic_load((T *)p, &old, __ATOMIC_RELAXED);                                                                 \
        do                                                                                                             \
            next = (update);                                                                                           \
        while (!__atomic_compare_exchange((T *)p, &old, &next, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));                \
        return old;                                                                                                    \
    }
#define KILN_INTEGER_ATOMICS(T)                                                                                        \
    KILN_ATOMIC(add, T, __atomic_fetch_add)                                                                            \
    KILN_ATOMIC(sub, T, __atomic_fetch_sub)                                                                            \
    KILN_ATOMIC(and, T, __atomic_fetch_and)                                                                            \
    KILN_ATOMIC(or, T, __atomic_fetch_or)                                                                              \
    KILN_ATOMIC(xor, T, __atomic_fetch_xor)                                                                            \
    KILN_ATOMIC(xchg, T, __atomic_exchange_n)                                                                          \
    KILN_ATOMIC_LOOP(min, T, x < old ? x : old)                                                                        \
    KILN_ATOMIC_LOOP(max, T, x > old ? x : old)                                                                        \
    KILN_ATOMIC_CAS(T)
#define KILN_ATOMIC_CAS(T)                                                                                             \
    KILN_HELPER T kiln_atomic_cas_##T(void *p, T expected, T x)                                                        \
    {                                                                                                                  \
        return __sync_val_compare_and_swap((T *)p, expected, x);                                                       \
    }

KILN_ATOMIC_CAS(u8)
KILN_ATOMIC_CAS(u16)
KILN_INTEGER_ATOMICS(i32)
KILN_INTEGER_ATOMICS(u32)
KILN_INTEGER_ATOMICS(i64)
KILN_INTEGER_ATOMICS(u64)
#define kiln_atomic_load_u64(p, x) __atomic_load_n((u64 *)(p), __ATOMIC_SEQ_CST)
KILN_ATOMIC_LOOP(inc, u32, old >= x ? 0 : old + 1)
KILN_ATOMIC_LOOP(dec, u32, old == 0 || old > x ? x : old - 1)
KILN_ATOMIC_LOOP(add, f32, old + x)
KILN_ATOMIC_LOOP(add, f64, old + x)

// ---- The functions that libmvec has vector forms of.

#if KILN_HAS_VECTOR_MATH && !defined(__clang__)
#define KILN_VECTOR __attribute__((simd("notinbranch"), const))
#define KILN_UNARY(name)                                                                                               \
    KILN_VECTOR double name(double);                                                                                   \
    KILN_VECTOR float name##f(float);
#define KILN_BINARY(name)                                                                                              \
    KILN_VECTOR double name(double, double);                                                                           \
    KILN_VECTOR float name##f(float, float);
// clang-format off
KILN_UNARY(sin) KILN_UNARY(cos) KILN_UNARY(tan) KILN_UNARY(asin) KILN_UNARY(acos) KILN_UNARY(atan)
KILN_UNARY(sinh) KILN_UNARY(cosh) KILN_UNARY(tanh) KILN_UNARY(asinh) KILN_UNARY(acosh) KILN_UNARY(atanh)
KILN_UNARY(exp) KILN_UNARY(exp2) KILN_UNARY(exp10) KILN_UNARY(expm1) KILN_UNARY(cbrt) KILN_UNARY(erf) KILN_UNARY(erfc)
KILN_UNARY(log) KILN_UNARY(log2) KILN_UNARY(log10) KILN_UNARY(log1p)
KILN_BINARY(pow) KILN_BINARY(atan2) KILN_BINARY(hypot)
    // clang-format on

    // GCC would merge the sine and cosine of one angle into a call that has no vector form.
    KILN_VECTOR double kiln_cos(double) __asm__("cos");
KILN_VECTOR float kiln_cosf(float) __asm__("cosf");
#define __builtin_cos kiln_cos
#define __builtin_cosf kiln_cosf
#endif
