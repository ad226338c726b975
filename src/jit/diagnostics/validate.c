// validate.c: reports everything in a kernel that a device can't run.
//
// Each fault is shown at the innermost line of the user's own code, with the calls that
// lead there and a way out. A node that fails only because one of its operands did is not
// reported again. A call that fails hides what follows it from inference, or leaves it
// nonsense, so the kernel is then inferred afresh with that call's result unknown.
#include "jit/diagnostics/faults.h"

enum { MAX_REPORTS = 10 };

typedef struct {
    Span span;
    int argument; // of the kernel, from 1 for the function; 0 for a fault in its code
    int number;
    char *text;
} Report;

typedef struct {
    Context *cx;
    const Spec *kernel;
    VEC(Report) reports;
    Map excused;        // the spans of the calls that have failed
    bool needs_another; // round of inference
    // Of one round.
    Arena arena;
    Map call_sites;  // a graph to the first call of it
    bool *is_spoilt; // by node of the current graph
} Validation;

// The site, continued through the calls of a function that is not inlined.
static const Site *whole_site(Validation *v, const Site *site, const Site *call)
{
    if (!site || !call)
        return site ? site : call;
    Site *copy = arena_copy(&v->arena, site, sizeof *site);
    copy->caller = whole_site(v, site->caller, call);
    return copy;
}

// The innermost frame in the user's own code, if there is one.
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

static void add_frame(Text *out, const Context *cx, const char *how, const Site *site)
{
    text_format(out, "  %s %s at ", how, site->function[0] == '#' ? "an anonymous function" : site->function);
    span_print(out, &cx->sources, site->span);
    text_add_char(out, '\n');
}

static void add_fault(Text *out, const Fault *fault, const Site *site)
{
    const Context *cx = fault->cx;
    const Site *user = user_site(cx, site);
    text_add_char(out, '\n');
    span_print(out, &cx->sources, user->span);
    text_format(out, ": error: %s", text_string(&fault->what));
    if (fault->inside)
        text_format(out, " (inside `%s`)", fault->inside);
    text_add_char(out, '\n');
    span_quote(out, &cx->sources, user->span);
    for (const Site *s = user; s; s = s->caller)
        if (span_is_user(&cx->sources, s->span))
            add_frame(out, cx, s == user ? "in" : "called from", s);
    for (const Site *s = site; cx->options.verifies && s != user; s = s->caller)
        add_frame(out, cx, "through", s);
    text_format(out, "  note: %s\n", text_string(&fault->advice));
}

// A place gets one report; `global x += 1` gets that of its assignment.
static void keep_report(Validation *v, const Fault *fault, const Site *site, int argument)
{
    Report report = {user_site(v->cx, site)->span, argument, v->reports.count, NULL};
    vec_each(earlier, &v->reports)
        if (span_key(earlier.span) == span_key(report.span) && earlier.argument == argument)
            report.number = earlier_at;
    if (report.number == v->reports.count)
        vec_push(&v->reports, report);
    else if (fault->node->op != OP_SET_GLOBAL)
        return;
    Text text = {0};
    add_fault(&text, fault, site);
    free(v->reports.items[report.number].text);
    v->reports.items[report.number].text = text.data;
}

static bool is_excused(const Validation *v, const Site *site)
{
    return site && site->span.line && map_get(&v->excused, span_key(site->span));
}

static bool report_if_at_fault(Validation *v, const Graph *graph, const Node *node)
{
    const Site *call = map_get(&v->call_sites, graph), *site = whole_site(v, node->site, call);
    const Site *user = user_site(v->cx, site);
    if (node->op == OP_CALL && is_excused(v, user))
        return true;
    Fault fault = {v->cx, v->kernel, node, library_function(site, user), {0}, {0}};
    bool is_argument = !call && node->op == OP_PARAMETER, is_in_call = fault.inside || node->flags & NODE_NEVER_RETURNS;
    if (!(is_argument ? describe_argument(&fault) : describe_node(&fault)))
        return false;
    if (!is_argument && describe_host_function(&fault))
        fault.inside = NULL;
    keep_report(v, &fault, site, is_argument ? node->index + 1 : 0);
    if (is_in_call && span_is_user(&v->cx->sources, user->span) && !is_excused(v, user)) {
        map_put(&v->excused, span_key(user->span), v);
        v->needs_another = true;
    }
    text_free(&fault.what);
    text_free(&fault.advice);
    return true;
}

// A phi or a call of unknown type usually has a cause elsewhere, which says more.
static bool is_vague(const Node *node)
{
    return !node->type->is_concrete && (node->op == OP_PHI || node->op == OP_INVOKE);
}

static void check_node(Validation *v, const Graph *graph, const Node *node)
{
    bool is_spoilt = is_vague(node);
    vec_each(arg, &node->args)
        is_spoilt |= v->is_spoilt[arg->id];
    bool stands_alone = !is_spoilt || node->op == OP_SET_GLOBAL;
    v->is_spoilt[node->id] = (stands_alone && report_if_at_fault(v, graph, node)) || is_spoilt;
    if (node->op == OP_INVOKE && !map_get(&v->call_sites, node->callee))
        map_put(&v->call_sites, node->callee, (void *)whole_site(v, node->site, map_get(&v->call_sites, graph)));
}

static void check_graph(Validation *v, const Graph *graph)
{
    v->is_spoilt = arena_alloc(&v->arena, (size_t)graph->node_count);
    vec_each(block, &graph->blocks) {
        vec_each(phi, &block->phis)
            v->is_spoilt[phi->id] = is_vague(phi);
        vec_each(node, &block->nodes)
            if (!v->needs_another)
                check_node(v, graph, node);
    }
}

// The vague nodes are looked at only if nothing else is at fault.
static void check_graphs(Validation *v, const Graphs *graphs)
{
    v->needs_another = false;
    vec_each(graph, graphs)
        check_graph(v, graph);
    vec_each(graph, graphs)
        vec_each(block, &graph->blocks)
            for (int i = 0; i < block_length(block) - 1 && !v->reports.count; i++)
                if (is_vague(block_node(block, i)))
                    report_if_at_fault(v, graph, block_node(block, i));
    map_free(&v->call_sites);
}

// Infers the kernel afresh, passing over the calls that have been reported, and checks what that uncovers.
static void check_again(Validation *v, const Instance *launched)
{
    Inference in;
    Graphs graphs = {0};
    inference_open(&in, v->cx);
    in.excused = &v->excused;
    const Spec *first = v->kernel;
    Spec *spec = infer_launch(&in, launched->types, launched->count, launched->side)->spec;
    if (spec)
        kernel_build(&in, &v->arena, spec, &graphs);
    v->kernel = spec;
    check_graphs(v, &graphs);
    v->kernel = first;
    vec_free(&graphs);
    inference_close(&in);
}

static int by_place(const void *left, const void *right)
{
    const Report *a = left, *b = right;
    if (a->span.file != b->span.file)
        return a->span.file - b->span.file;
    return a->span.line != b->span.line ? a->span.line - b->span.line : a->number - b->number;
}

void validate_kernel(const Instance *launched, const Spec *kernel, const Graphs *graphs, Text *out)
{
    Validation v = {.cx = graphs->items[0]->cx, .kernel = kernel};
    check_graphs(&v, graphs);
    while (v.needs_another && v.reports.count <= MAX_REPORTS)
        check_again(&v, launched);
    if (v.reports.count)
        qsort(v.reports.items, (size_t)v.reports.count, sizeof(Report), by_place);
    vec_each(report, &v.reports) {
        if (report_at <= MAX_REPORTS)
            text_add(out, report_at < MAX_REPORTS ? report.text : "\nThere are more faults after these.\n");
        free(report.text);
    }
    vec_free(&v.reports);
    map_free(&v.excused);
    arena_free(&v.arena);
}

void report_obstacle(Context *cx, const Spec *kernel, Text *out)
{
    const Code *code = kernel->code;
    Site site = {code->span, code->name->text, NULL};
    Fault fault = {.cx = cx};
    text_format(&fault.what, "this can't be a kernel, because %s", kernel->obstacle);
    text_add(&fault.advice, "a kernel can have only fixed types and plain control flow");
    if (code->regions.count) {
        for (int at = code->regions.items[0].end - 1; at >= code->regions.items[0].begin; at--)
            site.span = code->instrs.items[at].span.line ? code->instrs.items[at].span : site.span;
        text_add(&fault.advice, ": test for the problem with `if`, or catch the KernelException on the host");
    }
    add_fault(out, &fault, &site);
    text_free(&fault.what);
    text_free(&fault.advice);
}
