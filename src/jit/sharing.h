// sharing.h: whether the body of a threaded loop can run on several threads at once.
#pragma once

#include "emit/emit.h"

typedef struct {
    const char *reason; // NULL if there is none
    const Site *site;
} Obstacle;

// The unit holds every method that graphs[0] may call without going on to throw.
Obstacle find_sharing_obstacle(const HostUnit *unit);

// Whether the builtin uses no more of its context than the types and the allocator, when it succeeds.
bool builtin_is_isolated(const Builtin *builtin);
