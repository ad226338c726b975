// launches.c: streams and launches.
//
// A host's loop repeats a few launches. What lib/Kiln works out for one (the stream, the kernel, its variant, the
// arguments as the device sees them) can only be changed by Julia code, so it is remembered until any other runs.
#include "api/api.h"
#include "builtins/arguments.h"
#include "builtins/launch.h"
#include "load/load.h"

enum { MAX_CALL = 251 }; // the kernel and its arguments

typedef struct Remembered {
    kiln_grid grid;
    BoundLaunch bound;
    int count;
    Value values[]; // `count` as given, which are borrowed; then as many converted
} Remembered;

typedef struct {
    kiln_context *k;
    const kiln_grid *grid;
    Value *call; // the place before it is free
    int count;
    bool is_outermost; // no Julia code is running, which would carry on afterwards
} Launch;

static void forget(Context *cx, Remembered **place)
{
    Remembered *known = *place;
    *place = NULL;
    for (int i = 0; known && i < known->count; i++)
        release(cx, known->values[known->count + i]);
    free(known);
}

void api_forget_launches(kiln_context *k)
{
    for (int i = 0; i < REMEMBERED_LAUNCHES; i++)
        forget(k->engine.cx, &k->remembered[i]);
    k->next_remembered = 0;
}

void api_forget_launches_with(kiln_context *k, Value value)
{
    for (int i = 0; i < REMEMBERED_LAUNCHES; i++)
        for (int j = 0; k->remembered[i] && j < k->remembered[i]->count; j++)
            if (k->remembered[i]->values[j].bits == value.bits)
                forget(k->engine.cx, &k->remembered[i]);
}

static bool is_float(const Context *cx, Value value)
{
    return value.type == cx->types.Float32 || value.type == cx->types.Float64;
}

// If it is the same launch but for its floating-point arguments, this brings those up to date.
static bool reuse(const Context *cx, Remembered *known, const Launch *launch)
{
    if (known->count != launch->count || memcmp(&known->grid, launch->grid, sizeof known->grid) != 0)
        return false;
    for (int i = 0; i < known->count; i++) {
        Value given = launch->call[i], *converted = &known->values[known->count + i];
        if (given.type != known->values[i].type)
            return false;
        if (is_float(cx, given) && converted->type == given.type && converted->bits == known->values[i].bits)
            known->values[i] = *converted = given;
        else if (given.bits != known->values[i].bits)
            return false;
    }
    return true;
}

static Value run_known(Context *cx, const Remembered *known)
{
    Value is_launched = launch_run(cx, &known->bound, known->values + known->count);
    if (!is_launched.type || is_launched.bits)
        return is_launched;
    return call_in(cx, package_find(cx, symbol_of(cx, "Kiln")), "throw_refusal", NULL, 0);
}

// `plan` is the tuple of kernel_launch's arguments. NULL if binding them threw.
static Remembered *remember(Context *cx, const Launch *launch, Value plan)
{
    int count = launch->count;
    Value args[MAX_CALL + 2];
    for (int i = 0; i < count + 2; i++)
        args[i] = struct_field(cx, plan, i);
    Remembered *known = mem_alloc(sizeof *known + 2 * sizeof(Value) * (size_t)count);
    *known = (Remembered){.grid = *launch->grid, .count = count};
    memcpy(known->values, launch->call, sizeof(Value) * (size_t)count);
    memcpy(known->values + count, args + 2, sizeof(Value) * (size_t)count);
    if (!launch_bind(cx, args, count + 2, &known->bound))
        forget(cx, &known);
    release(cx, args[1]);
    return known;
}

static Value run_new(Context *cx, const Launch *launch)
{
    kiln_context *k = launch->k;
    launch->call[-1] = value_pointer(cx, (void *)launch->grid);
    Module *package = package_find(cx, symbol_of(cx, "Kiln"));
    Value plan =
        call_in(cx, package, launch->is_outermost ? "plan_or_launch" : "launch", launch->call - 1, launch->count + 1);
    if (!plan.type || plan.type == cx->types.Nothing) { // that may have run the program's own conversions
        api_forget_launches(k);
        return plan;
    }
    Remembered *known = remember(cx, launch, plan);
    release(cx, plan);
    if (!known)
        return NO_VALUE;
    Remembered **oldest = &k->remembered[k->next_remembered++ % REMEMBERED_LAUNCHES];
    forget(cx, oldest);
    *oldest = known;
    return run_known(cx, known);
}

static Value run_launch(Context *cx, const void *argument)
{
    const Launch *launch = argument;
    kiln_context *k = launch->k;
    for (int i = 0; i < REMEMBERED_LAUNCHES; i++)
        if (k->remembered[i] && reuse(cx, k->remembered[i], launch))
            return run_known(cx, k->remembered[i]);
    return run_new(cx, launch);
}

bool kiln_launch(kiln_context *k, kiln_value *kernel, const kiln_grid *grid, kiln_value *const *args, int count)
{
    if (!k || !(grid || api_fail(k, "the grid is NULL")) || !api_owns(k, kernel) || !api_owns_all(k, args, count))
        return false;
    if (count >= MAX_CALL)
        return api_fail(k, "a kernel takes up to %d arguments, not %d", MAX_CALL - 1, count);
    Value values[1 + MAX_CALL];
    values[1] = kernel->value;
    for (int i = 0; i < count; i++)
        values[i + 2] = args[i]->value;
    Launch launch = {k, grid, values + 1, count + 1, !k->engine.is_running};
    bool ok = api_enter(k, run_launch, &launch).type; // the result holds no reference
    if (!ok)
        api_forget_launches(k);
    return ok;
}

bool kiln_set_stream(kiln_context *k, int device, void *stream)
{
    if (!k)
        return false;
    Context *cx = k->engine.cx;
    Value args[] = {value_int(cx, device), value_pointer(cx, stream)};
    return api_call_package(k, "set_stream", args, COUNT_OF(args)).type;
}

bool kiln_synchronize(kiln_context *k)
{
    return k && api_call_package(k, "synchronize", NULL, 0).type;
}
