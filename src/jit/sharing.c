// sharing.c: what a body must not do while other threads are running it too.
//
// It may not need the VM, except on its way to a throw. It may not store a reference in an object that other threads
// can reach, which could free what one of them is using, nor change the fields of such an object of the library's: a
// generator, Dict or stream is not safe to share. An object is private if the body allocated it, since there is then
// no way to hand it to another thread.
#include "jit/sharing.h"

#include "emit/ownership.h"

enum { MAX_DEPTH = 12, MAX_ARGS = 64 };

// A method, and a bit for each of its arguments that is private.
typedef struct {
    const Graph *graph;
    uint64_t private_args;
} Visit;

typedef struct {
    const HostUnit *unit;
    Context *cx;
    VEC(Visit) visits;
    Nodes open; // the phis that are taken to be private while their operands are looked at
} Search;

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names;
}

bool builtin_is_isolated(const Builtin *builtin)
{
    static const char *const names[] = {"memory_new", "string_new",   "memory_isset", "stride_of", "objectid",
                                        "atomic!",    "thread_count", "pool_thread",  "===",       NULL};
    return is_among(builtin->name, names);
}

static const Builtin *builtin_of(const Node *node)
{
    return node->op == OP_BUILTIN ? node_arg(node, 0)->type->name->builtin : NULL;
}

static bool is_private(Search *s, Visit visit, Node *node, int depth);

// The callee's graph is NULL for a call on the way to a throw.
static Visit visit_for(Search *s, Visit caller, const Node *call, int depth)
{
    Visit visit = {map_get(&s->unit->graph_of, call->instance), 0};
    vec_each(arg, &call->args)
        if (arg_at < MAX_ARGS && is_object(arg->type) && is_private(s, caller, arg, depth))
            visit.private_args |= (uint64_t)1 << arg_at;
    return visit;
}

static bool returns_private(Search *s, Visit visit, int depth)
{
    for (int i = 0; visit.graph && i < visit.graph->blocks.count; i++) {
        const Node *end = visit.graph->blocks.items[i]->end;
        if (end->op == OP_RETURN && !is_private(s, visit, node_arg(end, 0), depth))
            return false;
    }
    return visit.graph;
}

static bool joins_private(Search *s, Visit visit, Node *phi, int depth)
{
    vec_each(open, &s->open)
        if (open == phi)
            return true;
    bool all = true;
    vec_push(&s->open, phi);
    vec_each(arg, &phi->args)
        all = all && is_private(s, visit, arg, depth);
    s->open.count--;
    return all;
}

// A new array may be a reshape of a shared one, whose references it then holds in the same Memory.
static bool owns_elements(Search *s, Visit visit, const Node *object, int depth)
{
    if (!type_is_a(object->type, s->cx->types.Array))
        return true;
    vec_each(field, &object->args)
        if (type_is_a(field->type, s->cx->types.Memory) && field->type->has_values)
            return field->op == OP_CONSTANT || is_private(s, visit, field, depth);
    return true;
}

// False when in doubt.
static bool is_private(Search *s, Visit visit, Node *node, int depth)
{
    if (depth++ == MAX_DEPTH)
        return false;
    switch (node->op) {
    case OP_ALLOCATE: return owns_elements(s, visit, node, depth);
    case OP_UNDEFINED: return true;
    case OP_PARAMETER: return node->index < MAX_ARGS && visit.private_args >> node->index & 1;
    case OP_CAST: return is_private(s, visit, node_arg(node, 0), depth);
    case OP_PHI: return joins_private(s, visit, node, depth);
    case OP_INVOKE: return returns_private(s, visit_for(s, visit, node, depth), depth);
    default: return builtin_of(node) && builtin_of(node)->op == OP_MEMORY_NEW;
    }
}

static bool is_pure_c_function(const Context *cx, const Node *target)
{
    static const char *const names[] = {"memchr", "memcmp", "memcpy", "memmove", "memset", "strlen", NULL};
    return target->op == OP_CONSTANT && target->type == cx->types.Symbol && is_among(target->value.symbol->text, names);
}

static bool builtin_can_run(const Context *cx, const Node *node)
{
    const Builtin *builtin = builtin_of(node);
    if (strcmp(builtin->name, "foreign_call") == 0)
        return node->args.count > 2 && is_pure_c_function(cx, node_arg(node, 2));
    if (strcmp(builtin->name, "memory_copy!") == 0 && node->args.count > 1 && node_arg(node, 1)->type->is_concrete)
        return pointer_element(node_arg(node, 1)->type) && pointer_element(node_arg(node, 1)->type)->is_bits;
    return builtin_is_isolated(builtin);
}

static bool is_users(const Context *cx, const Type *type)
{
    return span_is_user(&cx->sources, type->name->span);
}

// Plain bits in an array or in the user's own struct may be stored: a race on those is the program's business.
static const char *shared_change(Search *s, Visit visit, const Node *node)
{
    if (node->op == OP_SET_GLOBAL)
        return "assigns to a global";
    if (node->op != OP_STORE && node->op != OP_WRITE_FIELD)
        return NULL;
    Node *object = node_arg(node, 0);
    if (access_is_boxed(node))
        return is_private(s, visit, object, 0) ? NULL : "stores a reference in a shared object";
    if (node->op == OP_STORE || is_users(s->cx, object->type) || is_private(s, visit, object, 0))
        return NULL;
    return "changes a shared object, such as a random generator or a Dict";
}

static const char *need_of_vm(const Context *cx, const Node *node)
{
    if (node->op == OP_CALL || node->op == OP_TUPLE || node->op == OP_IS_SET ||
        (node->op == OP_GET_GLOBAL && node->effects & FX_THROWS))
        return "uses a value whose type is not known beforehand";
    if (node->op == OP_BUILTIN && !builtin_can_run(cx, node))
        return "uses tasks, I/O, C or reflection";
    bool allocates = node->effects & FX_ALLOCATES || node->op == OP_PACK;
    if (allocates && is_object(node->type) && (node->type->may_cycle || node->type == cx->types.Resource))
        return "makes an object that could be part of a cycle";
    return NULL;
}

// A method is searched once for each pattern of private arguments.
static void add_visit(Search *s, Visit visit)
{
    vec_each(known, &s->visits)
        if (known.graph == visit.graph && known.private_args == visit.private_args)
            return;
    if (visit.graph)
        vec_push(&s->visits, visit);
}

static Obstacle search_graph(Search *s, Visit visit)
{
    vec_each(block, &visit.graph->blocks) {
        vec_each(node, &block->nodes) {
            const char *reason = shared_change(s, visit, node);
            reason = reason || block->is_cold ? reason : need_of_vm(s->cx, node);
            if (reason)
                return (Obstacle){reason, node->site};
            if (node->op == OP_INVOKE)
                add_visit(s, visit_for(s, visit, node, 0));
        }
    }
    return (Obstacle){0};
}

Obstacle find_sharing_obstacle(const HostUnit *unit)
{
    Search s = {.unit = unit, .cx = unit->graphs.items[0]->cx};
    Obstacle obstacle = {0};
    add_visit(&s, (Visit){unit->graphs.items[0], 0});
    for (int i = 0; i < s.visits.count && !obstacle.reason; i++)
        obstacle = search_graph(&s, s.visits.items[i]);
    vec_free(&s.visits);
    vec_free(&s.open);
    return obstacle;
}
