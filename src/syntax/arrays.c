// arrays.c: what is between square brackets or braces: lists, comprehensions and concatenations.
//
// A concatenation is read as a flat list of items and separators. It is then split at its
// loosest separator, and each part likewise.
#include "syntax/parser.h"

enum { BY_SPACE = 0, NO_SEPARATOR = -1 }; // any other separator is its number of semicolons; a line feed counts as one

typedef struct {
    NodeList items;
    VEC(int) separators; // the one after each item
    bool has_spaces, has_double_semicolons;
} Concatenation;

static int count_semicolons(Parser *p)
{
    int count = 0;
    while (peek(p)->kind == ';') {
        if (advance(p)->follows_space && count > 0)
            fail_at(p, p->last, "a space is not allowed between the semicolons of a separator");
        count++;
    }
    return count;
}

static int parse_separator(Parser *p, Concatenation *all)
{
    bool has_newline = peek(p)->kind == '\n';
    skip_newlines(p);
    const Token *first = peek(p);
    int separator = count_semicolons(p);
    if (separator == 2 && all->has_spaces && peek(p)->kind == '\n')
        separator = BY_SPACE; // `;;` at the end of a line continues the row
    else if (separator == 0 && first->kind == ',')
        fail_at(p, first, "commas cannot be mixed with spaces or semicolons between the items of an array");
    else if (separator == 0 && (is_closer(p, first) || !first->follows_space))
        return NO_SEPARATOR;
    else if (separator == 0 && has_newline)
        separator = 1;
    skip_newlines(p);
    all->has_spaces |= separator == BY_SPACE;
    all->has_double_semicolons |= separator == 2;
    if (all->has_spaces && all->has_double_semicolons)
        fail_at(p, first, "spaces and `;;` cannot both separate an array's items, except for `;;` ending a line");
    return separator;
}

static Node *concatenation_node(Parser *p, int separator, bool is_outermost, const char *start)
{
    if (separator == BY_SPACE)
        return node_expr(p, is_outermost ? "hcat" : "row", start);
    if (separator == 1 && is_outermost)
        return node_expr(p, "vcat", start);
    int64_t dimension = separator;
    return node_unary(p, is_outermost ? "ncat" : "nrow", start, node_bits(p, p->cx->types.Int64, &dimension));
}

// Items `from` to `last`. Only the outermost group counts the separator after its last item.
static Node *group(Parser *p, const Concatenation *all, int from, int last, int outer_separator)
{
    bool is_outermost = outer_separator == INT32_MAX;
    int loosest = NO_SEPARATOR;
    for (int i = from; i <= last; i++)
        if (all->separators.items[i] < outer_separator)
            loosest = MAX_OF(loosest, all->separators.items[i]);
    if (loosest == NO_SEPARATOR || !descend(p))
        return all->items.items[from];
    Node *node = concatenation_node(p, loosest, is_outermost, all->items.items[from]->start);
    for (int i = from; i <= last; i++) {
        if (i == last || all->separators.items[i] == loosest) {
            node_add(p, node, group(p, all, from, i, loosest));
            from = i + 1;
        }
    }
    p->depth--;
    return node;
}

static Node *parse_concatenation(Parser *p, Node *item)
{
    Concatenation all = {0};
    for (;; item = parse_argument(p)) {
        int separator = parse_separator(p, &all);
        vec_push_in(&p->arena, &all.items, item);
        vec_push_in(&p->arena, &all.separators, separator);
        if (separator == NO_SEPARATOR || is_closer(p, peek(p)))
            break;
    }
    if (all.items.count == 1 && all.separators.items[0] == NO_SEPARATOR)
        return node_unary(p, "vect", item->start, item);
    return group(p, &all, 0, all.items.count - 1, INT32_MAX);
}

// A `vect`, `comprehension`, `hcat`, `vcat` or `ncat`.
static Node *parse_brackets(Parser *p, Keywords keywords, bool end_is_name)
{
    const Token *opener = advance(p);
    int closer = opener->kind == '[' ? ']' : '}';
    Mode outer = mode_switch(p, (Mode){.space_separates = true, .for_ends = true, .end_is_name = end_is_name});
    skip_newlines(p);
    Node *first = is_closer(p, peek(p)) ? NULL : parse_argument(p), *node;
    int next = peek_past_newlines(p)->kind;
    if (next == ',' || next == closer || (!first && next != ';')) {
        List list = parse_list(p, opener, first);
        node = add_arguments(p, node_expr(p, "vect", opener->start), &list, keywords);
    } else {
        if (!first) {
            int64_t dimension = count_semicolons(p);
            node = node_unary(p, "ncat", opener->start, node_bits(p, p->cx->types.Int64, &dimension));
        } else if (next == TOKEN_FOR) {
            node = node_unary(p, "comprehension", opener->start, parse_generator(p, first));
        } else {
            node = parse_concatenation(p, first);
        }
        expect_closer(p, closer, opener);
    }
    p->mode = outer;
    node->start = opener->start;
    return p->has_failed ? node_expr(p, "vect", opener->start) : node_finish(p, node);
}

Node *parse_array(Parser *p)
{
    return parse_brackets(p, KEYWORDS_NOWHERE, p->mode.end_is_name);
}

Node *parse_index(Parser *p, Node *object)
{
    Node *node = parse_brackets(p, KEYWORDS_BEFORE_SEMICOLON, true);
    node->name = node_is(node, "vect") ? symbol_of(p->cx, "ref") : node_affixed(p, "typed_", node, "")->name;
    node->start = object->start;
    return node_insert(p, node, 0, object);
}

Node *parse_braces(Parser *p)
{
    Node *node = parse_brackets(p, KEYWORDS_NOWHERE, p->mode.end_is_name);
    if (node_is(node, "hcat") || node_is(node, "ncat")) {
        node->name = symbol_of(p->cx, node_is(node, "hcat") ? "row" : "nrow");
        return node_unary(p, "bracescat", node->start, node);
    }
    node->name = symbol_of(p->cx, node_is(node, "vcat") ? "bracescat" : "braces");
    return node;
}

Node *parse_curly(Parser *p, Node *type)
{
    List list = parse_list(p, advance(p), NULL);
    return add_arguments(p, node_unary(p, "curly", type->start, type), &list, KEYWORDS_NOWHERE);
}
