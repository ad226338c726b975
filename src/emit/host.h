// host.h: what the files of the host target share.
#pragma once

#include "emit/emitter.h"
#include "emit/ownership.h"

typedef struct {
    Emitter emitter;
    Ownership ownership; // of the current function
} HostEmitter;

// ---- host_values.c
int constant_number(Emitter *e, Value value);          // its place in Runtime.constants
const char *pointer_to(Emitter *e, const void *thing); // an address, which the code finds among its constants
const char *box(Emitter *e, const Type *type, const char *variable); // as a Value
bool boxing_allocates(const Node *node);
const char *boxed(Emitter *e, const Node *node);                       // borrowed, unless boxing_allocates
const char *owned_as(Emitter *e, const Node *node, const Type *type);  // a new reference, in the form that `type` has
void assign_variable(Emitter *e, const Node *node, const char *value); // from a Value, with no counting
void assign_borrowed(Emitter *e, const Node *node, const char *value);
void assign_owned(Emitter *e, const Node *node, const char *value);
void hold_variable(Emitter *e, const Node *node); // notes the count that came with its value
void release_variable(Emitter *e, const Node *node);
// Leaves the function with the exception that is in the context. `first` is C to run before that, or "".
void fail_if(Emitter *e, const char *condition, const char *first, const Site *site);

// Where `held` keeps the node's count; -1 if it has none.
static inline int held_at(const Emitter *e, const Node *node)
{
    return node->block ? ((const HostEmitter *)e)->ownership.places[node->id] - 1 : -1;
}

static inline bool is_owned(const Emitter *e, const Node *node)
{
    return held_at(e, node) >= 0;
}

// ---- host_calls.c
const char *function_name(Emitter *e, const Graph *graph);
void emit_call(Emitter *e, const Node *node); // of any kind, or an op that the runtime evaluates
