// pool.h: worker threads, and a parallel loop over them.
#pragma once

#include "support/memory.h"

typedef struct Pool Pool;

// Runs the items `first` to `last - 1`. `worker` is below the pool's size, and no two running calls share one.
typedef void (*PoolBody)(void *argument, int64_t first, int64_t last, int worker);

int pool_default_size(void); // $KILN_NUM_THREADS, or the cores that this process may use

// The caller counts as worker 0. The others are started by the first loop that needs them.
Pool *pool_new(int size);
int pool_size(Pool *pool); // starts them, since the system may refuse some
void pool_free(Pool *pool);

// Runs the items 0 to `count - 1` in pieces of `grain`, and waits for them all. The first piece that is unfinished
// always gets a worker. A loop that starts inside another runs on its caller alone.
void pool_for(Pool *pool, int64_t count, int64_t grain, PoolBody body, void *argument);
