// emitter.h: what the files of the emitter share.
//
// One printer writes control flow and plain-bits work for every target. Each node
// is a C variable, declared at the top of its function, and blocks are labels. A
// Target supplies the rest: references and calls on the host, threads in a kernel.
#pragma once

#include "emit/emit.h"
#include "ir/liveness.h"

typedef struct Emitter Emitter;

typedef struct {
    const char *(*reference_type)(Emitter *e, const Type *type);  // the C type of what is not plain bits
    const char *(*reference)(Emitter *e, Value constant);         // ... and such a constant
    const char *(*fields)(Emitter *e, const Node *object);        // a char * to the fields of such a value
    bool (*node)(Emitter *e, const Node *node);                   // false leaves it to the shared printer
    void (*after_node)(Emitter *e, const Node *node);             // these two may be NULL
    void (*edge)(Emitter *e, const Block *from, const Block *to); // the moves of phis that are not plain bits
    void (*end)(Emitter *e, const Node *end);                     // OP_RETURN
} Target;

struct Emitter {
    Context *cx;
    const Target *target;
    Side side;
    Arena arena;              // for the strings that these functions return
    Text types, body, locals; // the unit's declarations; the current function's statements and variables
    Map type_names;
    int type_count, temporary_count;
    const Graph *graph;
    Liveness liveness;
    size_t payload_words; // the most that a throw in this function of a kernel hands over; 0 if it has no throw
    void *unit;           // the HostUnit or KernelUnit
};

void emitter_close(Emitter *e);
const char *formatted(Emitter *e, const char *format, ...) PRINTF_LIKE(2);
void line(Emitter *e, const char *format, ...) PRINTF_LIKE(2); // adds a statement to the body

// ---- types.c
const char *c_type(Emitter *e, const Type *type);
const char *c_value(Emitter *e, const Node *node);
const char *c_variable(Emitter *e, const Node *node);          // like c_value, but it has an address
const char *c_member(Emitter *e, const Type *type, int index); // ".f2"
const char *c_member_at(Emitter *e, const Type *type, uint32_t offset, const Type *leaf); // ".f2.e[1]"
const char *c_string(Emitter *e, const char *bytes, size_t length);
const char *c_identifier(Emitter *e, const char *name); // the letters, digits and underscores of a name

// A value of such a type takes no space, and has no variable.
static inline bool is_ghost(const Type *type)
{
    return type->is_concrete && type->is_bits && type->size == 0;
}

// ---- arithmetic.c
void emit_arithmetic(Emitter *e, const Node *node);

// ---- scratch.c. The last two are for SCRATCH_RECYCLED: once in each function, and before each node.
ScratchUse scratch_use(const Graphs *graphs);
void emit_scratch_entry(Emitter *e);
void emit_scratch_sweep(Emitter *e, const Node *node);

// ---- lockstep.c. The first stands in for emit_blocks. A row that is split between two forms is offered in pieces.
void emit_lockstep(Emitter *e, const Lockstep *plan, bool is_split);
const char *lockstep_row_length(Emitter *e, const Lockstep *plan);

// ---- throws.c. The tail follows the blocks of each function.
void emit_throw(Emitter *e, const Node *node);
void emit_throw_tail(Emitter *e);

// ---- watch.c
void emit_watch_before(Emitter *e, const Node *node);
void emit_watch_after(Emitter *e, const Node *node);

// ---- body.c
void begin_function(Emitter *e, const Graph *graph);
void emit_blocks(Emitter *e);
void emit_poll(Emitter *e, const Block *block); // if Loop.polls asks for one here
void emit_phi_moves(Emitter *e, const Block *from, const Block *to);
void emit_node(Emitter *e, const Node *node);
void end_function(Emitter *e, Text *out, const char *signature); // adds the function, with its variables
