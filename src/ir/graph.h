// graph.h: the typed form of the IR, in SSA, which the optimiser works on and the emitter prints.
//
// A node's type is concrete, or Any for a boxed value; a node of concrete type may
// be used wherever a boxed one is expected. Constants and OP_UNDEFINED belong to no
// block. A phi has one operand for each predecessor, in order. Operands that name
// something (a maths function, a cast's type) are constants, as in the primitives.
#pragma once

#include "ir/code.h"
#include "ir/recipe.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct Graph Graph;
typedef VEC(Node *) Nodes;
typedef VEC(Block *) Blocks;

enum {
    NODE_MAY_BE_UNSET = 1,     // a load that throws UndefRefError if it finds nothing
    NODE_MAY_BE_UNDEFINED = 2, // a phi for one member of a union, which is garbage while another is held
    NODE_IS_LOCAL = 4,         // an allocation that nothing outlives, so it can be a C variable
    NODE_IS_EXPOSED = 8,       // raw pointers into it may exist, so it is released late
    NODE_NO_OVERFLOW = 16,     // signed arithmetic that is known not to wrap
    NODE_NEVER_RETURNS = 32,   // a call that is known to throw
};

struct Node {
    Op op;
    int id;
    unsigned effects, flags;
    Type *type;
    Nodes args;
    Block *block;
    const Site *site;
    Node *replacement; // see graph_apply_replacements
    union {
        Value value;          // OP_CONSTANT
        Binding *binding;     // OP_GET_GLOBAL, OP_SET_GLOBAL, OP_IS_SET
        Instance *instance;   // OP_INVOKE on the host
        Graph *callee;        // OP_INVOKE in a kernel
        const Recipe *recipe; // OP_RAISE
        const char *why;      // OP_CALL: why the method is not known, if not for the types
        struct {
            uint32_t offset; // OP_EXTRACT, OP_READ_FIELD, OP_WRITE_FIELD; a kernel's OP_PARAMETER
            int index;       // OP_PARAMETER: which argument
        };
    };
};

typedef struct Loop {
    Block *header, *preheader; // the preheader is the only way in, and only jumps to the header
    struct Loop *outer;
    int depth;
    Blocks blocks;                                               // in order, with those of inner loops
    bool is_brief;                                               // set by find_brief_loops
    bool runs_finalizers;                                        // set by find_finalizing_loops
    enum { POLLS_NEVER, POLLS_ON_ENTRY, POLLS_EACH_TURN } polls; // set by find_polled_loops
} Loop;

struct Block {
    int id;
    Nodes phis, nodes;
    Node *end;      // OP_JUMP, OP_BRANCH, OP_RETURN or OP_UNREACHABLE
    Block *next[2]; // a branch goes to the first if its condition holds
    Blocks preds;

    // Set by graph_analyse.
    Block *dominator;
    int depth;                 // in the dominator tree
    int tree_first, tree_size; // its subtree, in preorder
    Loop *loop;                // the innermost
    bool is_cold;              // every path from here throws
};

struct Graph {
    Context *cx;
    Arena *arena; // shared with a kernel's callees
    const char *name;
    Side side;
    Nodes params;
    int arg_count;
    Type *result;
    Blocks blocks;     // after graph_analyse: reachable ones, each before those it dominates; loops are contiguous
    VEC(Loop *) loops; // outer before inner
    int node_count;
    Node *constants[64]; // recent ones, by hash, which are shared
};

Graph *graph_new(Context *cx, Arena *arena, const char *name, Side side);
Block *block_new(Graph *graph);
Node *graph_node(Graph *graph, Op op, Type *type, Node *const *args, int count); // in no block yet
Node *node_constant(Graph *graph, Value value);                                  // keeps the value until teardown
void block_append(Graph *graph, Block *block, Node *node);
void block_prepend(Graph *graph, Block *block, Node *node);
void block_link(Graph *graph, Block *from, int which, Block *to);
void block_unlink(Block *from, int which); // with the phi operands for that edge

void block_take_end(Block *to, Block *from);            // with its successors
Block *block_split(Graph *graph, Block *block, int at); // moves the nodes from `at` on into a new block

// The copies are noted by the originals' ids. Edges and operands that lead outside `blocks` stay as they are, and are
// the caller's to link up.
void blocks_copy(Graph *graph, const Blocks *blocks, Block **block_copies, Node **node_copies);
Graph *graph_copy(const Graph *graph, Arena *arena, Node **node_copies);

void graph_apply_replacements(Graph *graph); // drops each replaced node, and points its users at the replacement
void graph_analyse(Graph *graph);            // order, dominators, loops and cold blocks
bool loop_contains(const Loop *loop, const Block *block); // false for no block

void graph_print(Text *out, const Graph *graph);
bool graph_verify(const Graph *graph, Text *problem); // of an analysed graph

static inline bool block_dominates(const Block *a, const Block *b)
{
    return a->tree_first <= b->tree_first && b->tree_first < a->tree_first + a->tree_size;
}

// Whether native code can take over from the VM at its header.
static inline bool loop_is_resumable(const Loop *loop)
{
    return !loop->outer && !loop->is_brief;
}

// The bits of Context.attention that host code acts on between its turns.
static inline int loop_attention(const Loop *loop)
{
    return loop->runs_finalizers ? ~0 : ~ATTENTION_FINALIZERS;
}

static inline Node *node_resolve(Node *node)
{
    while (node->replacement)
        node = node->replacement;
    return node;
}

static inline Node *node_arg(const Node *node, int i)
{
    return node->args.items[i];
}

// A block's phis, nodes and end, as one list.
static inline int block_length(const Block *block)
{
    return block->phis.count + block->nodes.count + 1;
}

static inline Node *block_node(const Block *block, int i)
{
    int at = i - block->phis.count;
    return at < 0 ? block->phis.items[i] : at < block->nodes.count ? block->nodes.items[at] : block->end;
}

static inline int block_successors(const Block *block)
{
    return block->next[1] ? 2 : block->next[0] ? 1 : 0;
}

static inline int block_pred_index(const Block *block, const Block *pred)
{
    int i = 0;
    while (block->preds.items[i] != pred)
        i++;
    return i;
}

static inline bool node_is_removable(const Node *node)
{
    return !(node->effects & (FX_THROWS | FX_WRITES | FX_CALLS | FX_CONVERGENT));
}

// Whether a kernel would keep such a value in a thread's own memory. Other references are constants there.
static inline bool is_kernel_object(const Context *cx, const Type *type)
{
    return type->is_concrete && type->storage == STORED_COUNTED && type->name->is_mutable && type != cx->types.String;
}

// A primitive type of any other size is only bytes to generated code.
static inline bool type_is_c_scalar(const Type *type)
{
    return type->scalar && type->size <= 16 && !(type->size & (type->size - 1));
}

// Whether it is an integer constant of at most 64 bits, which `*integer` then receives with its sign.
bool node_is_integer(const Node *node, int64_t *integer);
