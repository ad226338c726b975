// tree.h: the tree that lowering works on.
//
// An Expr is first copied into Nodes, which live in an arena and so need no counting.
// Rules then rewrite the surface forms (S_*) until only core forms (N_*) are left. A
// rule may use a subtree any number of times, since `desugar` copies what it visits.
//
// The first error throws and sets Lowering.failed. The rules carry on with harmless
// nodes, and the driver of each pass stops.
#pragma once

#include "ir/code.h"

// clang-format off
//    kind            head                    arguments  rule
#define SURFACE_FORMS(X) \
    X(CALL,           "call",                 1, -1,     rewrite_call) \
    X(ASSIGN,         "=",                    2, 2,      rewrite_assignment) \
    X(INDEX,          "ref",                  1, -1,     rewrite_index) \
    X(TYPED,          "::",                   1, 2,      rewrite_assertion) \
    X(DOT,            ".",                    1, 2,      rewrite_dot) \
    X(TUPLE,          "tuple",                0, -1,     rewrite_tuple) \
    X(CURLY,          "curly",                1, -1,     rewrite_curly) \
    X(IF,             "if",                   2, 3,      rewrite_if) \
    X(RETURN,         "return",               0, 1,      rewrite_return) \
    X(AND,            "&&",                   0, -1,     rewrite_logic) \
    X(OR,             "||",                   0, -1,     rewrite_logic) \
    X(FUNCTION,       "function",             1, 2,      rewrite_function) \
    X(FOR,            "for",                  2, 2,      rewrite_for) \
    X(WHERE,          "where",                1, -1,     rewrite_where) \
    X(KEYWORD,        "kw",                   2, 2,      rewrite_misplaced) \
    X(PARAMETERS,     "parameters",           0, -1,     rewrite_misplaced) \
    X(SPLAT,          "...",                  1, 1,      rewrite_misplaced) \
    X(ELSEIF,         "elseif",               2, 3,      rewrite_if) \
    X(WHILE,          "while",                2, 2,      rewrite_while) \
    X(LET,            "let",                  2, 2,      rewrite_let) \
    X(TRY,            "try",                  3, 5,      rewrite_try) \
    X(TRYFINALLY,     "tryfinally",           2, 2,      rewrite_tryfinally) \
    X(ARROW,          "->",                   2, 2,      rewrite_arrow) \
    X(DO,             "do",                   2, 2,      rewrite_do) \
    X(MACRO,          "macro",                1, 2,      rewrite_macro) \
    X(STRING,         "string",               0, -1,     rewrite_string) \
    X(COMPARISON,     "comparison",           3, -1,     rewrite_comparison) \
    X(SUBTYPE,        "<:",                   1, 2,      rewrite_operator) \
    X(SUPERTYPE,      ">:",                   1, 2,      rewrite_operator) \
    X(LONG_ARROW,     "-->",                  2, 2,      rewrite_operator) \
    X(ADJOINT,        "'",                    1, 1,      rewrite_adjoint) \
    X(DOT_ASSIGN,     ".=",                   2, 2,      rewrite_dot_assignment) \
    X(DOT_AND,        ".&&",                  2, 2,      rewrite_broadcast) \
    X(DOT_OR,         ".||",                  2, 2,      rewrite_broadcast) \
    X(LOCAL,          "local",                0, -1,     rewrite_declaration) \
    X(GLOBAL,         "global",               0, -1,     rewrite_declaration) \
    X(CONST,          "const",                1, 1,      rewrite_const) \
    X(OUTER,          "outer",                1, 1,      rewrite_misplaced) \
    X(VECTOR,         "vect",                 0, -1,     rewrite_vector) \
    X(HCAT,           "hcat",                 0, -1,     rewrite_concatenation) \
    X(VCAT,           "vcat",                 0, -1,     rewrite_concatenation) \
    X(NCAT,           "ncat",                 1, -1,     rewrite_concatenation) \
    X(TYPED_HCAT,     "typed_hcat",           1, -1,     rewrite_concatenation) \
    X(TYPED_VCAT,     "typed_vcat",           1, -1,     rewrite_concatenation) \
    X(TYPED_NCAT,     "typed_ncat",           2, -1,     rewrite_concatenation) \
    X(ROW,            "row",                  0, -1,     rewrite_misplaced) \
    X(NROW,           "nrow",                 1, -1,     rewrite_misplaced) \
    X(GENERATOR,      "generator",            2, -1,     rewrite_generator) \
    X(FLATTEN,        "flatten",              1, 1,      rewrite_generator) \
    X(FILTER,         "filter",               2, -1,     rewrite_misplaced) \
    X(COMPREHENSION,  "comprehension",        1, -1,     rewrite_comprehension) \
    X(TYPED_COMPREHENSION, "typed_comprehension", 2, -1, rewrite_comprehension) \
    X(STRUCT,         "struct",               3, 3,      rewrite_struct) \
    X(ABSTRACT,       "abstract",             1, 1,      rewrite_abstract) \
    X(PRIMITIVE,      "primitive",            2, 2,      rewrite_primitive) \
    X(ATOMIC,         "atomic",               1, 1,      rewrite_misplaced) \
    X(NEW,            "new",                  1, -1,     rewrite_new) \
    X(SPLAT_NEW,      "splatnew",             2, 2,      rewrite_new) \
    X(PRESERVE,       "gc_preserve",          1, -1,     rewrite_preserve) \
    X(META,           "meta",                 0, -1,     rewrite_meta) \
    X(GENERATED,      "generated",            0, 0,      rewrite_misplaced) \
    X(UPDATE,         "+=",                   2, 2,      rewrite_update) /* any operator; `name` is the head */
// clang-format on

typedef enum {
    N_CONSTANT,       // `value`
    N_NAME,           // `name`, until scopes are resolved
    N_TEMPORARY,      // known by its address, until scopes are resolved
    N_GLOBAL,         // `module`, `name`
    N_LOCAL,          // `variable`
    N_PROPERTY,       // object; `name`
    N_BLOCK,          // statements...
    N_CALL,           // function, arguments...
    N_IF,             // condition, yes, no
    N_DEFINE,         // temporary, its first value
    N_ASSIGN,         // name, global or temporary; value
    N_CONST,          // name or global, value; with NODE_SOFT, a local is simply assigned
    N_DECLARE_LOCAL,  // name
    N_DECLARE_GLOBAL, // name or global
    N_DECLARE_TYPE,   // name or global, type
    N_REQUIRE_LOCAL,  // name, after `for outer`
    N_SCOPE,          // body; NODE_SOFT for a loop or `try`
    N_LET,            // name, value from outside the new scope, body
    N_LOOP,           // condition, body, step; NODE_INNER if `break` leaves the loop around it too
    N_BREAK,
    N_CONTINUE,
    N_RETURN,  // value
    N_LABEL,   // name
    N_GOTO,    // name
    N_TRY,     // body, handler, and perhaps what follows the body if nothing was thrown
    N_CAUGHT,  // the exception, first thing in a handler
    N_FINALLY, // body, cleanup
    N_IS_DEFINED,
    N_IS_LOCAL,
    N_ALL_LOCALS,
    N_INBOUNDS, // body
    N_BOUNDSCHECK,
    N_LATEST_WORLD,
    N_SOFT_SCOPE, // from here on, top-level loops assign to globals that exist
    N_TOP_LEVEL,  // body, which a function must not hold; `name` says what it is
    N_FUNCTION,   // name, global, or `nothing`; methods...
    N_METHOD,     // signature, body; `header`
    N_SELF_TYPE,  // in a signature, the type of the function being defined
    S_INDEXED,    // an index, what `end` means in it, what `begin` does
    S_RETURNING,  // a method's body, the temporary that holds its declared return type
#define AS_KIND(kind, head, min, max, rule) S_##kind,
    SURFACE_FORMS(AS_KIND)
#undef AS_KIND
} NodeKind;

enum {
    NODE_SOFT = 1,
    NODE_INNER = 2,
    NODE_STABLE = 4,      // a global that is known to be constant, though perhaps not defined yet
    NODE_ASSIGNS = 8,     // somewhere inside, a named local is assigned
    NODE_ANONYMOUS = 16,  // a function with no name
    NODE_CONST_NAME = 32, // a name that `const` assigns
    NODE_CATCH_NAME = 64, // one that `catch` assigns: to a local in sight, as in Julia, but to no global unasked
};

typedef struct Node Node;
typedef VEC(Node *) Nodes;
typedef VEC(Symbol *) Symbols;

typedef struct {
    Symbol *name;
    Symbols arguments, statics;
    int self_index; // the argument that holds the closure
    bool is_vararg;
    unsigned flags; // METHOD_*
} MethodHeader;

struct Node {
    NodeKind kind;
    unsigned flags;
    Span span;
    int count;
    Node **args;
    Symbol *name;
    union {
        Value value; // borrowed
        Module *module;
        struct Variable *variable;
        struct Scope *scope;
        struct {
            const MethodHeader *header;
            struct Function *function;
        };
        struct {
            struct Closure *closure;
            Nodes *hoisted; // methods of closures, defined just before this function or loop
        };
    };
};

typedef struct {
    Context *cx;
    Module *module;
    Arena arena;
    VEC(Value) held;
    Span span; // given to new nodes and to errors
    bool failed;
    Symbol *last_file; // saves looking up the file of each LineNumberNode
    int last_file_number;
    Node *indexed;     // the innermost S_INDEXED
    Node *return_type; // of the method being rewritten
} Lowering;

// ---- tree.c
void lowering_close(Lowering *l);
Node *fail(Lowering *l, const char *format, ...) PRINTF_LIKE(2);
bool must_stop(Lowering *l);          // after an error, or when the stack is full
Value hold(Lowering *l, Value value); // takes the reference, until lowering ends
Span span_prefer(Context *cx, Span outer, Span inner);
Symbol *unused_name(Lowering *l, const char *prefix); // in the module

Node *node_new(Lowering *l, NodeKind kind, Node *const *args, int count);
Node *node_copy(Lowering *l, const Node *node); // with its own list of arguments
Node *node_flagged(Node *node, unsigned flags);
Node *constant(Lowering *l, Value value);
Node *nothing_node(Lowering *l);
Node *bool_node(Lowering *l, bool truth);
Node *int_node(Lowering *l, int64_t integer);
Node *symbol_node(Lowering *l, Symbol *symbol);
Node *module_node(Lowering *l, Module *module);
Node *name_node(Lowering *l, Symbol *name);
Node *named(Lowering *l, const char *name);
Node *global_node(Lowering *l, Module *module, Symbol *name);
Node *core_global(Lowering *l, const char *name);
Node *base_global(Lowering *l, const char *name);
Node *property_node(Lowering *l, Node *object, const char *name);
Node *temporary(Lowering *l);
Node *evaluate_once(Lowering *l, Nodes *statements, Node *value);        // what stands for the value afterwards
Node *evaluate_unless_name(Lowering *l, Nodes *statements, Node *value); // for where Julia reads a name at each use
Node *block_ending(Lowering *l, Nodes *statements, Node *last);
Node *call_node(Lowering *l, Node *function, Node *const *args, int count);
Node *tuple_node(Lowering *l, Node *const *items, int count);
Node *converted(Lowering *l, Node *type, Node *value);
Node *throw_node(Lowering *l, const char *type_name, Node *const *fields, int count);

bool is_variable(const Node *node); // a name or a global
bool is_named(const Node *node, const char *name);
bool is_underscore(const Node *node);
bool is_symbol_constant(const Lowering *l, const Node *node);
bool defines_method(const Node *node);
bool has_splat(Node *const *nodes, int count);
bool mentions(Lowering *l, const Node *node, const Symbol *name);
bool any_mentions(Lowering *l, Node *const *nodes, int count, const Symbol *name);
const char *node_head(const Node *node);

#define LIST(...) (Node *[]){__VA_ARGS__}, (int)(sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))
#define NODE(l, kind, ...) node_new(l, kind, LIST(__VA_ARGS__))
#define CALL(l, function, ...) call_node(l, function, LIST(__VA_ARGS__))
#define CORE(l, name, ...) CALL(l, core_global(l, name), __VA_ARGS__)
#define BASE(l, name, ...) CALL(l, base_global(l, name), __VA_ARGS__)

static inline void add(Lowering *l, Nodes *nodes, Node *node)
{
    vec_push_in(&l->arena, nodes, node);
}

static inline void add_all(Lowering *l, Nodes *nodes, Node *const *items, int count)
{
    for (int i = 0; i < count; i++)
        add(l, nodes, items[i]);
}

// ---- The passes, in order.
Node *import_expr(Lowering *l, Value expr);
Node *import_quoted(Lowering *l, Value expr);
Node *desugar(Lowering *l, Node *node);
