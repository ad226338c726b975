// advice.c: ways out for the names that newcomers reach for in a kernel. These only ever word a fault.
#include "jit/diagnostics/faults.h"

#include <ctype.h>

enum { LONGEST_NAME = 40 };

// `names` are separated by spaces.
static bool is_listed(const char *names, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at, name)); at += length)
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

// Where these fail deep inside the library, the detail there would only mislead.
static const struct {
    const char *names, *what, *advice;
    bool lacks_method; // the usual sign; otherwise a MethodError is the user's own, and stays as it is
} host_functions[] = {
    {"print println printstyled show display repr sprint format logger_for",
     "a kernel can't use the host's printing or logging", "print with @cuprintln, @cuprintf or @cushow", false},
    {"push! pushfirst! pop! popfirst! append! prepend! insert! deleteat! resize! empty!",
     "an array in a kernel can't grow or shrink, as `%s` asks: that would allocate memory",
     "make it large enough at the start, with `zeros(T, n)` or as a CuArray argument, and count the elements in use",
     true},
    {"Dict Set IdDict unique", "`%s` allocates memory on the heap, which a kernel does not have",
     "use a tuple or an array, indexed directly or searched", false},
    {"CuArray CuVector CuMatrix cu", "`%s` allocates device memory, which only the host can do",
     "make the array before the launch, and pass it as an argument", false},
    {"zeros ones fill", "this form of `%s` allocates memory in a way that only the host can",
     "make the array before the launch and pass it, or use Base's function for one that is the thread's own", false},
    {"synchronize device_synchronize", "`%s` makes the host wait for the device, and can't run in a kernel",
     "to wait for the block's other threads, call sync_threads()", false},
    {"default_options compile_options compile_and_launch",
     "a kernel can't launch another: Kiln does not support dynamic parallelism",
     "call the function directly, without @cuda, or launch it from the host", false},
    {"time time_ns sleep", "`%s` can run only on the host",
     "time the launch with CUDA.@elapsed; a kernel has clock(UInt64) and nanosleep(n)", false},
    {"ntuple", "the length given to `%s` is known only when the kernel runs",
     "make it a constant, or pass it as `Val(n)` to an argument `::Val{N}`", false},
};

bool describe_host_function(Fault *f)
{
    bool lacks_method = f->node->op == OP_CALL && f->node->flags & NODE_NEVER_RETURNS;
    const Symbol *called = lacks_method ? node_arg(f->node, 0)->type->name->function_name : NULL;
    const char *name = f->inside ? f->inside : called ? called->text : "";
    for (int i = 0; i < COUNT_OF(host_functions); i++) {
        if (!is_listed(host_functions[i].names, name) || (lacks_method && !host_functions[i].lacks_method))
            continue;
        const char *what = host_functions[i].what, *gap = strstr(what, "%s");
        text_clear(&f->what);
        text_clear(&f->advice);
        if (gap)
            text_format(&f->what, "%.*s%s", (int)(gap - what), what, name);
        return fault_is(f, gap ? gap + 2 : what, host_functions[i].advice);
    }
    return false;
}

// ---- Names that are not defined.

static const char *const foreign_spellings[][2] = {
    {"__syncthreads syncthreads", "`sync_threads()`"},
    {"__syncwarp syncwarp", "`sync_warp()`"},
    {"__threadfence", "`threadfence()`"},
    {"atomicAdd atomicSub atomicMin atomicMax atomicAnd atomicOr atomicXor", "`CUDA.@atomic a[i] += x`, or its like"},
    {"atomicCAS", "`CUDA.atomic_cas!(pointer(a, i), expected, x)`"},
    {"atomicExch", "`CUDA.atomic_xchg!(pointer(a, i), x)`"},
    {"__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync", "without the leading underscores"},
    {"__ballot_sync __any_sync __all_sync", "`vote_ballot_sync`, `vote_any_sync` or `vote_all_sync`"},
    {"printf", "`@cuprintf`"},
    {"sqrtf sinf cosf tanf expf logf floorf ceilf tanhf",
     "without the final f; the argument's type decides the precision"},
    {"pow powf", "`x^y`"},
    {"fabs fabsf", "`abs`"},
    {"fmin fminf fmax fmaxf", "`min` or `max`"},
    {"len", "`length`"},
    {"True False None", "`true`, `false` or `nothing`"},
};

// Edits of one character, letter case aside; swapping two neighbours is one.
static int edit_distance(const char *a, const char *b)
{
    int m = (int)strlen(a), n = (int)strlen(b), cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    if (m > LONGEST_NAME || n > LONGEST_NAME)
        return LONGEST_NAME;
    for (int i = 0; i <= m; i++) {
        for (int j = 0; j <= n; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            int change = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = MIN_OF(MIN_OF(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN_OF(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[m][n];
}

typedef struct {
    const char *wanted;
    const Binding *binding;
    int distance; // only what is nearer than this counts
} Nearest;

// Of another module, only exported names count, or the very name that is wanted. Ties go by the alphabet, so that the
// advice does not depend on the order of a hash table.
static void look_in(Nearest *nearest, Context *cx, Module *module, bool is_own)
{
    if (module->record)
        cx->hooks.load_all_bindings(cx, module);
    map_each(Binding, binding, &module->bindings) {
        const char *name = binding->name->text;
        bool is_visible = is_own || binding->is_exported || (module != cx->base && strcmp(name, nearest->wanted) == 0);
        int distance =
            is_visible && (binding->value.type || binding->alias) ? edit_distance(name, nearest->wanted) : LONGEST_NAME;
        bool wins_tie =
            distance == nearest->distance && nearest->binding && strcmp(name, nearest->binding->name->text) < 0;
        if (distance < nearest->distance || wins_tie)
            *nearest = (Nearest){nearest->wanted, binding, distance};
    }
}

void advise_on_name(Text *advice, Context *cx, Module *module, const char *name)
{
    for (int i = 0; i < COUNT_OF(foreign_spellings); i++) {
        if (is_listed(foreign_spellings[i][0], name)) {
            text_format(advice, "in Julia it is written %s", foreign_spellings[i][1]);
            return;
        }
    }
    Nearest nearest = {name, NULL, strlen(name) < 4 ? 1 : strlen(name) < 9 ? 2 : 3};
    look_in(&nearest, cx, module, true);
    vec_each(used, &module->usings)
        look_in(&nearest, cx, used, false);
    if (!nearest.binding)
        text_add(advice, "check its spelling; a variable from outside the function must be passed as an argument");
    else if (strcmp(nearest.binding->name->text, name) == 0)
        text_format(advice, "it is not exported: write `%s.%s`", nearest.binding->module->name->text, name);
    else
        text_format(advice, "did you mean `%s`?", nearest.binding->name->text);
}
