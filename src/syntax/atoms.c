// atoms.c: names, quotes, and the choice among literals and brackets.
#include "syntax/parser.h"

// var"any text"
static Node *parse_var_name(Parser *p)
{
    const char *start = advance(p)->start;
    Node *text = parse_raw_string(p);
    if (p->has_failed)
        return text;
    if (memchr(text->bytes, 0, text->length))
        return fail_between(p, start, text->end, "a name cannot contain a NUL");
    if (!peek(p)->follows_space && (peek(p)->kind == TOKEN_NAME || peek(p)->kind == TOKEN_NUMBER))
        return fail_at(p, peek(p), "`var\"...\"` takes no suffix");
    Node *name = node_name(p, text->bytes, text->length);
    name->start = start;
    return name;
}

static Node *parse_name(Parser *p)
{
    const Token *token = peek(p);
    if (is_word(token, "var") && token->end < p->end && *token->end == '"')
        return parse_var_name(p);
    advance(p);
    if (is_word(token, "true") || is_word(token, "false"))
        return node_bool(p, *token->start == 't');
    return node_token(p, token);
}

// `.+` by itself is Expr(:., :+).
static Node *parse_operator_name(Parser *p)
{
    const Token *token = advance(p);
    if (!token->op.is_dotted || token->op.is_syntactic)
        return node_token(p, token);
    return node_unary(p, ".", token->start, node_name(p, token->start + 1, (size_t)(token->end - token->start - 1)));
}

// `:(=)` and `:(end)` quote what could not stand alone.
static Node *parse_quoted_parentheses(Parser *p)
{
    Token *inner = token_after(p, peek(p));
    bool is_lone = (inner->op.is_syntactic || is_operator(inner, "::") || is_keyword(inner)) &&
                   inner->kind != TOKEN_RETURN && inner->kind != TOKEN_BREAK && inner->kind != TOKEN_CONTINUE &&
                   token_after(p, inner)->kind == ')';
    if (!is_lone)
        return parse_parentheses(p);
    advance(p);
    advance(p);
    advance(p);
    return node_token(p, inner);
}

Node *parse_quoted_atom(Parser *p)
{
    const Token *token = peek(p);
    if (is_keyword(token) || token->kind == TOKEN_OPERATOR)
        return node_token(p, advance(p));
    return token->kind == '(' ? parse_quoted_parentheses(p) : parse_atom(p);
}

static bool is_lone_prime(const Parser *p, const Token *token)
{
    if (token->kind != '\'')
        return false;
    Token next = token_read(token->end, p->end);
    return (next.follows_space || is_closer(p, &next)) && !(p->end - token->end >= 2 && token->end[1] == '\'');
}

// `:x`, `:(x + y)`, or a colon by itself.
static Node *parse_colon(Parser *p)
{
    Token *colon = advance(p), *next = token_after(p, colon);
    if (next->kind == '\n' || (is_closer(p, next) && (!is_keyword(next) || next->follows_space)))
        return node_token(p, colon);
    if (next->follows_space)
        return fail_between(p, colon->start, next->start, "a space is not allowed after a `:` that quotes");
    Mode outer = p->mode;
    p->mode.end_is_name = false;
    Node *quoted = is_lone_prime(p, next) ? node_token(p, advance(p)) : parse_quoted_atom(p);
    p->mode = outer;
    if (quoted->kind == NODE_EXPR || quoted->kind == NODE_QUOTE || quoted->type == p->cx->types.Bool)
        return node_unary(p, "quote", colon->start, quoted);
    Node *node = node_quote(p, quoted);
    node->start = colon->start;
    return node;
}

static Node *parse_command(Parser *p)
{
    const char *start = peek(p)->start;
    Node *call = node_core_macro(p, "@cmd", start, node_line(p, start));
    return node_add(p, call, parse_raw_string(p));
}

static Node *choose_atom(Parser *p)
{
    const Token *token = peek(p);
    switch (token->kind) {
    case TOKEN_NAME: return parse_name(p);
    case TOKEN_NUMBER: return parse_number(p, NULL);
    case '(': return parse_parentheses(p);
    case '[': return parse_array(p);
    case '{': return parse_braces(p);
    case '"': return parse_string(p);
    case '`': return parse_command(p);
    case '\'': return parse_character(p);
    case '@': return parse_macro_call(p);
    case TOKEN_BEGIN:
    case TOKEN_END:
        if (p->mode.end_is_name)
            return node_token(p, advance(p));
        break;
    case TOKEN_OPERATOR:
        if (!token->op.is_syntactic)
            return is_operator(token, ":") ? parse_colon(p) : parse_operator_name(p);
        break;
    }
    return fail_expecting(p, "an expression");
}

Node *parse_atom(Parser *p)
{
    skip_newlines(p);
    if (peek(p)->kind != '@' && peek(p)->kind != '"')
        return choose_atom(p);
    if (!descend(p)) // these two can nest without passing through an operator
        return node_nothing(p);
    Node *atom = choose_atom(p);
    p->depth--;
    return atom;
}
