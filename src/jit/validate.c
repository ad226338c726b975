// validate.c: reports everything in a kernel's graphs that a device can't run.
//
// Each fault is shown at the innermost line of the user's own code, with the calls
// that lead there and a way out. A node that fails only because one of its operands
// did is not reported again.
#include "jit/state.h"

enum { MAX_REPORTS = 10 };

typedef struct {
    Context *cx;
    Text *report;
    const Graph *graph;
    bool *is_spoilt; // by node
    VEC(Span) reported;
    Text what, advice;
} Check;

static const Site *user_site(const Context *cx, const Site *site)
{
    for (const Site *s = site; s; s = s->caller)
        if (span_is_user(&cx->sources, s->span))
            return s;
    return site;
}

// The library function that the user's line called, if the fault is inside one.
static const char *library_function(const Site *site, const Site *user)
{
    while (site != user && site->caller != user)
        site = site->caller;
    return site == user ? NULL : site->function;
}

static void print_chain(Check *c, const Site *site)
{
    for (; site; site = site->caller) {
        if (!span_is_user(&c->cx->sources, site->span))
            continue;
        text_format(c->report, "  in %s at ", site->function);
        span_print(c->report, &c->cx->sources, site->span);
        text_add_char(c->report, '\n');
    }
}

static void report(Check *c, const Node *node)
{
    const Site *site = user_site(c->cx, node->site);
    vec_each(span, &c->reported)
        if (memcmp(&span, &site->span, sizeof span) == 0)
            return;
    vec_push(&c->reported, site->span);
    if (c->reported.count > MAX_REPORTS) {
        text_add(c->report, c->reported.count == MAX_REPORTS + 1 ? "\nThere are more faults after these.\n" : "");
        return;
    }
    const char *inside = library_function(node->site, site);
    text_add_char(c->report, '\n');
    span_print(c->report, &c->cx->sources, site->span);
    text_format(c->report, ": error: %s", text_string(&c->what));
    if (inside)
        text_format(c->report, " (inside `%s`)", inside);
    text_add_char(c->report, '\n');
    span_quote(c->report, &c->cx->sources, site->span);
    print_chain(c, site);
    for (const Site *s = node->site; c->cx->options.verifies && s != site; s = s->caller) {
        text_format(c->report, "  through %s at ", s->function);
        span_print(c->report, &c->cx->sources, s->span);
        text_add_char(c->report, '\n');
    }
    text_format(c->report, "  note: %s\n", text_string(&c->advice));
}

static bool fault(Check *c, const char *what, const char *advice)
{
    text_add(&c->what, what);
    text_add(&c->advice, advice);
    return true;
}

static void print_call(Check *c, const Node *call)
{
    const Node *function = node_arg(call, 0);
    const Symbol *name = function->type->name->function_name;
    if (name)
        text_add(&c->what, name->text);
    else if (function->op == OP_CONSTANT)
        value_print(&c->what, c->cx, function->value);
    else
        type_print_briefly(&c->what, c->cx, function->type);
    text_add(&c->what, "(");
    for (int i = 1; i < call->args.count; i++) {
        const Node *arg = node_arg(call, i);
        text_add(&c->what, i > 1 ? ", ::" : "::");
        type_print_briefly(&c->what, c->cx, arg->op == OP_CONSTANT ? dispatch_type(c->cx, arg->value) : arg->type);
    }
    text_add(&c->what, ")");
}

static bool describe_global(Check *c, Binding *binding, bool is_write)
{
    const Binding *variable = binding_resolve(c->cx, binding);
    const char *name = binding->name->text;
    if (is_write) {
        text_format(&c->what, "a kernel assigns the global variable `%s`", name);
        return fault(c, "", "pass a CuArray as an argument, and store the value in that");
    }
    if (variable->module == c->cx->base && strcmp(name, "stdout") == 0)
        return fault(c, "a kernel can't write to the host's stdout", "print with @cuprintln, @cuprintf or @cushow");
    if (!variable->value.type) {
        text_format(&c->what, "UndefVarError: `%s` not defined in `%s`", name, binding->module->name->text);
        return fault(c, "", "check its spelling and letter case, and that it is defined before the launch");
    }
    text_format(&c->what, "a kernel reads the global variable `%s`, which is not const", name);
    text_add(&c->advice, "pass it as an argument, or declare it `const`");
    if (variable->defined_at.line) {
        text_add(&c->advice, " at ");
        span_print(&c->advice, &c->cx->sources, variable->defined_at);
    }
    return true;
}

static bool describe_call(Check *c, const Node *call)
{
    if (call->flags & NODE_NEVER_RETURNS) {
        text_add(&c->what, "MethodError: no method matching ");
        print_call(c, call);
        return fault(c, "", "define a method for these types, or convert the arguments");
    }
    text_add(&c->what, "the call ");
    print_call(c, call);
    text_format(&c->what, " can't be compiled, because %s",
                call->why ? call->why : "a type in it is not known before it runs");
    return fault(c, "",
                 call->why ? "a kernel can call only what has fixed types and plain control flow"
                           : "give each variable and struct field one concrete type");
}

static bool allocates(Check *c, Type *type)
{
    text_add(&c->what, "a kernel can't allocate memory for a ");
    type_print_briefly(&c->what, c->cx, type);
    return fault(c, "", "use a tuple, a StaticArrays vector, shared memory, or a CuArray passed as an argument");
}

static bool describe_builtin(Check *c, const Node *call)
{
    const Builtin *builtin = node_arg(call, 0)->type->name->builtin;
    if (builtin->effects & FX_ALLOCATES && !(call->flags & NODE_NEVER_RETURNS))
        return allocates(c, call->type);
    if (builtin->op == OP_GETFIELD && call->flags & NODE_NEVER_RETURNS &&
        node_arg(call, 2)->type == c->cx->types.Symbol && node_arg(call, 2)->op == OP_CONSTANT) {
        text_add(&c->what, "FieldError: type ");
        type_print_briefly(&c->what, c->cx, node_arg(call, 1)->type);
        text_format(&c->what, " has no field `%s`", node_arg(call, 2)->value.symbol->text);
        return fault(c, "", "check the field's name");
    }
    if (strcmp(builtin->name, "foreign_call") == 0)
        return fault(c, "a kernel can't call the host's C functions",
                     "to print, use @cuprintln; do other input and output on the host");
    print_call(c, call);
    return fault(
        c, call->flags & NODE_NEVER_RETURNS ? " always fails" : " can run only on the host",
        "work this out on the host, and pass the result as an argument; a type's parameters must be constants");
}

// The operands that must be known when the kernel is compiled, as a mask.
static unsigned constant_operands(Op op)
{
    switch (op) {
    case OP_KERNEL_INDEX:
    case OP_BARRIER:
    case OP_WARP:
    case OP_DEVICE_PRINT: return 1;
    case OP_SHARED_STATIC:
    case OP_DEVICE_CALL: return 3;
    case OP_DEVICE_ASM: return 7;
    default: return 0;
    }
}

static bool has_bad_constant(Check *c, const Node *node)
{
    for (int i = 0; i < node->args.count && i < 3; i++) {
        if (constant_operands(node->op) >> i & 1 && node_arg(node, i)->op != OP_CONSTANT) {
            if (node->op == OP_SHARED_STATIC)
                return fault(c, "the size of a static shared array must be a constant",
                             "use a `const`, a literal or a Val argument, or else CuDynamicSharedArray with `shmem=`");
            text_format(&c->what, "operand %d of Core.%s must be a constant", i + 1, op_table[node->op].name);
            return fault(c, "", "write it as a literal");
        }
    }
    if (node->op == OP_DEVICE_ASM && c->graph->side != SIDE_CUDA)
        return fault(c, "inline PTX runs only on a GPU", "run with the cuda backend");
    return false;
}

static bool is_host_object(const Node *node)
{
    return !node->type->is_bits && node->op != OP_ALLOCATE &&
           (node->op == OP_CONSTANT || !node->type->name->is_mutable);
}

static bool reads_host_object(Check *c, const Node *node)
{
    bool looks_inside = node->op == OP_EXTRACT || node->op == OP_READ_FIELD || node->op == OP_WRITE_FIELD ||
                        node->op == OP_DATA_POINTER || node->op == OP_STRING_LENGTH;
    if (!looks_inside || !is_host_object(node_arg(node, 0)))
        return false;
    text_add(&c->what, "a kernel can't use a ");
    type_print_briefly(&c->what, c->cx, node_arg(node, 0)->type);
    return fault(c, " that is in the host's memory",
                 "pass arrays as CuArray arguments, and other data as tuples or immutable structs");
}

static bool describe(Check *c, const Node *node)
{
    switch (node->op) {
    case OP_GET_GLOBAL:
    case OP_IS_SET:
    case OP_SET_GLOBAL: return describe_global(c, node->binding, node->op == OP_SET_GLOBAL);
    case OP_CALL: return describe_call(c, node);
    case OP_BUILTIN: return describe_builtin(c, node);
    case OP_ALLOCATE:
        if (node->type == c->cx->types.Box)
            return fault(c, "a variable that a closure captures is assigned more than once, so its type is not known",
                         "give the closure its own copy with `let`, or use a new name");
        return !(node->flags & NODE_IS_LOCAL) && allocates(c, node->type);
    case OP_PACK: return !node->type->is_bits && allocates(c, node->type);
    default: break;
    }
    if (reads_host_object(c, node) || has_bad_constant(c, node))
        return true;
    if (!node->type->is_concrete || (node->op == OP_LOAD && !node->type->is_bits))
        return fault(c, "the type of a value here is not known before the kernel runs",
                     "give each variable, struct field and array one concrete type");
    return false;
}

static bool describe_argument(Check *c, const Node *param)
{
    text_format(&c->what, param->index ? "argument %d holds a " : "the function captures a ", param->index);
    type_print_briefly(&c->what, c->cx, param->type);
    return fault(c,
                 param->type->is_concrete && param->type->name->is_mutable ? ", which is mutable, not plain bits"
                                                                           : ", which is not plain bits",
                 "pass arrays as CuArrays, and other data as numbers, tuples or immutable structs");
}

static void check_node(Check *c, const Node *node, bool is_root)
{
    vec_each(arg, &node->args)
        c->is_spoilt[node->id] |= c->is_spoilt[arg->id];
    text_clear(&c->what);
    text_clear(&c->advice);
    bool is_bad_argument = is_root && node->op == OP_PARAMETER && !node->type->is_bits;
    if (!c->is_spoilt[node->id] && (is_bad_argument ? describe_argument(c, node) : describe(c, node))) {
        c->is_spoilt[node->id] = true;
        report(c, node);
    }
}

static void check_graph(Check *c, const Graph *graph, bool is_root)
{
    c->graph = graph;
    c->is_spoilt = mem_alloc((size_t)graph->node_count);
    vec_each(block, &graph->blocks) {
        // A phi of unknown type usually has a cause further down the loop, which says more.
        vec_each(phi, &block->phis)
            c->is_spoilt[phi->id] = !phi->type->is_concrete;
        vec_each(node, &block->nodes)
            check_node(c, node, is_root);
    }
    memset(c->is_spoilt, 0, (size_t)graph->node_count);
    vec_each(block, &graph->blocks)
        vec_each(phi, &block->phis)
            if (!c->reported.count)
                check_node(c, phi, is_root);
    free(c->is_spoilt);
}

void validate_kernel(Context *cx, const Graphs *graphs, Text *report)
{
    Check c = {.cx = cx, .report = report};
    vec_each(graph, graphs)
        check_graph(&c, graph, graph_at == 0);
    vec_free(&c.reported);
    text_free(&c.what);
    text_free(&c.advice);
}
