// postfix.c: calls, indexing, fields, adjoints and macro calls.
#include "syntax/parser.h"
#include "syntax/unicode.h"

static bool is_macro_name(const Node *node)
{
    return node->kind == NODE_SYMBOL && node->name->text[0] == '@';
}

// The symbol that `x` or `A.B.x` ends in, or NULL.
static Node **final_name(Node **path)
{
    if ((*path)->is_parenthesized)
        return NULL;
    if (node_is(*path, ".") && (*path)->args.count == 2 && (*path)->args.items[1]->kind == NODE_QUOTE)
        path = &(*path)->args.items[1]->args.items[0];
    return (*path)->kind == NODE_SYMBOL ? path : NULL;
}

static Node *macro_call(Parser *p, Node *name, const char *start)
{
    return node_add(p, node_unary(p, "macrocall", start, name), node_line(p, start));
}

static Node *parse_arguments(Parser *p, Node *call, Keywords keywords)
{
    List list = parse_list(p, advance(p), NULL);
    add_arguments(p, call, &list, keywords);
    return peek(p)->kind == TOKEN_DO ? parse_do(p, call) : call;
}

static bool ends_macro_arguments(Parser *p)
{
    const Token *next = peek(p);
    return is_closer(p, next) || next->kind == '\n' || (next->kind == TOKEN_FOR && p->mode.for_ends);
}

// `@doc "text"` takes what it documents from the next line.
static bool documents_next_line(Parser *p, Node *call)
{
    Node **name = final_name(&call->args.items[0]);
    if (call->args.count != 3 || !name || strcmp((*name)->name->text, "@doc") != 0 || peek(p)->kind != '\n')
        return false;
    const Token *next = token_after(p, peek(p));
    return next->kind != '\n' && !is_closer(p, next);
}

static Node *parse_macro_arguments(Parser *p, Node *name, const char *start)
{
    Node *call = macro_call(p, name, start);
    const Token *next = peek(p);
    if (!next->follows_space && next->kind == '(')
        return parse_arguments(p, call, KEYWORDS_AFTER_SEMICOLON);
    if (!next->follows_space && (next->kind == '[' || next->kind == '{'))
        return node_add(p, call, parse_atom(p));
    Mode outer = p->mode;
    p->mode.space_separates = true;
    p->mode.newline_is_space = false;
    while (!ends_macro_arguments(p))
        node_add(p, call, parse_expression(p));
    if (documents_next_line(p, call)) {
        skip_newlines(p);
        node_add(p, call, parse_expression(p));
    }
    p->mode = outer;
    return call;
}

static Node *parse_bare_macro_name(Parser *p)
{
    const Token *token = token_after(p, p->last);
    if (token->follows_space)
        return fail_at(p, p->last, "expected a macro's name right after `@`");
    if (*token->start == '.' && token->kind == TOKEN_OPERATOR && !is_operator(token, "..")) {
        resume_at(p, token->start + 1);
        return node_symbol(p, "__dot__");
    }
    Node *name = parse_quoted_atom(p);
    return name->kind == NODE_SYMBOL ? name : fail_between(p, name->start, name->end, "this is not a macro's name");
}

Node *parse_macro_name(Parser *p)
{
    Node *name = parse_bare_macro_name(p);
    return p->has_failed ? name : node_affixed(p, "@", name, "");
}

// `@A.B.m` means `A.B.@m`.
Node *parse_macro_call(Parser *p)
{
    const char *start = advance(p)->start;
    Node *path = parse_bare_macro_name(p);
    while (is_operator(peek(p), ".") && !peek(p)->follows_space) {
        advance(p);
        path = node_binary(p, ".", path, node_quote(p, parse_bare_macro_name(p)));
    }
    if (p->has_failed)
        return path;
    path->is_parenthesized = false;
    Node **name = final_name(&path);
    *name = node_affixed(p, "@", *name, "");
    return parse_macro_arguments(p, path, start);
}

// x"text"suffix and x`text`suffix
static Node *parse_string_macro(Parser *p, Node *path)
{
    const char *start = path->start;
    Node **name = final_name(&path);
    *name = node_affixed(p, "@", *name, peek(p)->kind == '"' ? "_str" : "_cmd");
    Node *call = macro_call(p, path, start);
    node_add(p, call, parse_raw_string(p));
    const Token *suffix = peek(p);
    if (suffix->follows_space)
        return call;
    if (suffix->kind == TOKEN_NUMBER)
        return node_add(p, call, parse_number(p, NULL));
    if (suffix->kind != TOKEN_NAME && !is_keyword(suffix) && !suffix->op.is_word)
        return call;
    advance(p);
    return node_add(p, call, node_string(p, suffix->start, (size_t)(suffix->end - suffix->start)));
}

static Node *parse_after_dot(Parser *p, Node *object)
{
    const Token *dot = advance(p);
    skip_newlines(p);
    const Token *next = peek(p);
    if (next->kind == '(') {
        if (next->follows_space)
            return fail_between(p, dot->end, next->start, "a space is not allowed before the arguments of a call");
        List list = parse_list(p, advance(p), NULL);
        Node *arguments = add_arguments(p, node_expr(p, "tuple", next->start), &list, KEYWORDS_EVERYWHERE);
        Node *call = node_binary(p, ".", object, arguments);
        return peek(p)->kind == TOKEN_DO ? parse_do(p, call) : call;
    }
    if (accept(p, '@'))
        return parse_macro_arguments(p, node_binary(p, ".", object, node_quote(p, parse_macro_name(p))), object->start);
    if (next->kind == '\'')
        return fail_between(p, dot->start, next->end, "`.'` is not an operator: use `transpose`");
    if (is_operator(next, ":"))
        return node_binary(p, ".", object, parse_atom(p));
    if (is_operator(next, "$")) {
        advance(p);
        return node_binary(p, ".", object, node_quote(p, node_unary(p, "$", next->start, parse_atom(p))));
    }
    return node_binary(p, ".", object, node_quote(p, parse_quoted_atom(p)));
}

static Node *parse_adjoint(Parser *p, Node *operand)
{
    const Token *prime = advance(p);
    const char *end = prime->end;
    for (int size; unicode_is_operator_suffix(unicode_decode(end, p->end, &size));)
        end += size;
    if (end == prime->end)
        return node_unary(p, "'", operand->start, operand);
    resume_at(p, end);
    Node *name = node_name(p, prime->start, (size_t)(end - prime->start));
    return node_add(p, node_unary(p, "call", operand->start, name), operand);
}

// In `.*(a, b)` the callee is the one symbol `.*`.
static Node *callee(Parser *p, Node *node)
{
    if (node_is(node, ".") && node->args.count == 1 && !node->is_parenthesized)
        return node_affixed(p, ".", node->args.items[0], "");
    return node;
}

// `2(x)` and `(2)(x)` are products.
static bool is_number(const Parser *p, const Node *node)
{
    return p->last->kind == TOKEN_NUMBER || (node->kind == NODE_BITS && node->type != p->cx->types.Char);
}

// NULL if nothing attaches to `node`.
static Node *parse_one_postfix(Parser *p, Node *node)
{
    const Token *next = peek(p);
    bool is_bracket = next->kind == '(' || next->kind == '[' || next->kind == '{';
    if (next->follows_space) {
        bool is_next_item = p->mode.space_separates || (next->kind == '(' && is_number(p, node));
        if ((is_bracket && !is_next_item) || is_operator(next, "."))
            fail_between(p, p->last->end, next->end, "a space is not allowed before `%c`", *next->start);
        return NULL;
    }
    switch (next->kind) {
    case '(':
        if (is_number(p, node))
            return NULL;
        return parse_arguments(p, node_unary(p, "call", node->start, callee(p, node)), KEYWORDS_EVERYWHERE);
    case '[': return parse_index(p, node);
    case '{': return parse_curly(p, node);
    case '\'': return parse_adjoint(p, node);
    case '"':
    case '`': {
        Node **name = final_name(&node);
        return name && !is_macro_name(*name) ? parse_string_macro(p, node) : NULL;
    }
    default: return is_operator(next, ".") ? parse_after_dot(p, node) : NULL;
    }
}

// Nothing attaches to `@m x`: whatever could has become part of `x`.
static bool is_open_macro_call(const Parser *p, const Node *node)
{
    return node_is(node, "macrocall") && !node->is_parenthesized && p->mode.newline_is_space && p->last->next &&
           p->last->next->kind == '\n';
}

Node *parse_postfix(Parser *p, Node *node)
{
    for (Node *longer; !is_open_macro_call(p, node) && (longer = parse_one_postfix(p, node));)
        node = longer;
    return node;
}
