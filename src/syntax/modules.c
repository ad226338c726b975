// modules.c: `module`, and the statements that share names between modules.
#include "syntax/parser.h"

static Node *parse_public_or_expression(Parser *p)
{
    Token *token = peek(p);
    if (!is_word(token, "public"))
        return parse_expression(p);
    const Token *next = token_after(p, token);
    if (next->kind == '(' || next->kind == '[' || is_operator(next, "=") || is_closer(p, next))
        return parse_expression(p);
    return parse_name_list(p, advance(p));
}

Node *parse_global_statement(Parser *p)
{
    return parse_documented(p, parse_public_or_expression);
}

Node *parse_module(Parser *p, const Token *keyword)
{
    Node *form = node_unary(p, "module", keyword->start, node_bool(p, keyword->kind == TOKEN_MODULE));
    node_add(p, form, parse_prefixed(p));
    node_add(p, form, function_body(p, parse_block(p, parse_global_statement), keyword->start));
    expect_closer(p, TOKEN_END, keyword);
    return node_finish(p, form);
}

// A variable, operator or macro, perhaps in parentheses or interpolated.
static Node *parse_shared_name(Parser *p)
{
    skip_newlines(p);
    if (accept(p, '@'))
        return parse_macro_name(p);
    Node *name = is_operator(peek(p), "$") ? parse_prefixed(p) : parse_atom(p);
    if (name->kind == NODE_QUOTE)
        name = name->args.items[0];
    if (name->kind == NODE_SYMBOL || node_is(name, "$"))
        return name;
    return fail_between(p, name->start, name->end, "expected a name");
}

Node *parse_name_list(Parser *p, const Token *keyword)
{
    Node *form = node_expr(p, keyword->kind == TOKEN_EXPORT ? "export" : "public", keyword->start);
    do
        node_add(p, form, parse_shared_name(p));
    while (accept(p, ','));
    return form;
}

static bool is_dots(const Token *token)
{
    return is_operator(token, ".") || is_operator(token, "..") || is_operator(token, "...");
}

// path: {"."} name {"." name}
static Node *parse_path(Parser *p)
{
    skip_newlines(p);
    Node *path = node_expr(p, ".", peek(p)->start);
    while (is_dots(peek(p)) || peek(p)->op.is_dotted) {
        resume_at(p, peek(p)->start + 1);
        node_add(p, path, node_symbol(p, "."));
    }
    node_add(p, path, parse_shared_name(p));
    while ((is_dots(peek(p)) || peek(p)->op.is_dotted) && !peek(p)->follows_space) {
        resume_at(p, peek(p)->start + 1); // the lexer reads the end of `Base.+` as one operator
        node_add(p, path, parse_shared_name(p));
    }
    return path;
}

static Node *parse_renamed_path(Parser *p)
{
    Node *path = parse_path(p);
    if (!is_word(peek(p), "as"))
        return path;
    advance(p);
    return node_binary(p, "as", path, parse_shared_name(p));
}

// import: path ":" renamed-path {"," renamed-path} | renamed-path {"," renamed-path}
Node *parse_import(Parser *p, const Token *keyword)
{
    Node *form = node_expr(p, keyword->kind == TOKEN_USING ? "using" : "import", keyword->start);
    Node *first = parse_renamed_path(p), *list = form;
    if (is_operator(peek(p), ":")) {
        if (node_is(first, "as"))
            return fail_at(p, peek(p), "a module that is renamed cannot have names listed after it");
        advance(p);
        list = node_unary(p, ":", first->start, first);
        node_add(p, form, list);
        first = parse_renamed_path(p);
    }
    for (Node *path = first;; path = parse_renamed_path(p)) {
        if (list == form && keyword->kind == TOKEN_USING && node_is(path, "as"))
            return fail_between(p, path->start, path->end, "`using` cannot rename a module: use `import`");
        node_add(p, list, path);
        if (!accept(p, ','))
            return node_finish(p, form);
    }
}
