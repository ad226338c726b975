// emit.h: from a resolved tree to instructions.
//
// Each node is emitted towards a destination: a slot, nowhere, or the caller.
#pragma once

#include "lower/scope.h"

enum { TO_NOWHERE = NO_SLOT, TO_CALLER = -2 };

typedef struct {
    int position;      // -1 until it is placed
    VEC(int) jumps;    // that wait for the position
    struct Try *tries; // those that it is inside
} Label;

typedef struct Loop {
    Label *exit, *next;
} Loop;

// A way out of a `try` that must pass through its `finally` first.
typedef struct {
    Label *target; // NULL for a return
    int result;    // the slot that keeps a return's value: its own, since the `finally` may begin another return
} Departure;

typedef struct Try {
    struct Try *outer;
    Label cleanup;
    int reason; // a slot that holds REASON_*, or REASON_DEPARTURE + an index into `departures`
    VEC(Departure) departures;
} Try;

typedef struct {
    Lowering *l;
    Function *function;
    Code *code;
    Map places; // Variable to the Operand that holds it, or its box
    Map labels; // Symbol to Label
    VEC(const Node *) gotos;
    Loop *loop;
    Try *tries;             // with a `finally`, innermost first
    int caught;             // the slot of the innermost handler's exception
    const Node *definition; // the method whose signature is being emitted
    Operand defined_function;
    bool is_dead, is_inbounds;
} Emitter;

// ---- emit.c
void emit_to(Emitter *e, Node *node, int dest);
Operand emit_value(Emitter *e, Node *node);
void emit_body(Emitter *e, Node *body); // finishes the code, and frees the emitter
int emit(Emitter *e, Op op, int dest, const Operand *operands, int count);
void emit_result(Emitter *e, Op op, int dest, const Operand *operands, int count); // `dest` may be TO_CALLER
Operand emit_core_call(Emitter *e, const char *name, const Operand *args, int count);
void deliver(Emitter *e, Operand value, int dest);
int new_slot(Emitter *e, Symbol *name);
Operand constant_operand(Emitter *e, Value value);
Operand nothing_operand(Emitter *e);

#define OPERANDS(...) (Operand[]){__VA_ARGS__}, (int)(sizeof((Operand[]){__VA_ARGS__}) / sizeof(Operand))

// ---- emit_variables.c
void set_place(Emitter *e, const Variable *variable, Operand place);
Operand place_of(Emitter *e, const Variable *variable);
void emit_scope_entry(Emitter *e, const Scope *scope);
Operand emit_read(Emitter *e, const Variable *variable);
void emit_write(Emitter *e, const Variable *variable, Operand value);
void emit_assignment(Emitter *e, Node *node, int dest);
void emit_is_defined(Emitter *e, Node *node, int dest);

// ---- emit_control.c
Label label_new(const Emitter *e);
void emit_jump(Emitter *e, Label *label);
void emit_jump_unless(Emitter *e, Operand condition, Label *label);
void place_label(Emitter *e, Label *label);
void emit_return(Emitter *e, Operand value);
void emit_control(Emitter *e, Node *node, int dest);
void check_gotos(Emitter *e);

// ---- emit_methods.c
Code *emit_method(Lowering *l, const Node *method);
void emit_hoisted(Emitter *e, const Node *node);
void emit_function(Emitter *e, Node *node, int dest);
Operand emit_self_type(Emitter *e);
