// team.h: running native code on several threads at once.
#pragma once

#include "jit/jit.h"

typedef struct Team Team;

Team *team_renew(Context *cx, Team *team); // one of Threads.nthreads() threads, in place of `team`, which may be NULL
void team_free(Team *team);

// Calls the code of `body` on each of 1:count. The result is jit_run_threads's.
Value team_run(Team *team, const Compiled *compiled, const Guesses *guesses, Value body, int count);
