// blocks.c: statement lists and control flow.
#include "syntax/parser.h"

static bool skip_separators(Parser *p)
{
    bool found = false;
    while (accept(p, '\n') || accept(p, ';'))
        found = true;
    return found;
}

Node *parse_block(Parser *p, ParseFunction *statement)
{
    Node *block = node_expr(p, "block", p->last->end);
    skip_separators(p);
    while (!is_closer(p, peek(p))) {
        node_add(p, block, node_line(p, peek(p)->start));
        node_add(p, block, statement(p));
        if (!skip_separators(p))
            break;
    }
    return block->args.count > 0 ? block : node_add(p, block, node_line(p, block->start));
}

// A string documents what follows it on the same line or the next.
Node *parse_documented(Parser *p, ParseFunction *statement)
{
    Node *text = statement(p);
    if (!text->is_string_literal)
        return text;
    Token *next = peek(p)->kind == '\n' ? token_after(p, peek(p)) : peek(p);
    if (next->kind == '\n' || is_closer(p, next))
        return text;
    skip_newlines(p);
    Node *call = node_add(p, node_core_macro(p, "@doc", text->start, node_line(p, text->start)), text);
    return node_add(p, call, statement(p));
}

static Node *parse_documented_expression(Parser *p)
{
    return parse_documented(p, parse_expression);
}

static Node *close_form(Parser *p, Node *form, const Token *keyword)
{
    expect_closer(p, TOKEN_END, keyword);
    form->start = keyword->start;
    return node_finish(p, form);
}

// A loop's body ends with the line of its `end`.
static Node *parse_loop_body(Parser *p, const Token *keyword, const char *head, Node *header)
{
    Node *body = parse_block(p, parse_expression);
    node_add(p, body, node_line(p, peek(p)->start));
    return close_form(p, node_binary(p, head, header, body), keyword);
}

static Node *parse_for(Parser *p, const Token *keyword)
{
    Node *header = node_expr(p, "block", peek(p)->start);
    parse_iterations(p, header);
    return parse_loop_body(p, keyword, "for", header->args.count == 1 ? header->args.items[0] : header);
}

static Node *parse_condition(Parser *p)
{
    if (peek(p)->kind == '\n' || is_closer(p, peek(p)))
        return fail_expecting(p, "a condition");
    return parse_binary(p, PREC_CONDITIONAL);
}

static Node *parse_if(Parser *p, const Token *keyword)
{
    Node *form = node_unary(p, "if", keyword->start, parse_condition(p)), *branch = form;
    node_add(p, form, parse_block(p, parse_expression));
    while (accept(p, TOKEN_ELSEIF)) {
        Node *next = node_expr(p, "elseif", p->last->start), *condition = parse_condition(p);
        node_add(p, next, node_binary(p, "block", node_line(p, condition->start), condition));
        node_add(p, branch, node_add(p, next, parse_block(p, parse_expression)));
        branch = next;
    }
    if (accept(p, TOKEN_ELSE)) {
        if (peek(p)->kind == TOKEN_IF)
            return fail_between(p, p->last->start, peek(p)->end, "use `elseif` instead of `else if`");
        node_add(p, branch, parse_block(p, parse_expression));
    }
    return close_form(p, form, keyword);
}

static bool at_statement_end(Parser *p)
{
    return peek(p)->kind == '\n' || is_closer(p, peek(p));
}

static Node *parse_let(Parser *p, const Token *keyword)
{
    Node *bindings = node_expr(p, "block", keyword->start);
    if (!at_statement_end(p)) {
        do {
            skip_newlines(p);
            node_add(p, bindings, parse_argument(p));
        } while (accept(p, ','));
    }
    if (!at_statement_end(p))
        return fail_expecting(p, "`;` or a new line after the variables of `let`");
    accept(p, '\n');
    if (bindings->args.count == 1) {
        Node *only = bindings->args.items[0];
        if (only->kind == NODE_SYMBOL || node_is(only, "=") || node_is(only, "::"))
            bindings = only;
    }
    return close_form(p, node_binary(p, "let", bindings, parse_block(p, parse_expression)), keyword);
}

static void parse_catch(Parser *p, Node *form)
{
    if (!at_statement_end(p)) {
        Node *variable = form->args.items[1] = parse_argument(p);
        if (variable->kind != NODE_SYMBOL && !node_is(variable, "$"))
            fail_between(p, variable->start, variable->end,
                         "expected a variable's name after `catch`; to run this instead, write `catch;` before it");
    }
    form->args.items[2] = parse_block(p, parse_expression);
}

// Expr(:try, body, variable, catch[, finally[, else]]), with `false` for what is absent.
static Node *parse_try(Parser *p, const Token *keyword)
{
    Node *form = node_unary(p, "try", keyword->start, parse_block(p, parse_expression));
    node_add(p, node_add(p, form, node_bool(p, false)), node_bool(p, false));
    bool has_catch = accept(p, TOKEN_CATCH);
    if (has_catch)
        parse_catch(p, form);
    if (!has_catch && peek(p)->kind == TOKEN_ELSE)
        return fail_at(p, peek(p), "the `else` of a `try` needs a `catch` before it");
    Node *otherwise = accept(p, TOKEN_ELSE) ? parse_block(p, parse_expression) : NULL;
    Node *cleanup = accept(p, TOKEN_FINALLY) ? parse_block(p, parse_expression) : NULL;
    if (!has_catch && accept(p, TOKEN_CATCH))
        parse_catch(p, form);
    else if (!has_catch && !cleanup && peek(p)->kind == TOKEN_END)
        return fail_at(p, keyword, "this `try` needs a `catch` or a `finally`");
    if (cleanup || otherwise)
        node_add(p, form, cleanup ? cleanup : node_bool(p, false));
    if (otherwise)
        node_add(p, form, otherwise);
    return close_form(p, form, keyword);
}

Node *parse_do(Parser *p, Node *call)
{
    const Token *keyword = advance(p);
    Mode outer = mode_switch(p, (Mode){0});
    Node *parameters = node_expr(p, "tuple", keyword->start);
    if (!at_statement_end(p)) {
        do
            node_add(p, parameters, parse_binary(p, PREC_RANGE));
        while (accept(p, ','));
    }
    accept(p, '\n');
    Node *function = close_form(p, node_binary(p, "->", parameters, parse_block(p, parse_expression)), keyword);
    p->mode = outer;
    return node_binary(p, "do", call, function);
}

static Node *parse_jump(Parser *p, const Token *keyword, bool colon_may_follow)
{
    Node *jump = node_expr(p, keyword->kind == TOKEN_BREAK ? "break" : "continue", keyword->start);
    if (at_statement_end(p) || (colon_may_follow && is_operator(peek(p), ":")))
        return jump;
    return fail_expecting(p, "the statement to end");
}

bool starts_keyword_form(Parser *p, Token *token)
{
    if (is_word(token, "mutable"))
        return token_after(p, token)->kind == TOKEN_STRUCT;
    if (is_word(token, "abstract") || is_word(token, "primitive"))
        return is_word(token_after(p, token), "type");
    return is_keyword(token) && token->kind <= TOKEN_WHILE && !(token->kind == TOKEN_BEGIN && p->mode.end_is_name);
}

static Node *choose_form(Parser *p, const Token *keyword, Mode outer)
{
    switch (keyword->kind) {
    case TOKEN_BEGIN: return close_form(p, parse_block(p, parse_documented_expression), keyword);
    case TOKEN_QUOTE:
        return close_form(p, node_unary(p, "quote", keyword->start, parse_block(p, parse_documented_expression)),
                          keyword);
    case TOKEN_IF: return parse_if(p, keyword);
    case TOKEN_FOR: return parse_for(p, keyword);
    case TOKEN_WHILE: return parse_loop_body(p, keyword, "while", parse_binary(p, PREC_CONDITIONAL));
    case TOKEN_LET: return parse_let(p, keyword);
    case TOKEN_TRY: return parse_try(p, keyword);
    case TOKEN_RETURN:
        return node_unary(p, "return", keyword->start, at_statement_end(p) ? node_nothing(p) : parse_expression(p));
    case TOKEN_BREAK:
    case TOKEN_CONTINUE: return parse_jump(p, keyword, outer.colon_ends);
    case TOKEN_FUNCTION:
    case TOKEN_MACRO: return parse_function(p, keyword);
    case TOKEN_CONST:
    case TOKEN_GLOBAL:
    case TOKEN_LOCAL: return parse_variables(p, keyword);
    case TOKEN_MODULE:
    case TOKEN_BAREMODULE: return parse_module(p, keyword);
    case TOKEN_IMPORT:
    case TOKEN_USING: return parse_import(p, keyword);
    case TOKEN_EXPORT: return parse_name_list(p, keyword);
    case TOKEN_DO: return fail_at(p, keyword, "`do` must follow a call, on the same line");
    default:
        if (keyword->kind == TOKEN_STRUCT || is_word(keyword, "mutable"))
            return parse_struct(p, keyword);
        return parse_abstract_or_primitive(p, keyword);
    }
}

Node *parse_keyword_form(Parser *p)
{
    if (!descend(p))
        return node_nothing(p);
    const Token *keyword = advance(p);
    Mode outer = mode_switch(p, (Mode){0});
    Node *form = choose_form(p, keyword, outer);
    p->mode = outer;
    p->depth--;
    return form;
}
