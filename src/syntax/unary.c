// unary.c: what binds tighter than the ordinary infix operators.
//
// From loosest to tightest: `<:T`, `where`, juxtaposition (`2x`), prefix operators,
// `^`, `::` and `->`, then calls and atoms.
#include "syntax/parser.h"

static Node *parse_unary(Parser *p);
static Node *parse_juxtaposition(Parser *p);

static Node *deeper(Parser *p, ParseFunction *parse)
{
    if (!descend(p))
        return node_nothing(p);
    Node *node = parse(p);
    p->depth--;
    return node;
}

// Whether an operator that `next` follows stands for itself, as in `map(-, x)`.
static bool leaves_operator_alone(const Parser *p, const Token *next)
{
    return is_closer(p, next) || next->kind == '\n' || is_operator(next, "=");
}

Node *parse_where_clauses(Parser *p, Node *body)
{
    Mode outer = p->mode;
    p->mode.where_ends = true;
    while (is_operator(peek(p), "where")) {
        advance(p);
        skip_newlines(p);
        bool has_braces = peek(p)->kind == '{';
        Node *variables = has_braces ? parse_braces(p) : parse_binary(p, PREC_COMPARISON);
        body = node_unary(p, "where", body->start, body);
        if (has_braces && node_is(variables, "braces"))
            vec_each(variable, &variables->args)
                node_add(p, body, variable);
        else
            node_add(p, body, variables);
    }
    p->mode = outer;
    return body;
}

static Node *with_where(Parser *p, Node *body)
{
    return p->mode.where_ends ? body : parse_where_clauses(p, body);
}

Node *parse_operand(Parser *p)
{
    Token *token = peek(p);
    if (is_operator(token, "<:") || is_operator(token, ">:")) {
        Token *next = peek_after(p, token);
        if (!leaves_operator_alone(p, next) && next->kind != '{' && next->kind != '(') {
            advance(p);
            return node_unary(p, token->op.base, token->start, deeper(p, parse_operand));
        }
    }
    return with_where(p, parse_juxtaposition(p));
}

Node *parse_prefixed(Parser *p)
{
    Token *token = peek(p);
    bool is_dollar = is_operator(token, "$"), is_declaration = is_operator(token, "::");
    if (!is_dollar && !is_declaration && !is_operator(token, "&"))
        return parse_atom(p);
    Token *next = peek_after(p, token);
    if (!is_declaration && (is_closer(p, next) || next->kind == '\n'))
        return parse_atom(p);
    advance(p);
    Node *operand = is_dollar ? deeper(p, parse_prefixed) : with_where(p, deeper(p, parse_call));
    return node_unary(p, token->op.base, token->start, operand);
}

Node *parse_call(Parser *p)
{
    if (starts_keyword_form(p, peek(p)))
        return parse_keyword_form(p);
    return parse_postfix(p, parse_prefixed(p));
}

// declaration: call {"::" call} ["->" argument]
static Node *parse_declaration(Parser *p, Node *left)
{
    while (is_operator(peek(p), "::")) {
        advance(p);
        skip_newlines(p);
        left = node_binary(p, "::", left, with_where(p, parse_call(p)));
    }
    if (!is_operator(peek(p), "->"))
        return left;
    advance(p);
    skip_newlines(p);
    return node_binary(p, "->", left, function_body(p, parse_argument(p), left->start));
}

// power: declaration ["^" juxtaposition]
static Node *parse_power(Parser *p, Node *base)
{
    base = parse_declaration(p, base);
    if (peek(p)->op.precedence != PREC_POWER)
        return base;
    Node *name = node_token(p, advance(p));
    skip_newlines(p);
    return node_insert(p, node_binary(p, "call", base, deeper(p, parse_juxtaposition)), 0, name);
}

static Node *prefix_call(Parser *p, const Token *token)
{
    if (is_operator(token, "<:") || is_operator(token, ">:"))
        return node_expr(p, token->op.base, token->start);
    return node_unary(p, "call", token->start, node_token(p, token));
}

// `-(a, b)^2` squares a call, but `-(a)^2` negates a square.
static Node *parse_operator_with_parentheses(Parser *p)
{
    const Token *token = advance(p), *opener = advance(p);
    List list = parse_parenthesized_list(p, opener);
    int count = list.items.count;
    bool is_call = list.has_comma || (count == 0 && list.semicolons.count <= 1) ||
                   (count > 0 && node_is(list.items.items[0], "...") && !list.items.items[0]->is_parenthesized) ||
                   (count > 0 && list.semicolons.count > 0 && list.semicolons.items[0] == 0);
    Node *call = prefix_call(p, token);
    if (!is_call)
        return node_add(p, call, parse_power(p, parse_postfix(p, parenthesized(p, &list))));
    if (opener->follows_space)
        return fail_between(p, token->end, opener->start, "a space is not allowed before the arguments of a call");
    return parse_power(p, parse_postfix(p, add_arguments(p, call, &list, KEYWORDS_EVERYWHERE)));
}

// `-2` is a literal, but `-2^x` negates a power, and `-0x2` an unsigned number.
static bool starts_signed_number(Parser *p, Token *sign)
{
    Token *number = token_after(p, sign);
    if ((!is_operator(sign, "-") && !is_operator(sign, "+")) || number->kind != TOKEN_NUMBER || number->follows_space)
        return false;
    size_t length = (size_t)(number->end - number->start);
    bool is_unsigned = length > 2 && strchr("xob", number->start[1]) && !memchr(number->start, 'p', length) &&
                       !memchr(number->start, 'P', length);
    const Token *next = peek_after(p, number);
    return !(is_unsigned && is_operator(sign, "-")) && next->op.precedence != PREC_POWER && next->kind != '[' &&
           next->kind != '{';
}

static Node *parse_unary(Parser *p)
{
    Token *token = peek(p);
    if (token->kind != TOKEN_OPERATOR || token->op.is_word || token->op.is_syntactic || is_operator(token, ":") ||
        is_operator(token, "$") || is_operator(token, "&") || is_operator(token, "::"))
        return parse_power(p, parse_call(p));
    if (starts_signed_number(p, token))
        return parse_power(p, parse_postfix(p, parse_number(p, advance(p))));
    Token *next = peek_after(p, token);
    if (leaves_operator_alone(p, next))
        return parse_atom(p);
    if (next->kind == '{' || (next->kind == '(' && !token->op.is_unary))
        return parse_power(p, parse_call(p));
    if (next->kind == '(')
        return parse_operator_with_parentheses(p);
    if (!token->op.is_unary)
        return fail_between(p, token->start, token->end, "`%.*s` is not a unary operator",
                            (int)(token->end - token->start), token->start);
    advance(p);
    Node *call = prefix_call(p, token);
    return node_add(p, call, deeper(p, parse_unary));
}

static bool is_root_sign(const Token *token)
{
    return is_operator(token, "√") || is_operator(token, "∛") || is_operator(token, "∜");
}

static bool is_juxtaposed(Parser *p)
{
    Token *next = peek(p);
    if (next->follows_space || is_closer(p, next) || is_keyword(next) || next->kind == TOKEN_INVALID ||
        (next->kind == TOKEN_OPERATOR && !is_root_sign(next)))
        return false;
    if (p->last->kind == TOKEN_NUMBER)
        return true;
    return next->kind != TOKEN_NUMBER && next->kind != '@' && (p->last->kind != TOKEN_END || p->mode.end_is_name);
}

static Node *parse_juxtaposition(Parser *p)
{
    bool is_statement = starts_keyword_form(p, peek(p));
    Node *first = parse_unary(p);
    if (is_statement || !is_juxtaposed(p))
        return first;
    Node *product = node_add(p, node_unary(p, "call", first->start, node_symbol(p, "*")), first);
    for (Node *factor = first; is_juxtaposed(p); node_add(p, product, factor)) {
        if (factor->is_string_literal || peek(p)->kind == '"')
            return fail_at(p, peek(p), "a string cannot be juxtaposed with a value: is an operator or a `\\` missing?");
        factor = is_root_sign(peek(p)) ? parse_unary(p) : parse_power(p, parse_call(p));
    }
    return product;
}
