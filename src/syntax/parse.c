// parse.c: the parser's entry points, and top-level statements.
#include "syntax/parse.h"

#include "object/error.h"
#include "syntax/parser.h"

static bool at_line_end(Parser *p)
{
    return peek(p)->kind == '\n' || peek(p)->kind == TOKEN_EOF;
}

// Statements that semicolons join on one line form a `toplevel` of their own.
static Node *parse_line(Parser *p)
{
    Node *line = node_expr(p, "toplevel", peek(p)->start);
    bool has_semicolon = false;
    while (!at_line_end(p)) {
        if (accept(p, ';')) {
            has_semicolon = true;
            continue;
        }
        node_add(p, line, parse_global_statement(p));
        if (!at_line_end(p) && peek(p)->kind != ';')
            fail_expecting(p, "the statement to end");
    }
    accept(p, '\n');
    return has_semicolon || line->args.count != 1 ? line : line->args.items[0];
}

static Value finish(Parser *p, const Node *tree)
{
    Context *cx = p->cx;
    Value result = p->has_failed ? NO_VALUE : node_to_value(p, tree);
    if (p->has_failed) {
        size_t length = p->message.length - (p->message.data[p->message.length - 1] == '\n');
        Value fields[] = {string_new(cx, p->message.data, length), value_bool(cx, p->is_incomplete)};
        if (fields[0].type)
            throw_new(cx, "ParseError", fields, COUNT_OF(fields));
        release(cx, fields[0]);
    }
    parser_close(p);
    return result;
}

Value parse_file(Context *cx, int file)
{
    Parser parser, *p = &parser;
    parser_open(p, cx, file, 0);
    Node *all = node_expr(p, "toplevel", p->text);
    for (skip_newlines(p); peek(p)->kind != TOKEN_EOF; skip_newlines(p)) {
        node_add(p, all, node_line(p, peek(p)->start));
        node_add(p, all, parse_line(p));
    }
    if (all->args.count == 0)
        node_add(p, all, node_line(p, p->text));
    return finish(p, all);
}

Value parse_statement(Context *cx, int file, size_t *offset)
{
    Parser parser, *p = &parser;
    parser_open(p, cx, file, *offset);
    skip_newlines(p);
    Node *statement = peek(p)->kind == TOKEN_EOF ? node_nothing(p) : parse_line(p);
    *offset = (size_t)((peek(p)->kind == TOKEN_EOF ? p->end : p->last->end) - p->text);
    return finish(p, statement);
}

Value parse_one_atom(Context *cx, int file, size_t *offset)
{
    Parser parser, *p = &parser;
    parser_open(p, cx, file, *offset);
    Node *atom = parse_atom(p);
    *offset = (size_t)(p->last->end - p->text);
    return finish(p, atom);
}
