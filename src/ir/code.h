// code.h: the linear form of the IR, which lowering writes, the VM runs and inference reads.
//
// Instructions work on numbered slots. The first `arg_count` receive the call's
// arguments, the function itself in slot 0; the others start unset, and reading
// an unset slot is an UndefVarError. A slot may be assigned any number of times.
// A named slot keeps its value until the frame ends; an unnamed one is a
// temporary, and lets go at its last use. Operands are read when the instruction
// runs. Code lives until teardown.
//
// Loops are contiguous: a jump backwards goes to a loop's first instruction, and
// the loop extends to the last such jump.
#pragma once

#include "ir/ops.h"
#include "object/module.h"

typedef enum { OPERAND_SLOT, OPERAND_CONSTANT, OPERAND_GLOBAL, OPERAND_STATIC } OperandKind;

typedef struct {
    uint32_t kind : 2;        // OperandKind
    uint32_t is_last_use : 1; // set by code_finish
    uint32_t index : 29;
} Operand;

enum { NO_SLOT = -1 };
enum { INSTR_INBOUNDS = 1 }; // a call inside @inbounds

typedef struct {
    uint8_t op; // Op
    uint8_t flags;
    uint16_t unused;
    int32_t dest;  // a slot, or NO_SLOT
    int32_t first; // its operands are Code.operands[first .. first + count)
    int32_t count;
    int32_t target; // where a jump or branch goes; a byte offset for typed field ops
    Span span;
    void *cache; // the VM's
} Instr;

// An exception thrown in [begin, end) is stored in `slot`, its trace in `slot + 1`, and control goes to `handler`.
// While control is in [handler, handler_end), that is the exception that rethrow() means. Both slots are named.
// Of two regions that overlap, the inner one comes first.
typedef struct {
    int32_t begin, end, handler, handler_end, slot;
} Region;

typedef struct {
    Module *module;
    Symbol *name;
    Binding *binding; // found on first use: see code_binding
} Global;

struct Code {
    Symbol *name;
    Module *module;
    Span span;
    unsigned flags; // METHOD_* bits
    int arg_count;
    bool is_vararg; // the last argument slot receives a tuple of the rest
    VEC(Instr) instrs;
    VEC(Operand) operands;
    VEC(Value) constants;
    VEC(Global) globals;
    VEC(Region) regions;
    VEC(Symbol *) slot_names;   // one for each slot; NULL for a temporary
    VEC(Symbol *) static_names; // outermost `where` first

    const Site **sites; // in optimised code, one for each instruction
    struct Flow *flow;  // see code_flow
};

// ---- Building. While code is being built, `target` and the positions in regions are instruction numbers too.
Code *code_new(Context *cx, Symbol *name, Module *module, Span span);
Code *code_copy(Context *cx, const Code *code); // whose instructions and operands may be changed and added to
int code_add_slot(Context *cx, Code *code, Symbol *name);
Operand code_constant(Context *cx, Code *code, Value value);
Operand code_global(Context *cx, Code *code, Module *module, Symbol *name);
int code_emit(Context *cx, Code *code, Op op, int dest, const Operand *operands, int count, Span span); // its number
void code_finish(Context *cx, Code *code); // marks last uses, and drops results that nothing reads

static inline Operand operand_slot(int slot)
{
    return (Operand){.kind = OPERAND_SLOT, .index = (uint32_t)slot};
}

static inline Operand operand_static(int index)
{
    return (Operand){.kind = OPERAND_STATIC, .index = (uint32_t)index};
}

static inline Operand *instr_operands(const Code *code, const Instr *instr)
{
    return code->operands.items + instr->first;
}

static inline Binding *code_binding(Context *cx, Code *code, Operand operand)
{
    Global *global = &code->globals.items[operand.index];
    if (!global->binding)
        global->binding = module_binding(cx, global->module, global->name);
    return global->binding;
}

void code_print(Text *out, Context *cx, const Code *code);
void instr_print(Text *out, Context *cx, const Code *code, const Instr *instr);
