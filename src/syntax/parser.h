// parser.h: what the parts of the parser share.
//
// The parser descends recursively and never backtracks. It builds Nodes, which have the
// shape of Exprs but live in an arena, and turns them into values once all went well.
//
// Only the first error counts. From then on the text seems to have ended, so every loop
// stops and every function returns some node, and no caller has to test for failure.
#pragma once

#include "object/context.h"
#include "syntax/lexer.h"

enum { NESTING_LIMIT = 2000 };

typedef enum { NODE_EXPR, NODE_SYMBOL, NODE_QUOTE, NODE_LINE, NODE_BITS, NODE_STRING, NODE_CORE_NAME } NodeKind;

typedef struct Node Node;
typedef VEC(Node *) NodeList;

struct Node {
    NodeKind kind;
    bool is_parenthesized;
    bool is_string_literal;  // may be a docstring
    const char *start, *end; // in the source
    Symbol *name;            // an Expr's head, a symbol, or a name in Core
    NodeList args;           // of an Expr; a QuoteNode has one
    Type *type;              // of plain bits
    const void *bytes;       // of plain bits or a string
    size_t length;
};

// How the surroundings change what tokens mean. {0} is the mode of a statement.
typedef struct {
    bool colon_ends;       // in `a ? b : c`
    bool where_ends;       // on the right of `where`
    bool for_ends;         // a `for` starts a generator, and so ends a macro's arguments
    bool space_separates;  // in `[a -b]` and `@m a -b`
    bool newline_is_space; // inside parentheses
    bool end_is_name;      // `begin` and `end`, inside an index
} Mode;

typedef struct {
    Context *cx;
    int file;
    const char *text, *end;
    Arena arena;
    Token *last; // the last one consumed; those ahead hang off it
    Mode mode;
    int depth;
    int first_line;          // the number of the line that starts at lines.items[0]
    VEC(const char *) lines; // where each starts, as far as has been asked
    bool has_failed, is_incomplete;
    Text message;
    Token eof;
} Parser;

// ---- cursor.c: tokens and errors.
void parser_open(Parser *p, Context *cx, int file, size_t offset);
void parser_close(Parser *p);
Token *token_after(Parser *p, Token *token); // the very next, even a line feed
Token *peek_after(Parser *p, Token *token);  // the next that counts in this mode
Token *peek(Parser *p);
Token *peek_past_newlines(Parser *p);
Token *advance(Parser *p);
bool accept(Parser *p, int kind);
void skip_newlines(Parser *p);
void resume_at(Parser *p, const char *at); // after reading characters directly
void expect_closer(Parser *p, int kind, const Token *opener);
Mode mode_switch(Parser *p, Mode mode); // returns the old one
bool descend(Parser *p);                // false past the nesting limit; else the caller decrements `depth` later

bool is_operator(const Token *token, const char *spelling); // with no dot or suffix
bool is_word(const Token *token, const char *word);
bool is_closer(const Parser *p, const Token *token); // ends whatever expression comes before it
int line_at(Parser *p, const char *at);
Span span_between(Parser *p, const char *start, const char *end);

// Each returns a placeholder. Failing at the end of the text marks the input as incomplete.
Node *fail_between(Parser *p, const char *start, const char *end, const char *format, ...) PRINTF_LIKE(4);
Node *fail_at(Parser *p, const Token *token, const char *message);
Node *fail_expecting(Parser *p, const char *what);
Node *fail_unclosed(Parser *p, const Token *opener, const char *message);

// ---- nodes.c. A new node ends at the last token consumed.
Node *node_expr(Parser *p, const char *head, const char *start);
Node *node_add(Parser *p, Node *node, Node *arg); // returns `node`, as do the next two
Node *node_insert(Parser *p, Node *node, int index, Node *arg);
Node *node_finish(Parser *p, Node *node); // extends it to the last token consumed
Node *node_unary(Parser *p, const char *head, const char *start, Node *arg);
Node *node_binary(Parser *p, const char *head, Node *left, Node *right);
Node *node_symbol(Parser *p, const char *text);
Node *node_name(Parser *p, const char *text, size_t length); // normalised
Node *node_token(Parser *p, const Token *token);             // its text, as a symbol
Node *node_affixed(Parser *p, const char *prefix, const Node *symbol, const char *suffix);
Node *node_quote(Parser *p, Node *quoted);
Node *node_line(Parser *p, const char *at);
Node *node_bits(Parser *p, Type *type, const void *bytes);
Node *node_bool(Parser *p, bool truth);
Node *node_nothing(Parser *p);
Node *node_string(Parser *p, const char *bytes, size_t length);
Node *node_core_macro(Parser *p, const char *name, const char *start, Node *line);
bool node_is(const Node *node, const char *head);
Value node_to_value(Parser *p, const Node *node); // NO_VALUE after a failure or a throw

// ---- binary.c, from the loosest level to the tightest.
Node *parse_expression(Parser *p); // with bare tuples: `a, b = c, d`
Node *parse_argument(Parser *p);   // stops at a comma
Node *parse_binary(Parser *p, Precedence loosest);
Node *function_body(Parser *p, Node *body, const char *start);
bool is_signature(const Node *node);

// ---- unary.c
Node *parse_operand(Parser *p);
Node *parse_where_clauses(Parser *p, Node *body);
Node *parse_prefixed(Parser *p); // `$x`, `&x`, `::T` or an atom
Node *parse_call(Parser *p);

// ---- postfix.c
Node *parse_postfix(Parser *p, Node *node);
Node *parse_macro_call(Parser *p);
Node *parse_macro_name(Parser *p); // after the `@`

// ---- atoms.c
Node *parse_atom(Parser *p);
Node *parse_quoted_atom(Parser *p); // keywords and syntactic operators are names here

// ---- lists.c: what is between parentheses, or separated by commas.
typedef struct {
    const Token *opener;
    NodeList items;
    VEC(int) semicolons; // how many items precede each
    bool has_comma;
} List;

typedef enum { KEYWORDS_NOWHERE, KEYWORDS_AFTER_SEMICOLON, KEYWORDS_BEFORE_SEMICOLON, KEYWORDS_EVERYWHERE } Keywords;

List parse_list(Parser *p, const Token *opener, Node *first); // up to and with the closer; `first` may be NULL
// Parentheses that are no call's leave it to their surroundings whether a macro takes a `for`: `(@time for ... end)`.
List parse_parenthesized_list(Parser *p, const Token *opener);
Node *add_arguments(Parser *p, Node *node, const List *list, Keywords keywords); // where `a=b` becomes `kw`
Node *parenthesized(Parser *p, const List *list);                                // a tuple, a block or the one item
Node *parse_parentheses(Parser *p);
Node *parse_generator(Parser *p, Node *item);
void parse_iterations(Parser *p, Node *parent);

// ---- arrays.c
Node *parse_array(Parser *p);
Node *parse_index(Parser *p, Node *object);
Node *parse_braces(Parser *p);
Node *parse_curly(Parser *p, Node *type);

// ---- blocks.c
typedef Node *ParseFunction(Parser *p);
bool starts_keyword_form(Parser *p, Token *token);
Node *parse_keyword_form(Parser *p);
Node *parse_block(Parser *p, ParseFunction *statement);
Node *parse_documented(Parser *p, ParseFunction *statement);
Node *parse_do(Parser *p, Node *call);

// ---- declarations.c: each is called after its keyword.
Node *parse_function(Parser *p, const Token *keyword);
Node *parse_struct(Parser *p, const Token *keyword);
Node *parse_abstract_or_primitive(Parser *p, const Token *keyword);
Node *parse_variables(Parser *p, const Token *keyword);

// ---- modules.c
Node *parse_module(Parser *p, const Token *keyword);
Node *parse_import(Parser *p, const Token *keyword);
Node *parse_name_list(Parser *p, const Token *keyword);
Node *parse_global_statement(Parser *p);

// ---- strings.c and numbers.c
Node *parse_string(Parser *p);
Node *parse_raw_string(Parser *p); // in quotes or backticks
Node *parse_character(Parser *p);
Node *parse_number(Parser *p, const Token *sign); // `sign` is consumed already, or NULL
