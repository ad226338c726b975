// widening.c: finds where a Float64 that nobody asked for meets Float32 data.
//
// Such a value starts as a literal, or as a quotient or other function of integers, and
// is followed through the variables, arithmetic and calls of the user's inferred code.
// It stops being suspect when it meets a Float64 that was named as one or came from
// outside. A widened result that reaches memory as a Float64 was wanted too, which the
// optimised graphs show.
#include "jit/diagnostics/widening.h"

#include <float.h>
#include <math.h>

// A variable that may hold a deliberate Float64 has this origin.
static const Origin deliberate;

// One walk through a spec, for one set of its arguments' origins.
typedef struct {
    const Spec *spec;
    const Origin **args, *result;
    bool reports;
} Walk;

typedef struct {
    Context *cx;
    Arena arena;
    Table walks;
    Map origins; // by the operand or instruction that makes each
    Map stored;  // the spans of expressions whose Float64 results reach memory
} Search;

static const Origin *walk_spec(Search *s, const Spec *spec, const Origin **args, bool reports);

// Whether a type of that name is in it anywhere: as itself, a member of a union or a parameter.
static bool mentions(const Type *type, const char *name)
{
    for (int i = 0; type->kind == TYPE_UNION && i < type->member_count; i++)
        if (mentions(type->members[i], name))
            return true;
    for (int i = 0; type->kind == TYPE_DATA && i < type->param_count; i++)
        if (type->params[i].type->is_kind && mentions(type->params[i].as_type, name))
            return true;
    return type->kind == TYPE_DATA && strcmp(type->name->name->text, name) == 0;
}

static bool fact_mentions(const Fact *fact, const char *name)
{
    if (!fact || fact->kind == FACT_NEVER)
        return false;
    for (int i = 0; fact->kind == FACT_UNION && i < fact->count; i++)
        if (fact_mentions(fact->parts[i], name))
            return true;
    return mentions(fact_as_type(fact) ? fact_as_type(fact) : fact->type, name);
}

// ---- What reaches memory as a Float64.

static bool holds_double(const Type *type)
{
    for (int i = 0; type->is_bits && i < type->field_count; i++)
        if (holds_double(type->fields[i].type))
            return true;
    return type->scalar == SCALAR_FLOAT && type->size == sizeof(double);
}

static void push_results(Nodes *pending, const Graph *graph)
{
    vec_each(block, &graph->blocks)
        if (block->end->op == OP_RETURN)
            vec_push(pending, node_arg(block->end, 0));
}

// Works back from each store through the nodes that hold a Float64.
static void find_stored(Search *s, const Graphs *graphs)
{
    Nodes pending = {0};
    Map seen = {0};
    vec_each(graph, graphs)
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (node->op == OP_STORE || node->op == OP_ATOMIC)
                    vec_push(&pending, vec_last(&node->args));
    while (pending.count) {
        Node *node = vec_pop(&pending);
        if (!node->block || !holds_double(node->type) || map_get(&seen, node))
            continue;
        map_put(&seen, node, node);
        for (const Site *site = node->site; site && site->span.line; site = site->caller)
            map_put(&s->stored, span_key(site->span), node);
        vec_each(arg, &node->args)
            vec_push(&pending, arg);
        if (node->op == OP_INVOKE)
            push_results(&pending, node->callee);
    }
    vec_free(&pending);
    map_free(&seen);
}

// ---- Origins.

static const Origin *origin_for(Search *s, const void *maker, Origin origin)
{
    if (!map_get(&s->origins, maker))
        map_put(&s->origins, maker, arena_copy(&s->arena, &origin, sizeof origin));
    return map_get(&s->origins, maker);
}

// A deliberate Float64 outweighs an accidental one; otherwise the first stays.
static const Origin *joined(const Origin *a, const Origin *b)
{
    return !a || b == &deliberate ? b : a;
}

// A number must be meant if Float32 has no room for it, or its line spells the type out.
static const Origin *constant_origin(Search *s, const Operand *operand, Value value, Origin origin)
{
    if (value.type != s->cx->types.Float64)
        return NULL;
    memcpy(&origin.value, &value.bits, sizeof origin.value);
    double size = fabs(origin.value);
    bool fits = size == 0 || !isfinite(size) || (size >= FLT_MIN && size <= FLT_MAX);
    return fits && !line_names_float64(s->cx, origin.span) ? origin_for(s, operand, origin) : &deliberate;
}

static const Origin *operand_origin(Search *s, Code *code, const Origin **slots, const Instr *instr, int k)
{
    const Operand *operand = &instr_operands(code, instr)[k];
    if (operand->kind == OPERAND_SLOT)
        return slots[operand->index];
    if (operand->kind == OPERAND_CONSTANT)
        return constant_origin(s, operand, code->constants.items[operand->index],
                               (Origin){.kind = FROM_LITERAL, .span = instr->span});
    if (operand->kind != OPERAND_GLOBAL)
        return NULL;
    const Binding *binding = binding_resolve(s->cx, code_binding(s->cx, code, *operand));
    if (binding->value.type != s->cx->types.Float64 || !span_is_user(&s->cx->sources, binding->defined_at) ||
        line_names_float64(s->cx, binding->defined_at))
        return NULL;
    return constant_origin(s, operand, binding->value,
                           (Origin){.kind = FROM_CONSTANT, .span = instr->span, .constant = binding});
}

// ---- Calls.

// The name of the function of Base's that is called, or "".
static const char *base_function(const Search *s, const Call *call)
{
    const Type *type = call->args[0]->type;
    const Module *module = type->kind == TYPE_DATA && type->name->function_name ? type->name->module : NULL;
    while (module && module != s->cx->base && module != module->parent)
        module = module->parent;
    return module == s->cx->base ? type->name->function_name->text : "";
}

static bool is_exact_number(const Fact *fact)
{
    for (int i = 0; fact->kind == FACT_UNION && i < fact->count; i++)
        if (!is_exact_number(fact->parts[i]))
            return false;
    return fact->kind == FACT_UNION || fact->type->scalar == SCALAR_SIGNED || fact->type->scalar == SCALAR_UNSIGNED ||
           (fact->type->is_singleton && mentions(fact->type, "Irrational"));
}

static bool makes_float_of_integers(const Call *call, const char *function)
{
    for (int k = 1; k < call->count; k++)
        if (!is_exact_number(call->args[k]))
            return false;
    return call->count > 1 && *function && strcmp(function, "float") != 0;
}

static const char *narrow_argument(const Call *call)
{
    for (int k = 1; k < call->count; k++) {
        if (fact_as_type(call->args[k]))
            continue;
        if (fact_mentions(call->args[k], "Float32"))
            return "Float32";
        if (fact_mentions(call->args[k], "Float16"))
            return "Float16";
    }
    return NULL;
}

// A C compiler narrows a comparison again if the literal is exact.
static bool compares_widely(const Call *call, const char *function, const Origin *origin)
{
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    bool is_exact = origin->kind <= FROM_CONSTANT && (double)(float)origin->value == origin->value;
    for (int i = 0; !is_exact && call->count == 3 && i < COUNT_OF(comparisons); i++)
        if (strcmp(function, comparisons[i]) == 0)
            return true;
    return false;
}

static bool widens(const Call *call, const char *function, const Origin *origin, const char *narrow)
{
    if (strcmp(function, "broadcasted") == 0 || compares_widely(call, function, origin))
        return true;
    return fact_mentions(call->result, "Float64") && !fact_mentions(call->result, narrow);
}

static bool is_users(const Search *s, const Spec *spec)
{
    return spec && span_is_user(&s->cx->sources, spec->code->span);
}

// The origin of what the user's own methods give; NULL for the library's, which are searched for more of the user's.
static const Origin *walk_callees(Search *s, const Call *call, const Origin **args, bool reports)
{
    const Origin *result = NULL;
    if (!call)
        return NULL;
    if (call->kind == CALL_SPLIT)
        for (int i = 0; i < call->args[call->split]->count; i++)
            result = joined(result, walk_callees(s, call->cases[i], args, reports));
    else if (call->kind == CALL_SPREAD || call->kind == CALL_LISTED || call->kind == CALL_INVOKE)
        walk_callees(s, call->cases[0], NULL, reports);
    else if (is_users(s, call->spec))
        result = walk_spec(s, call->spec, call->spec->count == call->count ? args : NULL, reports) ?: &deliberate;
    else if (call->spec && reports)
        walk_spec(s, call->spec, NULL, true);
    return result;
}

static const Origin *walk_call(Search *s, const Instr *instr, const Call *call, const Origin **args, bool reports)
{
    const Origin *origin = walk_callees(s, call, args, reports);
    if (origin)
        return origin;
    const char *function = base_function(s, call), *narrow = narrow_argument(call);
    for (int k = 0; k < call->count; k++)
        if (fact_mentions(call->args[k], "Float64"))
            origin = joined(origin, args[k] ? args[k] : &deliberate);
    if (!origin && fact_mentions(call->result, "Float64") && makes_float_of_integers(call, function))
        return origin_for(s, instr,
                          (Origin){.kind = strcmp(function, "/") ? FROM_INTEGERS : FROM_DIVISION, .span = instr->span});
    if (reports && narrow && origin && origin != &deliberate && widens(call, function, origin, narrow) &&
        !map_get(&s->stored, span_key(instr->span)))
        report_widening(s->cx, origin, instr->span, narrow);
    return origin;
}

// ---- Methods.

static void walk_instr(Search *s, Walk *walk, const Origin **slots, int at, bool reports)
{
    const Spec *spec = walk->spec;
    const Instr *instr = &spec->code->instrs.items[at];
    const Origin *args[instr->count + 1], *origin = NULL;
    for (int k = 0; k < instr->count; k++)
        args[k] = operand_origin(s, spec->code, slots, instr, k);
    if (instr->op == OP_CALL && spec->calls[at] && spec->calls[at]->count == instr->count)
        origin = walk_call(s, instr, spec->calls[at], args, reports);
    else if (instr->op == OP_MOVE)
        origin = args[0];
    else if (instr->op == OP_RETURN)
        walk->result = joined(walk->result, args[0]);
    if (instr->dest != NO_SLOT && fact_mentions(spec->results[at], "Float64"))
        slots[instr->dest] = joined(slots[instr->dest], origin ? origin : &deliberate);
}

// A variable has one origin throughout. The first round finds it, so that the second sees what loops bring back.
static void walk_users_code(Search *s, Walk *walk)
{
    const Spec *spec = walk->spec;
    const Origin **slots = ARENA_ARRAY(&s->arena, const Origin *, spec->code->slot_names.count + 1);
    for (int k = 0; k < spec->code->arg_count - spec->code->is_vararg; k++)
        if (fact_mentions(spec->args[k], "Float64"))
            slots[k] = walk->args[k] ? walk->args[k] : &deliberate;
    for (int round = 0; round <= walk->reports; round++)
        for (int at = 0; at < spec->code->instrs.count; at++)
            if (spec->results[at])
                walk_instr(s, walk, slots, at, round > 0);
}

static bool is_same_walk(const void *item, const void *key)
{
    const Walk *a = item, *b = key;
    return a->spec == b->spec && a->reports == b->reports &&
           memcmp(a->args, b->args, (size_t)a->spec->count * sizeof *a->args) == 0;
}

static const Origin *walk_spec(Search *s, const Spec *spec, const Origin **args, bool reports)
{
    if (spec->obstacle || !spec->results)
        return NULL;
    size_t bytes = (size_t)spec->count * sizeof *args;
    Walk key = {spec, args ? arena_copy(&s->arena, args, bytes) : arena_alloc(&s->arena, bytes), NULL, reports};
    uint64_t hash = hash_mix(hash_bytes(key.args, bytes), (uintptr_t)spec + reports);
    Walk *walk = table_find(&s->walks, hash, is_same_walk, &key);
    if (walk)
        return walk->result;
    table_add(&s->walks, hash, walk = arena_copy(&s->arena, &key, sizeof key));
    if (is_users(s, spec))
        walk_users_code(s, walk);
    for (int at = 0; !is_users(s, spec) && at < spec->code->instrs.count; at++)
        if (spec->results[at] && spec->calls[at])
            walk_callees(s, spec->calls[at], NULL, reports);
    return walk->result;
}

// Most kernels convert nothing to Float64, and are spared the search.
static bool has_wide_arithmetic(const Graphs *graphs)
{
    vec_each(graph, graphs)
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (node->op == OP_CONVERT && holds_double(node->type))
                    return true;
    return false;
}

void warn_of_widening(Context *cx, const Spec *kernel, const Graphs *graphs)
{
    if (cx->options.ignores_widening || !has_wide_arithmetic(graphs))
        return;
    Search s = {.cx = cx};
    find_stored(&s, graphs);
    walk_spec(&s, kernel, NULL, true);
    table_free(&s.walks);
    map_free(&s.origins);
    map_free(&s.stored);
    arena_free(&s.arena);
}
