// team.c: the runtime as the threads of a threaded loop see it.
//
// The context belongs to one thread at a time, so each call gets a bare one that can only allocate. A call that needs
// more is on its way to a throw. It waits until the others have ended or are waiting too, and then has the real
// context to itself until it ends.
#include "jit/team.h"

#include "device/cpu/pool.h"
#include "jit/sharing.h"
#include "object/error.h"
#include "object/heap.h"

#include <pthread.h>

enum { THREAD_STACK_BYTES = 6 << 20 }; // of what the pool gives

typedef struct {
    Context bare; // first, since native code hands it back in place of the Member
    Team *team;
    int number;
    bool is_alone;
    Value exception, trace;
} Member;

struct Team {
    Context *cx;
    Pool *pool;
    pthread_rwlock_t turn; // shared by the running calls, and held alone by one that has the context
    Member *members;
    const Compiled *compiled;
    const Guesses *guesses;
    Value body;
    const char *stack_limit; // of the task that started the loop
};

static Team *team_new(Context *cx)
{
    Team *team = mem_alloc(sizeof *team);
    *team = (Team){.cx = cx, .pool = pool_new(cx->options.threads)};
    team->members = mem_alloc((size_t)cx->options.threads * sizeof(Member));
    pthread_rwlock_init(&team->turn, NULL);
    for (int i = 0; i < cx->options.threads; i++) {
        Member *member = &team->members[i];
        member->bare.types = cx->types;
        member->bare.options = cx->options;
        member->team = team;
        member->number = i + 1;
    }
    return team;
}

void team_free(Team *team)
{
    pool_free(team->pool);
    pthread_rwlock_destroy(&team->turn);
    free(team->members);
    free(team);
}

// A host may set the number of threads between calls.
Team *team_renew(Context *cx, Team *team)
{
    if (team && (team->compiled || team->members->bare.options.threads == cx->options.threads))
        return team;
    if (team)
        team_free(team);
    return team_new(cx);
}

// ---- The functions that native code calls.

// Gives the real context, first waiting until no other call is running.
static Context *alone(Context *bare)
{
    Member *member = (Member *)bare;
    Team *team = member->team;
    if (!member->is_alone) {
        pthread_rwlock_unlock(&team->turn);
        pthread_rwlock_wrlock(&team->turn);
        member->is_alone = true;
        team->cx->task.stack_limit = bare->task.stack_limit;
    }
    return team->cx;
}

static bool is_alone(const Context *bare)
{
    return ((const Member *)bare)->is_alone;
}

static void destroy(Context *bare, Object *object);

// Other threads may be counting the same object.
static void release_shared(Context *bare, Value *place, void *state)
{
    (void)state;
    Value value = *place;
    place->type = NULL;
    if (value.type && value.type->storage == STORED_COUNTED &&
        __atomic_sub_fetch(&value.object->count, 1, __ATOMIC_ACQ_REL) == 0)
        destroy(bare, value.object);
}

// The fields go first, atomically, which leaves object_destroy only the memory to free.
static void destroy(Context *bare, Object *object)
{
    if (is_alone(bare)) {
        object_destroy(alone(bare), object);
        return;
    }
    object_visit(bare, object, release_shared, NULL);
    object_destroy(bare, object);
}

// An object that may be in a cycle is listed in the real context.
static Object *allocate(Context *bare, Type *type, size_t size)
{
    return object_new(type->may_cycle ? alone(bare) : bare, type, size);
}

// A builtin that fails in the bare context runs again in the real one, which can make its exception.
static Value evaluate(Context *bare, const Builtin *builtin, const Value *args, int count)
{
    bool is_tracked = builtin->op == OP_MEMORY_NEW && (!args[0].type->is_kind || args[0].as_type->may_cycle);
    if (strcmp(builtin->name, "pool_thread") == 0)
        return value_int(bare, ((Member *)bare)->number);
    if (!is_tracked && builtin_is_isolated(builtin)) {
        Value result = builtin_evaluate(bare, builtin, args, count);
        if (result.type)
            return result;
        release(bare, exception_take(bare));
    }
    return builtin_evaluate(alone(bare), builtin, args, count);
}

// A stop is for every call, so it is left to the end of the loop, which throws it in place of these.
static bool attend(Context *bare)
{
    if (!(((Member *)bare)->team->cx->attention & ATTENTION_STOPS))
        return true;
    throw_new(alone(bare), "InterruptException", NULL, 0);
    return false;
}

#define USUAL(bare) (((Member *)(bare))->team->compiled->runtime)

static Value call(Context *bare, const Value *args, int count, void **cache)
{
    return USUAL(bare).call(alone(bare), args, count, cache);
}

static Value invoke(Context *bare, Instance *instance, const Value *args, int count)
{
    return USUAL(bare).invoke(alone(bare), instance, args, count);
}

static Value follow_recipe(Context *bare, const Recipe *recipe, const Value *leaves)
{
    return recipe_follow(alone(bare), recipe, leaves);
}

static Value read_global(Context *bare, Binding *binding)
{
    return binding_read(alone(bare), binding);
}

static bool global_is_set(Context *bare, Binding *binding)
{
    return USUAL(bare).global_is_set(alone(bare), binding);
}

static void throw_unset(Context *bare)
{
    USUAL(bare).throw_unset(alone(bare));
}

static bool overflows(Context *bare)
{
    if ((const char *)__builtin_frame_address(0) >= bare->task.stack_limit)
        return !attend(bare);
    throw_new(alone(bare), "StackOverflowError", NULL, 0);
    return true;
}

static void trace(Context *bare, const Site *site)
{
    trace_add_site(alone(bare), site);
}

static Runtime runtime_for(Member *member)
{
    Runtime rt = member->team->compiled->runtime;
    rt.cx = &member->bare;
    rt.stack_limit = &member->bare.task.stack_limit;
    rt.destroy = destroy;
    rt.allocate = allocate;
    rt.call = call;
    rt.invoke = invoke;
    rt.evaluate = evaluate;
    rt.raise = follow_recipe;
    rt.read_global = read_global;
    rt.assign_global = NULL; // no such body gets here
    rt.global_is_set = global_is_set;
    rt.throw_unset = throw_unset;
    rt.stack_is_full = overflows;
    rt.attend = attend;
    rt.trace = trace;
    return rt;
}

// ---- Running.

static void run_member(void *argument, int64_t index, int64_t end, int thread)
{
    (void)end;
    Team *team = argument;
    Member *member = &team->members[index];
    Context *bare = &member->bare;
    bare->task.stack_limit = thread ? (const char *)__builtin_frame_address(0) - THREAD_STACK_BYTES : team->stack_limit;
    member->is_alone = false;
    mem_watch(&team->cx->attention, ATTENTION_MEMORY);
    Runtime rt = runtime_for(member);
    pthread_rwlock_rdlock(&team->turn);
    // A call that has had the context may have assigned to a global.
    Value args[] = {team->body, value_int(bare, member->number)};
    Value result = guesses_hold(team->guesses) ? team->compiled->native(&rt, args, 0) : call(bare, args, 2, NULL);
    if (!result.type) {
        member->trace = trace_save(alone(bare));
        member->exception = exception_take(alone(bare));
    }
    release_shared(bare, &result, NULL);
    pthread_rwlock_unlock(&team->turn);
}

// Moves a call's statistics, and its failure if it has one, to the real context.
static void settle_member(Context *cx, Member *member, Value failures)
{
    Context *bare = &member->bare;
    cx->live_objects += bare->live_objects;
    cx->allocated_bytes += bare->allocated_bytes;
    cx->allocation_count += bare->allocation_count;
    bare->live_objects = bare->allocated_bytes = bare->allocation_count = 0;
    if (!member->exception.type)
        return;
    Value failure[] = {value_int(cx, member->number), member->exception, member->trace};
    for (int i = 0; i < COUNT_OF(failure); i++) {
        vector_push(cx, failures, failure[i]);
        release(cx, failure[i]);
    }
    member->exception = NO_VALUE;
}

Value team_run(Team *team, const Compiled *compiled, const Guesses *guesses, Value body, int count)
{
    Context *cx = team->cx;
    if (team->compiled) // a call that has the context has started a loop of its own
        return value_nothing(cx);
    team->compiled = compiled;
    team->guesses = guesses;
    team->body = body;
    team->stack_limit = cx->task.stack_limit;
    pool_for(team->pool, count, 1, run_member, team);
    cx->task.stack_limit = team->stack_limit;
    team->compiled = NULL;
    Value failures = vector_new(cx, NULL, 0);
    for (int i = 0; i < count; i++)
        settle_member(cx, &team->members[i], failures);
    int stops = atomic_fetch_and(&cx->attention, ~ATTENTION_MEMORY) & ATTENTION_STOPS;
    if (!stops)
        return failures;
    release(cx, failures);
    mem_refill_reserve(); // the calls have ended early, even if there is room again
    return throw_if_stopped(cx) ? NO_VALUE : throw_new(cx, "OutOfMemoryError", NULL, 0);
}
