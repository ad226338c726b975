// cc.h: from C text to a loaded shared object, through the system's compiler and the cache.
#pragma once

#include "device/cache.h"

// {0} is ready to use. The compiler is $KILN_CC, or `cc`. One thread uses a Compiler and its jobs.
typedef struct {
    Cache cache;
    char *path;        // of the compiler, once found
    CacheKey identity; // of the compiler and this processor
} Compiler;

typedef struct CompileJob CompileJob;

bool cc_is_available(Compiler *cc);

// Starts compiling in the background, unless the cache has the result. `flags` ends in NULL and outlives the job; those
// that make a shared object linked with libm are added. A failure shows in cc_finish.
CompileJob *cc_start(Compiler *cc, const char *source, const char *const *flags);
bool cc_is_done(CompileJob *job); // never waits

// Each of these two frees the job. cc_finish waits, and gives a dlopen handle, or NULL with the reason added to
// `error`.
void *cc_finish(CompileJob *job, Text *error);
void cc_cancel(CompileJob *job);

void cc_close(Compiler *cc);
