// import.c: from Expr to Nodes.
//
// Macros can build any Expr, so this is where a form's number of arguments is checked.
// Line numbers turn into the spans of the nodes after them.
#include "lower/tree.h"

#include "object/expr.h"

typedef struct {
    const char *head;
    NodeKind kind;
    int min_count, max_count;
} Form;

static const Form forms[] = {
    {"block", N_BLOCK, 0, -1},
#define AS_FORM(kind, head, min, max, rule) {head, S_##kind, min, max},
    SURFACE_FORMS(AS_FORM)
#undef AS_FORM
        {"break", N_BREAK, 0, 0},
    {"continue", N_CONTINUE, 0, 0},
    {"inbounds", N_INBOUNDS, 1, 1},
    {"boundscheck", N_BOUNDSCHECK, 0, 0},
    {"symboliclabel", N_LABEL, 1, 1},
    {"symbolicgoto", N_GOTO, 1, 1},
    {"isdefined", N_IS_DEFINED, 1, 1},
    {"islocal", N_IS_LOCAL, 1, 1},
    {"locals", N_ALL_LOCALS, 0, 0},
    {"softscope", N_SOFT_SCOPE, 1, 1},
    {"latestworld", N_LATEST_WORLD, 0, 0},
    {"latestworld-if-toplevel", N_LATEST_WORLD, 0, 0},
};

static bool is_one_of(const char *head, const char *const *heads)
{
    for (; *heads; heads++)
        if (strcmp(head, *heads) == 0)
            return true;
    return false;
}

static const Form *find_form(const Symbol *head)
{
    static const Form update = {"+=", S_UPDATE, 2, 2};
    for (int i = 0; i < COUNT_OF(forms); i++)
        if (forms[i].head[0] == head->text[0] && strcmp(forms[i].head, head->text) == 0)
            return &forms[i];
    bool is_update = head->length > 1 && head->text[head->length - 1] == '=' && head->text[0] != ':';
    return is_update ? &update : NULL;
}

static void enter_line(Lowering *l, Value line_node)
{
    const LineNodeData *line = value_bytes(&line_node);
    if (line->file.type != l->cx->types.Symbol)
        return;
    if (line->file.symbol != l->last_file) {
        l->last_file = line->file.symbol;
        l->last_file_number = source_named(&l->cx->sources, l->last_file->text);
    }
    l->span = span_prefer(l->cx, l->span, span_make(l->last_file_number, (int)line->line, 0, 0));
}

static bool is_line(const Lowering *l, Value value)
{
    return value.type == l->cx->types.LineNumberNode;
}

static Node *import_form(Lowering *l, const Form *form, Value expr)
{
    int count = expr_count(expr);
    if (count < form->min_count || (form->max_count >= 0 && count > form->max_count))
        return fail(l, "malformed \"%s\" expression", expr_head(expr)->text);
    Node *node = node_new(l, form->kind, NULL, count);
    node->name = expr_head(expr);
    node->count = 0;
    for (int i = 0; i < count; i++) {
        Value arg = expr_args(expr)[i];
        if (form->kind == N_BLOCK && is_line(l, arg))
            enter_line(l, arg);
        else
            node->args[node->count++] = import_expr(l, arg);
    }
    bool is_label = node->kind == N_LABEL || node->kind == N_GOTO;
    if ((is_label && node->args[0]->kind != N_NAME) || (node->kind == N_IS_LOCAL && !is_variable(node->args[0])))
        return fail(l, "\"%s\" takes a name", form->head);
    return node;
}

static Node *import_for_loader(Lowering *l, Value expr)
{
    Node *call = CORE(l, "eval_toplevel", module_node(l, l->module), constant(l, expr));
    Nodes statements = {0};
    Node *result = evaluate_once(l, &statements, call);
    add(l, &statements, node_new(l, N_LATEST_WORLD, NULL, 0));
    Node *node = NODE(l, N_TOP_LEVEL, block_ending(l, &statements, result));
    node->name = expr_head(expr);
    return node;
}

static Node *import_special(Lowering *l, Value expr)
{
    const char *head = expr_head(expr)->text;
    Value first = expr_count(expr) ? expr_args(expr)[0] : NO_VALUE;
    if (is_one_of(head, (const char *[]){"toplevel", "module", "using", "import", "export", "public", NULL}))
        return import_for_loader(l, expr);
    if (is_one_of(head, (const char *[]){"loopinfo", "inline", "noinline", "purity", "line", "aliasscope",
                                         "popaliasscope", NULL}))
        return nothing_node(l);
    if (first.type && strcmp(head, "quote") == 0)
        return import_quoted(l, first);
    if (first.type && strcmp(head, "inert") == 0)
        return constant(l, first);
    if (first.type && strcmp(head, "copyast") == 0)
        return CORE(l, "expr_copy", import_expr(l, first));
    if (first.type == l->cx->types.Symbol && strcmp(head, "top") == 0)
        return base_global(l, first.symbol->text);
    if (first.type == l->cx->types.Symbol && strcmp(head, "core") == 0)
        return core_global(l, first.symbol->text);
    if (first.type == l->cx->types.String && is_one_of(head, (const char *[]){"error", "incomplete", NULL}))
        return fail(l, "%s", string_data(first)->bytes);
    if (strcmp(head, "$") == 0)
        return fail(l, "\"$\" expression outside quote");
    if (strcmp(head, "escape") == 0)
        return fail(l, "\"esc(...)\" used outside of macro expansion");
    if (is_one_of(head, (const char *[]){"braces", "bracescat", NULL}))
        return fail(l, "{ } vector syntax is discontinued");
    return fail(l, "invalid syntax: Expr(:%s, ...)", head);
}

Node *import_expr(Lowering *l, Value expr)
{
    const CoreTypes *types = &l->cx->types;
    if (!expr.type)
        return fail(l, "an expression has an unset argument");
    if (expr.type == types->Symbol)
        return name_node(l, expr.symbol);
    if (expr.type == types->QuoteNode)
        return constant(l, quote_node_value(expr));
    if (expr.type == types->GlobalRef) {
        const GlobalRefData *global = value_bytes(&expr);
        return global_node(l, global->module.module, global->name.symbol);
    }
    if (is_line(l, expr) || must_stop(l))
        return nothing_node(l);
    if (expr.type != types->Expr)
        return constant(l, expr);

    Span outer = l->span;
    l->span = span_prefer(l->cx, outer, expr_data(expr)->span);
    const Form *form = find_form(expr_head(expr));
    Node *node = form ? import_form(l, form, expr) : import_special(l, expr);
    l->span = outer;
    return node;
}
