// pool.c: worker threads, and a parallel loop over them.
//
// A loop is open from its announcement until its caller runs out of pieces. Workers
// join only while it is open, so one that wakes late delays nobody. An idle worker
// spins briefly before it sleeps, since launches tend to come in runs.
#include "device/cpu/pool.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_WORKERS = 1024, SPINS = 2000, WORKER_STACK_BYTES = 8 << 20 };

typedef struct {
    Pool *pool;
    int number;
    pthread_t thread;
    _Atomic int64_t next; // the pieces that are left of its share
    int64_t end;
    char apart[128]; // from the next worker's, in the cache
} Worker;

struct Pool {
    int size;
    pid_t process; // where the workers run; they do not survive a fork
    Worker *workers;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint round; // odd while a loop is open
    atomic_int joined, sleeping;
    atomic_bool is_busy, is_closing;

    PoolBody body;
    void *argument;
    int64_t count, grain;
};

// A container's share of processor time, in whole cores, or MAX_WORKERS if there is no quota.
static int core_quota(void)
{
    long quota, period;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return MAX_WORKERS;
    bool is_limited = fscanf(file, "%ld %ld", &quota, &period) == 2 && quota > 0 && period > 0;
    fclose(file);
    return is_limited ? (int)MIN_OF((quota + period - 1) / period, MAX_WORKERS) : MAX_WORKERS;
}

static int cores_of(pid_t process)
{
    cpu_set_t cores;
    return sched_getaffinity(process, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static int ranks_on_machine(void)
{
    const char *count = getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
    if (!count)
        count = getenv("MPI_LOCALNRANKS"); // MPICH's
    long ranks = count ? strtol(count, NULL, 10) : 1;
    return ranks >= 1 && ranks <= INT_MAX ? (int)ranks : 1;
}

int pool_default_size(void)
{
    const char *setting = getenv("KILN_NUM_THREADS");
    if (setting && *setting) {
        char *end;
        long size = strtol(setting, &end, 10);
        if (!*end && size >= 1 && size <= MAX_WORKERS)
            return (int)size;
        fprintf(stderr, "kiln: ignoring KILN_NUM_THREADS=%s, which is not a number from 1 to %d\n", setting,
                MAX_WORKERS);
    }
    // The ranks of an MPI job divide their launcher's cores, and may each have been bound to fewer.
    int usable = cores_of(0), quota = core_quota(), ranks = ranks_on_machine();
    int shared = ranks > 1 ? cores_of(getppid()) : usable;
    return MIN_OF(usable, MAX_OF(MIN_OF(shared, quota) / ranks, 1));
}

static void relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("yield");
#endif
}

// A worker has the same share of each such loop, whose data may still be in its cache. Then it helps the others.
static void run_pieces(Pool *pool, int worker)
{
    for (int i = 0; i < pool->size; i++) {
        Worker *owner = &pool->workers[(worker + i) % pool->size];
        for (int64_t piece; owner->next < owner->end && (piece = owner->next++) < owner->end;)
            pool->body(pool->argument, piece * pool->grain, MIN_OF((piece + 1) * pool->grain, pool->count), worker);
    }
}

static void share_out(Pool *pool)
{
    int64_t pieces = (pool->count - 1) / pool->grain + 1, next = 0;
    for (int i = 0; i < pool->size; i++) {
        atomic_store_explicit(&pool->workers[i].next, next, memory_order_relaxed);
        next += pieces / pool->size + (i < pieces % pool->size);
        pool->workers[i].end = next;
    }
}

static unsigned await_change(Pool *pool, unsigned seen)
{
    for (int spin = 0; spin < SPINS && pool->round == seen; spin++)
        relax();
    if (pool->round == seen) {
        pthread_mutex_lock(&pool->lock);
        pool->sleeping++;
        while (pool->round == seen && !pool->is_closing)
            pthread_cond_wait(&pool->wake, &pool->lock);
        pool->sleeping--;
        pthread_mutex_unlock(&pool->lock);
    }
    return pool->round;
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    for (unsigned round = 0; !pool->is_closing;) {
        round = await_change(pool, round);
        if (round % 2 == 0)
            continue;
        pool->joined++;
        if (pool->round == round)
            run_pieces(pool, worker->number);
        pool->joined--;
    }
    return NULL;
}

static void wake_workers(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

// Workers block every signal but their own faults, which leaves the rest to the program's own threads.
static void start_workers(Pool *pool)
{
    pool->process = getpid();
    pool->joined = pool->sleeping = 0;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (int i = 1; i < pool->size; i++) {
        pool->workers[i] = (Worker){.pool = pool, .number = i};
        if (pthread_create(&pool->workers[i].thread, &attributes, work, &pool->workers[i]) != 0)
            pool->size = i;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

Pool *pool_new(int size)
{
    Pool *pool = mem_alloc(sizeof *pool);
    pool->size = MAX_OF(size, 1);
    pool->workers = mem_alloc((size_t)pool->size * sizeof(Worker));
    return pool;
}

int pool_size(Pool *pool)
{
    if (pool->process != getpid())
        start_workers(pool);
    return pool->size;
}

void pool_free(Pool *pool)
{
    if (pool && pool->process == getpid()) {
        pool->is_closing = true;
        wake_workers(pool);
        for (int i = 1; i < pool->size; i++)
            pthread_join(pool->workers[i].thread, NULL);
    }
    if (pool)
        free(pool->workers);
    free(pool);
}

void pool_for(Pool *pool, int64_t count, int64_t grain, PoolBody body, void *argument)
{
    grain = MAX_OF(grain, 1);
    if (count <= grain || pool_size(pool) == 1 || atomic_exchange(&pool->is_busy, true)) {
        for (int64_t first = 0; first < count; first += grain)
            body(argument, first, MIN_OF(first + grain, count), 0);
        return;
    }
    pool->body = body;
    pool->argument = argument;
    pool->count = count;
    pool->grain = grain;
    share_out(pool);
    pool->round++;
    if (pool->sleeping)
        wake_workers(pool);
    run_pieces(pool, 0);
    pool->round++;
    for (int spin = 0; pool->joined; spin = MIN_OF(spin + 1, SPINS))
        spin < SPINS ? relax() : (void)sched_yield();
    pool->is_busy = false;
}
