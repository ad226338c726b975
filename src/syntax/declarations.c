// declarations.c: functions, macros, types and variables.
#include "syntax/parser.h"

static bool is_function_name(const Node *node)
{
    return node->kind == NODE_SYMBOL || node_is(node, "$") || node_is(node, ".") || node_is(node, "macrocall");
}

// Parentheses hold an anonymous function's parameters, or the callee in `function (f::F)(x)`.
static Node *parse_parenthesized_head(Parser *p)
{
    List list = parse_list(p, advance(p), NULL);
    const Token *next = peek(p);
    if (!next->follows_space && (next->kind == '(' || next->kind == '{' || is_operator(next, ".")))
        return parse_postfix(p, parenthesized(p, &list));
    if (list.items.count == 1 && !list.has_comma && list.semicolons.count == 0) {
        Node *only = list.items.items[0];
        if (is_signature(only) || node_is(only, "..."))
            return only;
    }
    return add_arguments(p, node_expr(p, "tuple", list.opener->start), &list, KEYWORDS_AFTER_SEMICOLON);
}

Node *parse_function(Parser *p, const Token *keyword)
{
    const char *head = keyword->kind == TOKEN_MACRO ? "macro" : "function";
    skip_newlines(p);
    bool has_parentheses = peek(p)->kind == '(';
    Node *signature = has_parentheses ? parse_parenthesized_head(p) : parse_postfix(p, parse_prefixed(p));
    if (is_function_name(signature) && !node_is(signature, "macrocall") && peek_past_newlines(p)->kind == TOKEN_END) {
        expect_closer(p, TOKEN_END, keyword);
        return node_unary(p, head, keyword->start, signature);
    }
    if (!has_parentheses && !node_is(signature, "call") && !node_is(signature, "macrocall") &&
        !node_is(signature, "$")) {
        skip_newlines(p);
        return fail_expecting(p, "a list of parameters in parentheses");
    }
    if (is_operator(peek(p), "::")) {
        advance(p);
        signature = node_binary(p, "::", signature, parse_call(p));
    }
    signature = parse_where_clauses(p, signature);
    Node *body = function_body(p, parse_block(p, parse_expression), keyword->start);
    expect_closer(p, TOKEN_END, keyword);
    return node_add(p, node_unary(p, head, keyword->start, signature), body);
}

static Node *parse_type_header(Parser *p)
{
    skip_newlines(p);
    if (is_keyword(peek(p)))
        return fail_expecting(p, "the type's name");
    return parse_binary(p, PREC_COMPARISON);
}

// Only a field can be `const` without a value.
static Node *parse_field(Parser *p)
{
    const Token *first = peek(p);
    return accept(p, TOKEN_CONST) ? node_unary(p, "const", first->start, parse_expression(p)) : parse_expression(p);
}

static Node *parse_documented_field(Parser *p)
{
    return parse_documented(p, parse_field);
}

// A field's docstring stays a statement of its own, with no line between it and the field.
static Node *parse_fields(Parser *p)
{
    Node *block = parse_block(p, parse_documented_field);
    NodeList statements = block->args;
    block->args = (NodeList){0};
    vec_each(statement, &statements) {
        bool is_documented = node_is(statement, "macrocall") && statement->args.count == 4 &&
                             statement->args.items[0]->kind == NODE_CORE_NAME;
        if (is_documented)
            node_add(p, block, statement->args.items[2]);
        node_add(p, block, is_documented ? statement->args.items[3] : statement);
    }
    return block;
}

Node *parse_struct(Parser *p, const Token *keyword)
{
    bool is_mutable = keyword->kind != TOKEN_STRUCT;
    if (is_mutable)
        advance(p);
    Node *form = node_unary(p, "struct", keyword->start, node_bool(p, is_mutable));
    const Token *opener = p->last;
    node_add(p, form, parse_type_header(p));
    node_add(p, form, parse_fields(p));
    expect_closer(p, TOKEN_END, opener);
    return node_finish(p, form);
}

Node *parse_abstract_or_primitive(Parser *p, const Token *keyword)
{
    bool is_primitive = is_word(keyword, "primitive");
    advance(p);
    p->mode.space_separates = is_primitive;
    Node *form = node_unary(p, is_primitive ? "primitive" : "abstract", keyword->start, parse_type_header(p));
    if (is_primitive)
        node_add(p, form, parse_binary(p, PREC_CONDITIONAL));
    while (accept(p, ';') || accept(p, '\n'))
        continue;
    expect_closer(p, TOKEN_END, keyword);
    return node_finish(p, form);
}

// `global a, b` lists its names, and `const` goes outside `global` whichever is written first.
Node *parse_variables(Parser *p, const Token *keyword)
{
    const Token *scope = keyword->kind == TOKEN_CONST ? NULL : keyword;
    bool is_const = !scope || accept(p, TOKEN_CONST);
    if (!scope && (peek(p)->kind == TOKEN_GLOBAL || peek(p)->kind == TOKEN_LOCAL))
        scope = advance(p);
    skip_newlines(p);
    Node *form = parse_expression(p);
    if (is_const && !node_is(form, "="))
        return fail_between(p, keyword->start, p->last->end, "expected an assignment after `const`");
    if (scope) {
        Node *names = form;
        form = node_expr(p, scope->kind == TOKEN_GLOBAL ? "global" : "local", keyword->start);
        if (node_is(names, "tuple"))
            form->args = names->args;
        else
            node_add(p, form, names);
    }
    return is_const ? node_unary(p, "const", keyword->start, form) : form;
}
