// quick.h: the VM's short cuts for optimised code, whose operands' types are already settled.
//
// Each instruction has a Step beside it that says in full what to do. A Step whose result is an immediate writes
// straight over its destination: see the slots in ir/linearise.c.
#pragma once

#include "vm/frame.h"

// GENERAL is left to run.c, and TURN jumps backwards. U is unsigned, F is Float64 and S is Float32. LOAD and STORE
// reach plain elements, READ and WRITE plain fields, and the last two reach Values.
// clang-format off
#define STEP_KINDS(X) \
    X(GENERAL) X(JUMP) X(TURN) X(BRANCH) X(MOVE) X(GLOBAL) X(ISA) X(SELECT) X(KEEP) \
    X(ADD) X(SUB) X(MUL) X(DIV) X(REM) X(UDIV) X(UREM) X(AND) X(OR) X(XOR) X(SHL) X(SHR) X(USHR) X(NOT) \
    X(EQ) X(LT) X(LE) X(ULT) X(ULE) X(EXTEND) X(TRUNCATE) X(TO_DOUBLE) \
    X(FADD) X(FSUB) X(FMUL) X(FDIV) X(FEQ) X(FLT) X(FLE) X(FMATH) \
    X(SADD) X(SSUB) X(SMUL) X(SDIV) X(SEQ) X(SLT) X(SLE) \
    X(LOAD) X(STORE) X(READ) X(WRITE) X(LOAD_VALUE) X(READ_VALUE)
// clang-format on

#define AS_ENUM(name) STEP_##name,
typedef enum { STEP_KINDS(AS_ENUM) } StepKind;
#undef AS_ENUM

// A place is a byte offset into the frame's slots or, if it is odd, one more than an offset into the constants.
typedef struct Step {
    uint8_t kind;
    uint8_t spare;             // the high bits of the operands' words that their type does not use
    uint8_t size;              // of what is loaded or stored
    bool is_last_use;          // of the first operand, where that is a reference
    uint32_t dest, a, b, c, d; // the places of the result and of the operands
    union {
        uint64_t mask; // of the result's bits
        uint32_t offset;
        int target;
        double (*math)(double);
        const Value *global;
    };
    Type *type; // of the result
} Step;

const Step *steps_for(Compiled *compiled);

// Runs from `at` as far as it can, and gives the instruction that needs the general path.
int steps_run(Context *cx, const Frame *frame, int at);
