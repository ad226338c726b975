// threads.c: compiling the body of a threaded loop for the pool.
//
// The body and all that it calls become one unit. No global changes while it runs, so the unit is inferred for the
// types that the globals have now, which are checked before each run.
#include "jit/sharing.h"
#include "jit/state.h"
#include "jit/team.h"
#include "opt/builder.h"
#include "opt/passes.h"

#include <stdio.h>

enum { MAX_METHODS = 400 };

typedef struct {
    Compiled *compiled; // with no native code if the body runs in order
    Guesses guesses;
} Body;

static Obstacle add_method(Inference *in, HostUnit *unit, Compiled *compiled, Instance *instance, const Site *site)
{
    if (map_get(&unit->graph_of, instance))
        return (Obstacle){0};
    Spec *spec = infer_instance(in, instance);
    if (!spec || spec->obstacle)
        return (Obstacle){"uses `try`, a lock or I/O", site};
    if (unit->graphs.count == MAX_METHODS)
        return (Obstacle){"calls too many methods", site};
    Graph *graph = build_function(in, &compiled->arena, spec, NULL);
    graph_optimise(graph);
    compiled->valid_from = MAX_OF(compiled->valid_from, spec->valid_from);
    vec_push(&unit->graphs, graph);
    map_put(&unit->graph_of, instance, graph);
    return (Obstacle){0};
}

static Obstacle gather_unit(Inference *in, HostUnit *unit, Compiled *compiled, Instance *root)
{
    Obstacle obstacle = add_method(in, unit, compiled, root, NULL);
    vec_each(graph, &unit->graphs)
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (node->op == OP_INVOKE && !block->is_cold && !obstacle.reason)
                    obstacle = add_method(in, unit, compiled, node->instance, node->site);
    return obstacle.reason ? obstacle : find_sharing_obstacle(unit);
}

// The innermost place of the user's that leads to the obstacle, or else the start of the body.
static Span place_to_blame(Context *cx, const Site *site, const Code *body)
{
    for (; site; site = site->caller)
        if (span_is_user(&cx->sources, site->span))
            return site->span;
    for (int at = 0; body && at < body->instrs.count; at++)
        if (span_is_user(&cx->sources, body->instrs.items[at].span))
            return body->instrs.items[at].span;
    return (Span){0};
}

// Once for each body.
static void note_obstacle(Context *cx, Instance *instance, Obstacle obstacle)
{
    Span span = place_to_blame(cx, obstacle.site, instance->code);
    if (!span.line || map_get(&cx->jit->warned, instance->method))
        return;
    map_put(&cx->jit->warned, instance->method, instance);
    Text place = {0};
    span_print(&place, &cx->sources, span);
    fprintf(stderr, "%s: note: a @threads loop runs on one thread, because its body %s\n", text_string(&place),
            obstacle.reason);
    text_free(&place);
}

// The guesses at globals hold only for this body, so it gets an inference of its own. The shared one is held meanwhile
// only to keep the optimiser from being entered again.
static void compile_body(Context *cx, Body *body, Instance *instance)
{
    Compiled *compiled = body->compiled = compiled_new(cx);
    HostUnit unit = {.shares_objects = true};
    Inference in;
    inference_open(&in, cx);
    in.is_for_pool = true;
    inference_begin(cx);
    Obstacle obstacle = gather_unit(&in, &unit, compiled, instance);
    inference_end(cx);
    body->guesses.count = 0;
    vec_each(guess, &in.guesses)
        vec_push_in(&cx->arena, &body->guesses, guess);
    inference_close(&in);
    if (obstacle.reason) {
        note_obstacle(cx, instance, obstacle);
    } else {
        compiled->graph = unit.graphs.items[0];
        native_submit(cx, compiled, &unit);
        native_await(cx, compiled);
    }
    vec_free(&unit.graphs);
    map_free(&unit.graph_of);
}

static bool is_current(const Context *cx, const Body *body)
{
    return body->compiled && body->compiled->epoch == cx->epoch && guesses_hold(&body->guesses);
}

Value jit_run_threads(Context *cx, Value function, int count)
{
    Jit *jit = cx->jit;
    if (!may_optimise(cx) || !native_is_possible(cx))
        return value_nothing(cx);
    Instance *instance =
        dispatch(cx, (Type *[]){dispatch_type(cx, function), cx->types.Int64}, 2, SIDE_HOST, cx->task.world);
    if (!instance->method || instance->valid_to != LAST_WORLD)
        return value_nothing(cx);
    if (!map_get(&jit->threaded_bodies, instance))
        map_put(&jit->threaded_bodies, instance, ARENA_NEW(&cx->arena, Body));
    Body *body = map_get(&jit->threaded_bodies, instance);
    if (!is_current(cx, body))
        compile_body(cx, body, instance);
    if (!body->compiled->native || !compiled_holds(cx, body->compiled))
        return value_nothing(cx);
    jit->team = team_renew(cx, jit->team);
    return team_run(jit->team, body->compiled, &body->guesses, function, count);
}

void threads_close(Jit *jit)
{
    if (jit->team)
        team_free(jit->team);
    map_free(&jit->threaded_bodies);
}
