// lists.c: argument lists, tuples, parenthesised blocks and generators.
#include "syntax/parser.h"

// iteration: ["outer"] target ("in" | "∈" | "=") argument
static Node *parse_iteration(Parser *p)
{
    skip_newlines(p);
    Token *first = peek(p), *second = peek_after(p, first);
    bool is_outer = is_word(first, "outer") && second->follows_space &&
                    (second->kind == TOKEN_NAME || second->kind == '(' || is_operator(second, "$"));
    if (is_outer)
        advance(p);
    Node *target = parse_binary(p, PREC_PIPE_LEFT);
    if (is_outer)
        target = node_unary(p, "outer", first->start, target);
    if (!is_operator(peek(p), "in") && !is_operator(peek(p), "=") && !is_operator(peek(p), "∈"))
        return fail_expecting(p, "`in`, `=` or `∈` after the loop's variable");
    advance(p);
    skip_newlines(p);
    return node_binary(p, "=", target, parse_binary(p, PREC_PAIR));
}

void parse_iterations(Parser *p, Node *parent)
{
    do
        node_add(p, parent, parse_iteration(p));
    while (accept(p, ','));
}

// generator: item {"for" iterations ["if" condition]}
// The last `for` is the innermost generator, and each earlier one flattens what follows it.
Node *parse_generator(Parser *p, Node *item)
{
    Mode outer = mode_switch(
        p, (Mode){.newline_is_space = true, .for_ends = p->mode.for_ends, .end_is_name = p->mode.end_is_name});
    NodeList levels = {0};
    while (peek(p)->kind == TOKEN_FOR) {
        if (!advance(p)->follows_space)
            fail_at(p, p->last, "the `for` of a generator needs a space before it");
        Node *level = node_expr(p, "generator", item->start);
        parse_iterations(p, level);
        if (accept(p, TOKEN_IF)) {
            level->name = symbol_of(p->cx, "filter");
            node_insert(p, level, 0, parse_binary(p, PREC_CONDITIONAL));
            level = node_unary(p, "generator", item->start, level);
        }
        vec_push_in(&p->arena, &levels, level);
    }
    p->mode = outer;
    for (int i = levels.count - 1; i >= 0; i--) {
        item = node_insert(p, levels.items[i], 0, item);
        if (i < levels.count - 1)
            item = node_unary(p, "flatten", item->start, item);
    }
    return item;
}

static List parse_items(Parser *p, const Token *opener, Node *first, bool for_ends)
{
    int closer = opener->kind == '(' ? ')' : opener->kind == '[' ? ']' : '}';
    Mode outer =
        mode_switch(p, (Mode){.newline_is_space = true, .for_ends = for_ends, .end_is_name = p->mode.end_is_name});
    List list = {.opener = opener};
    for (;; first = NULL) {
        if (!first && accept(p, ';')) {
            vec_push_in(&p->arena, &list.semicolons, list.items.count);
            continue;
        }
        if (!first && is_closer(p, peek(p)))
            break;
        Node *item = first ? first : parse_argument(p);
        vec_push_in(&p->arena, &list.items, peek(p)->kind == TOKEN_FOR ? parse_generator(p, item) : item);
        if (accept(p, ','))
            list.has_comma = true;
        else if (peek(p)->kind != ';')
            break;
    }
    expect_closer(p, closer, opener);
    p->mode = outer;
    return list;
}

List parse_list(Parser *p, const Token *opener, Node *first)
{
    return parse_items(p, opener, first, true);
}

List parse_parenthesized_list(Parser *p, const Token *opener)
{
    return parse_items(p, opener, NULL, p->mode.for_ends);
}

static void add_items(Parser *p, Node *node, const List *list, int from, int to, bool are_keywords)
{
    for (int i = from; i < to; i++) {
        Node *item = list->items.items[i];
        if (are_keywords && node_is(item, "="))
            item->name = symbol_of(p->cx, "kw");
        node_add(p, node, item);
    }
}

// What follows each semicolon is a `parameters` node, placed first among what precedes that semicolon.
Node *add_arguments(Parser *p, Node *node, const List *list, Keywords keywords)
{
    Node *parameters = NULL;
    int end = list->items.count;
    for (int i = list->semicolons.count - 1; i >= 0; i--) {
        int start = list->semicolons.items[i];
        Node *group = node_expr(p, "parameters", start < end ? list->items.items[start]->start : list->opener->start);
        if (parameters)
            node_add(p, group, parameters);
        add_items(p, group, list, start, end, keywords & KEYWORDS_AFTER_SEMICOLON);
        parameters = group;
        end = start;
    }
    if (parameters)
        node_add(p, node, parameters);
    add_items(p, node, list, 0, end, keywords & KEYWORDS_BEFORE_SEMICOLON);
    return node_finish(p, node);
}

static bool is_tuple(const List *list)
{
    int count = list->items.count, semicolons = list->semicolons.count;
    if (list->has_comma || count == 0)
        return list->has_comma || semicolons <= 1;
    const Node *first = list->items.items[0];
    return semicolons > 0 && (list->semicolons.items[0] == 0 || (node_is(first, "...") && !first->is_parenthesized));
}

Node *parenthesized(Parser *p, const List *list)
{
    const char *start = list->opener->start;
    if (is_tuple(list))
        return add_arguments(p, node_expr(p, "tuple", start), list, KEYWORDS_AFTER_SEMICOLON);
    if (list->semicolons.count == 0) {
        Node *item = list->items.items[0];
        item->is_parenthesized = true;
        item->is_string_literal = false;
        item->start = start;
        item->end = p->last->end;
        return item;
    }
    Node *block = node_expr(p, "block", start);
    vec_each(item, &list->items) {
        if (block->args.count > 0)
            node_add(p, block, node_line(p, item->start));
        node_add(p, block, item);
    }
    return block;
}

Node *parse_parentheses(Parser *p)
{
    List list = parse_parenthesized_list(p, advance(p));
    return parenthesized(p, &list);
}
