// activation.h: the state of one method's body while the builder walks it.
#pragma once

#include "opt/builder.h"

// One activation of a spec that is being inlined, or the root.
typedef struct {
    Spec *spec;
    Code *code;
    const Flow *flow;
    Node **slots;
    Paths *waiting;          // by block: the forward edges into it
    Path *headers;           // by block: a loop's header, and the phis of the variables that change in the loop
    const Path **written_in; // by slot: the header of the latest loop that changes it
    Paths returns;
    bool elides_checks;
    int at;      // the instruction being built
    Node *frame; // for a loop on its own, the pointer to the VM's slots
} Activation;

// ---- build.c. These and build_call give NULL, and leave no current block, if control never comes back.
Activation activate(Builder *b, Spec *spec);
Node *build_body(Builder *b, Activation *a);
Node *build_inline(Builder *b, Spec *spec, Node **args, bool elides_checks, const Site *caller);

// ---- build_call.c. `is_case` says that the call is for one member of a union.
Node *build_call(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case);

// ---- build_root.c
Builder builder_new(Inference *in, Arena *arena, const Spec *spec, Map *callees);
Graph *builder_finish(Builder *b, Node *result);
Node *add_parameter(Builder *b, int index, uint32_t offset, Type *type);

// ---- build_loop.c
void store_slot(Builder *b, Activation *a, int slot, Node *value);
bool is_seen_by_handler(const Activation *a, int slot);
Node *guessed_global(Builder *b, Activation *a, Binding *binding, const Fact *guess);
void leave_loop(Builder *b, Activation *a, int block);
void return_from_loop(Builder *b, Activation *a, const Instr *instr);

static inline Node *unset_constant(Builder *b)
{
    return node_constant(b->graph, b->facts->unset->value);
}
