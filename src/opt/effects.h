// effects.h: what a call in inferred device code may do to memory.
#pragma once

#include "opt/infer.h"

// As Core.ARRAY_ROLES, in lib/CUDA/kernel/postponed.jl, lists their functions. Only the library's methods have one.
typedef enum { NO_ROLE, MAKES_VIEW, MAKES_TREE, PEEKS, MAKES_SLICE, MAKES_RESULT, MAKES_FRESH, STORES } ArrayRole;

typedef struct {
    bool is_loud;     // it waits for other threads, or writes where `written` can't say
    bool is_fussy;    // it may throw or print, so it must run exactly as often as it is called
    bool user_writes; // some of that writing or waiting is in a method of the user's
    uint64_t written; // the arguments whose elements it stores to
} CallEffects;

// {0} but for `in` is ready to use.
typedef struct {
    Inference *in;
    Map known; // a Spec to its CallEffects
    Arena arena;
} EffectCache;

static inline void effect_cache_free(EffectCache *cache)
{
    map_free(&cache->known);
    arena_free(&cache->arena);
}

// `*function` receives the position of the function, which follows Core.defer or its like.
ArrayRole role_in_call(EffectCache *cache, const Call *call, int *function);
CallEffects effects_of_call(EffectCache *cache, const Call *call);
CallEffects effects_of_elements(EffectCache *cache, const Fact *tree, Side side); // of a dotted expression's functions

int only_assignment(const Spec *spec, int slot); // the instruction; NEVER_ASSIGNED, or OFTEN_ASSIGNED
enum { NEVER_ASSIGNED = -1, OFTEN_ASSIGNED = -2 };

// The variable whose array an operand is, or is a view of; NO_SLOT if that can change.
int array_behind(EffectCache *cache, const Spec *spec, Operand operand);

static inline bool is_users_spec(const Context *cx, const Spec *spec)
{
    return spec && span_is_user(&cx->sources, spec->code->span);
}
