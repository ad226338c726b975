// builder.h: what the files that turn inferred code into a graph share.
//
// The builder inlines as it goes, and keeps immutable structs and unions virtual:
// an OP_PACK or OP_UNION node that is in no block, and just lists its parts.
// Reading a field or testing a member then costs nothing, and where paths join
// each part gets its own phi. A virtual value becomes real only where an
// operation needs it whole.
#pragma once

#include "ir/graph.h"
#include "opt/infer.h"

typedef struct {
    Inference *in;
    Facts *facts;
    Context *cx;
    Graph *graph;
    Block *block; // where nodes go; NULL where control can't reach
    Site place;   // of the instruction being built
    const Site *site;
    Arena scratch; // for activations and paths; each inlined call gives back what it took
    Map tags;      // a union member's type to its tag
    Map *callees;  // in a kernel, a Spec to its Graph
} Builder;

// Paths that are about to meet, each with its values.
typedef struct {
    Block *block;
    Node **values;
} Path;
typedef VEC(Path) Paths;

// ---- nodes.c
const Site *current_site(Builder *b);
Node *add_node(Builder *b, Op op, Type *type, Node *const *args, int count); // makes the arguments real
Node *add_binary(Builder *b, Op op, Node *x, Node *y);                       // arithmetic
Node *add_select(Builder *b, Node *condition, Node *x, Node *y);
Node *constant_int(Builder *b, int64_t integer);
Node *constant_bool(Builder *b, bool truth);
Node *undefined(Builder *b, Type *type);
void end_block(Builder *b, Op op, Node *operand);
void end_with_jump(Builder *b, Block *target);
// Goes on where the Bool holds, and returns the block for where it does not. Either may be NULL.
Block *branch_on(Builder *b, Node *condition);
void throw_struct(Builder *b, const char *type_name, Node *const *fields, int count);

// ---- virtual.c
Node *pack(Builder *b, Type *type, Node *const *fields);
Node *pack_tuple(Builder *b, Node *const *items, int count);
Node *field_of(Builder *b, Node *object, int index); // `object` has a concrete type
void set_field_of(Builder *b, Node *object, int index, Node *value);
Node *materialise(Builder *b, Node *value);
Node *narrow(Builder *b, Node *value, const Fact *fact);      // the same value, where `fact` is known to hold
Node *is_member(Builder *b, Node *value, const Fact *member); // a Bool
Node *union_tag(Builder *b, Type *key);
Type *union_key(Builder *b, const Node *member);
bool is_split_up(const Type *type); // whether values of this type are kept as their fields

// ---- joins.c
void path_add(Builder *b, Paths *paths, Node *const *values, int count); // control leaves the current block
bool paths_join(Builder *b, const Paths *paths, const Fact *const *facts, Node **values, int count); // false if none
Node *paths_join_one(Builder *b, const Paths *paths, const Fact *fact);                              // NULL if none
Node *phis_for(Builder *b, Block *block, const Fact *fact);
Node *conform(Builder *b, Node *value, const Fact *fact); // takes `value` apart as phis_for(fact) would
void feed_phis(Builder *b, Node *phis, Node *conformed);

// ---- build_builtin.c. The first gives NULL, and leaves no current block, if the call never returns.
Node *build_builtin(Builder *b, const Call *call, Node **args);
Node *global_value(Builder *b, Binding *binding);

// ---- build_root.c and build_loop.c
Graph *build_function(Inference *in, Arena *arena, Spec *spec, Map *callees);
Graph *build_kernel(Inference *in, Arena *arena, Spec *spec, Map *callees); // its parameters are scalars
// Takes a Ptr{Any} to a frame's slots, and gives the instruction at which the frame goes on.
Graph *build_loop(Inference *in, Arena *arena, Spec *spec);
