// binary.c: assignments, bare tuples and infix operators, by precedence climbing.
#include "syntax/parser.h"

// In `[a -b]` the operator begins the next item.
static bool starts_next_item(Parser *p, Token *token)
{
    if (!p->mode.space_separates || !token->follows_space)
        return false;
    bool may_be_prefix = (token->op.is_unary && token->op.precedence != PREC_COMPARISON) || is_operator(token, "$") ||
                         is_operator(token, "&") || is_operator(token, ":");
    return may_be_prefix && !token_after(p, token)->follows_space;
}

// Consumes an infix operator, after which the line may break.
static Node *take_operator(Parser *p)
{
    Node *name = node_token(p, advance(p));
    skip_newlines(p);
    return name;
}

static Node *infix_call(Parser *p, Node *name, Node *left, Node *right)
{
    return node_insert(p, node_binary(p, "call", left, right), 0, name);
}

bool is_signature(const Node *node)
{
    while (node_is(node, "where") || (node_is(node, "::") && node->args.count == 2))
        node = node->args.items[0];
    return node_is(node, "call");
}

Node *function_body(Parser *p, Node *body, const char *start)
{
    if (!node_is(body, "block"))
        body = node_unary(p, "block", body->start, body);
    return node_insert(p, body, 0, node_line(p, start));
}

// assignment: side [assignment-operator assignment]
static Node *parse_assignment(Parser *p, ParseFunction *side)
{
    Node *left = side(p);
    Token *token = peek(p);
    if (token->op.precedence != PREC_ASSIGNMENT || starts_next_item(p, token) || !descend(p))
        return left;
    Node *name = take_operator(p), *right = parse_assignment(p, side);
    p->depth--;
    if (strcmp(token->op.base, "~") == 0)
        return infix_call(p, name, left, right);
    if (is_operator(token, "=") && is_signature(left))
        right = function_body(p, right, left->start);
    return node_binary(p, name->name->text, left, right);
}

static Node *parse_pair(Parser *p)
{
    return parse_binary(p, PREC_PAIR);
}

// `a, = b` has a tuple of one, but in `a, ~b` the operator is a prefix.
static bool at_assignment(Parser *p)
{
    return peek(p)->op.precedence == PREC_ASSIGNMENT && !peek(p)->op.is_unary;
}

// bare-tuple: pair {"," pair} [","]
static Node *parse_bare_tuple(Parser *p)
{
    Node *first = parse_pair(p);
    if (peek(p)->kind != ',')
        return first;
    Node *tuple = node_unary(p, "tuple", first->start, first);
    while (accept(p, ',') && !at_assignment(p)) {
        skip_newlines(p);
        node_add(p, tuple, parse_pair(p));
    }
    return tuple;
}

Node *parse_expression(Parser *p)
{
    return parse_assignment(p, parse_bare_tuple);
}

Node *parse_argument(Parser *p)
{
    return parse_assignment(p, parse_pair);
}

static void take_spaced(Parser *p, const char *complaint)
{
    Token *token = advance(p), *next = token_after(p, token);
    if (!token->follows_space || (!next->follows_space && next->kind != TOKEN_EOF))
        fail_at(p, token, complaint);
    skip_newlines(p);
}

// conditional: condition "?" argument ":" argument
static Node *parse_conditional(Parser *p, Node *condition)
{
    take_spaced(p, "`?` needs a space on each side");
    Mode outer = p->mode;
    p->mode.colon_ends = true;
    Node *node = node_binary(p, "if", condition, parse_argument(p));
    p->mode = outer;
    skip_newlines(p);
    if (!is_operator(peek(p), ":"))
        return fail_expecting(p, "the `:` of `a ? b : c`");
    take_spaced(p, "the `:` of `a ? b : c` needs a space on each side");
    return node_add(p, node, parse_argument(p));
}

static Node *parse_comparison(Parser *p, Node *left)
{
    const Token *first = peek(p);
    Node *chain = node_unary(p, "comparison", left->start, left);
    while (peek(p)->op.precedence == PREC_COMPARISON) {
        node_add(p, chain, take_operator(p));
        node_add(p, chain, parse_binary(p, PREC_COMPARISON + 1));
    }
    if (chain->args.count > 3)
        return chain;
    if (is_operator(first, "<:") || is_operator(first, ">:"))
        return node_binary(p, first->op.base, left, chain->args.items[2]);
    return infix_call(p, chain->args.items[1], left, chain->args.items[2]);
}

static bool at_range_colon(Parser *p)
{
    return is_operator(peek(p), ":") && !p->mode.colon_ends && !starts_next_item(p, peek(p));
}

static Node *parse_range_bound(Parser *p)
{
    Token *colon = advance(p), *next = peek(p);
    if (next->kind == '\n')
        return fail_at(p, colon, "a range cannot break its line after `:`, except inside parentheses");
    if (is_closer(p, next))
        return fail_expecting(p, "the last value of the range");
    if (!next->follows_space && (is_operator(next, "<") || is_operator(next, ">")))
        return fail_between(p, colon->start, next->end, "`:%s` is not an operator: did you mean `%s:`?", next->op.base,
                            next->op.base);
    return parse_binary(p, PREC_RANGE + 1);
}

// range: sum {":" sum} ["..."] | sum ".." sum ["..."]
static Node *parse_range(Parser *p, Node *left)
{
    if (!is_operator(peek(p), ":") && !is_operator(peek(p), "...")) {
        Node *name = take_operator(p);
        left = infix_call(p, name, left, parse_binary(p, PREC_RANGE + 1));
    } else {
        while (at_range_colon(p)) {
            left = infix_call(p, node_symbol(p, ":"), left, parse_range_bound(p));
            if (at_range_colon(p))
                node_add(p, left, parse_range_bound(p));
        }
    }
    if (!is_operator(peek(p), "..."))
        return left;
    advance(p);
    return node_unary(p, "...", left->start, left);
}

// `a + b + c` is one call, and so are chains of `*` and `++`.
static Node *parse_left_associative(Parser *p, Node *left)
{
    const Token *token = peek(p);
    Node *name = take_operator(p);
    Node *call = infix_call(p, name, left, parse_binary(p, token->op.precedence + 1));
    if (!is_operator(token, "+") && !is_operator(token, "*") && !is_operator(token, "++"))
        return call;
    while (is_operator(peek(p), token->op.base) && !starts_next_item(p, peek(p))) {
        take_operator(p);
        node_add(p, call, parse_binary(p, token->op.precedence + 1));
    }
    return call;
}

static Node *parse_right_associative(Parser *p, Node *left)
{
    const Token *token = peek(p);
    Node *name = take_operator(p), *right = parse_binary(p, token->op.precedence);
    if (token->op.is_syntactic || is_operator(token, "-->"))
        return node_binary(p, name->name->text, left, right);
    return infix_call(p, name, left, right);
}

static Node *parse_infix(Parser *p, Node *left, Precedence precedence)
{
    switch (precedence) {
    case PREC_CONDITIONAL: return parse_conditional(p, left);
    case PREC_COMPARISON: return parse_comparison(p, left);
    case PREC_RANGE: return parse_range(p, left);
    case PREC_PAIR:
    case PREC_ARROW:
    case PREC_OR:
    case PREC_AND:
    case PREC_PIPE_LEFT: return parse_right_associative(p, left);
    default: return parse_left_associative(p, left);
    }
}

Node *parse_binary(Parser *p, Precedence loosest)
{
    if (!descend(p))
        return node_nothing(p);
    Node *left = parse_operand(p);
    for (Precedence tightest = PREC_SHIFT;;) {
        Token *token = peek(p);
        Precedence precedence = token->op.precedence;
        if (precedence < loosest || precedence > tightest || starts_next_item(p, token) ||
            (p->mode.colon_ends && is_operator(token, ":")))
            break;
        left = parse_infix(p, left, precedence);
        tightest = precedence == PREC_RANGE ? PREC_RANGE - 1 : precedence;
    }
    p->depth--;
    return left;
}
