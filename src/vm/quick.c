// quick.c: running Steps. Each ends by jumping to the next one's label, which lets the processor predict it.
#include "vm/quick.h"

static inline float single_of(uint64_t bits)
{
    float single;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    return single;
}

static inline uint64_t bits_of_single(float single)
{
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static inline uint64_t bits_of_double(double real)
{
    return (Value){.real = real}.bits;
}

static inline uint64_t load_bits(const char *place, int size)
{
    uint64_t word;
    uint32_t half;
    if (size == sizeof word)
        return memcpy(&word, place, sizeof word), word;
    return size == sizeof half ? (memcpy(&half, place, sizeof half), half) : *(const uint8_t *)place;
}

static inline void store_bits(char *place, int size, uint64_t bits)
{
    if (size == sizeof bits)
        memcpy(place, &bits, sizeof bits);
    else if (size == sizeof(uint32_t))
        memcpy(place, &(uint32_t){(uint32_t)bits}, sizeof(uint32_t));
    else
        *place = (char)bits;
}

static inline void replace(Context *cx, Value *place, Value value)
{
    Value old = *place;
    *place = value;
    release(cx, old);
}

// The constants' base is one byte early, which takes the tag off an odd place.
#define AT(place) (*(Value *)(bases[(place)&1] + (place)))
#define DEST (*(Value *)(slots + step->dest))
#define A AT(step->a)
#define B AT(step->b)
#define SIGNED(value) ((int64_t)((value).bits << step->spare) >> step->spare)
#define SHIFT (B.bits & (63U - step->spare))
#define GO_TO(next)                                                                                                    \
    do {                                                                                                               \
        step = (next);                                                                                                 \
        goto *labels[step->kind];                                                                                      \
    } while (0)
#define GIVE(word)                                                                                                     \
    do {                                                                                                               \
        uint64_t bits = (word);                                                                                        \
        DEST = (Value){.type = step->type, .bits = bits};                                                              \
        GO_TO(step + 1);                                                                                               \
    } while (0)

int steps_run(Context *cx, const Frame *frame, int at)
{
#define AS_LABEL(name) &&name,
    static const void *const labels[] = {STEP_KINDS(AS_LABEL)};
#undef AS_LABEL
    Compiled *compiled = frame->compiled;
    const Step *const steps = compiled->steps, *step;
    char *const slots = (char *)frame->slots, *const bases[] = {slots,
                                                                (char *)((uintptr_t)frame->code->constants.items - 1)};
    Value value;
    GO_TO(steps + at);

    // clang-format off
GENERAL: return (int)(step - steps);
TURN:
    if ((UNLIKELY(cx->attention) && cx->attention & loop_attention(frame->code->instrs.items[step - steps].cache)) ||
        compiled->fuel <= 0 ||
        (compiled->native && loop_is_resumable(frame->code->instrs.items[step - steps].cache)))
        goto GENERAL;
    compiled->fuel -= (int32_t)(step - steps) - step->target + 1;
JUMP: GO_TO(steps + step->target);
BRANCH: GO_TO(A.bits ? step + 1 : steps + step->target);
MOVE:
    value = A;
    if (!value.type)
        goto GENERAL;
    if (step->is_last_use)
        A.type = NULL;
    replace(cx, &DEST, step->is_last_use ? value : retain(value));
    GO_TO(step + 1);
GLOBAL:
    if (!step->global->type)
        goto GENERAL;
    replace(cx, &DEST, retain(*step->global));
    GO_TO(step + 1);
ISA:
    if (!A.type || A.type->is_kind || A.type->original)
        goto GENERAL;
    DEST = value_bool(cx, A.type == B.as_type);
    goto KEEP;
SELECT: GIVE(A.bits ? B.bits : AT(step->c).bits);

ADD: GIVE((A.bits + B.bits) & step->mask);
SUB: GIVE((A.bits - B.bits) & step->mask);
MUL: GIVE((A.bits * B.bits) & step->mask);
DIV:
REM:
    if (SIGNED(B) <= 0)
        goto GENERAL;
    GIVE((uint64_t)(step->kind == STEP_DIV ? SIGNED(A) / SIGNED(B) : SIGNED(A) % SIGNED(B)) & step->mask);
UDIV:
UREM:
    if (!B.bits)
        goto GENERAL;
    GIVE(step->kind == STEP_UDIV ? A.bits / B.bits : A.bits % B.bits);
AND: GIVE(A.bits & B.bits);
OR: GIVE(A.bits | B.bits);
XOR: GIVE(A.bits ^ B.bits);
SHL: GIVE((A.bits << SHIFT) & step->mask);
SHR: GIVE((uint64_t)(SIGNED(A) >> SHIFT) & step->mask);
USHR: GIVE(A.bits >> SHIFT);
NOT: GIVE(~A.bits & step->mask);
EQ: GIVE(A.bits == B.bits);
LT: GIVE(SIGNED(A) < SIGNED(B));
LE: GIVE(SIGNED(A) <= SIGNED(B));
ULT: GIVE(A.bits < B.bits);
ULE: GIVE(A.bits <= B.bits);
EXTEND: GIVE((uint64_t)SIGNED(B) & step->mask);
TRUNCATE: GIVE(B.bits & step->mask);
TO_DOUBLE: GIVE(bits_of_double((double)SIGNED(B)));

FADD: GIVE(bits_of_double(A.real + B.real));
FSUB: GIVE(bits_of_double(A.real - B.real));
FMUL: GIVE(bits_of_double(A.real * B.real));
FDIV: GIVE(bits_of_double(A.real / B.real));
FEQ: GIVE(A.real == B.real);
FLT: GIVE(A.real < B.real);
FLE: GIVE(A.real <= B.real);
FMATH:
    if (B.type != step->type)
        goto GENERAL;
    GIVE(bits_of_double(step->math(B.real)));
SADD: GIVE(bits_of_single(single_of(A.bits) + single_of(B.bits)));
SSUB: GIVE(bits_of_single(single_of(A.bits) - single_of(B.bits)));
SMUL: GIVE(bits_of_single(single_of(A.bits) * single_of(B.bits)));
SDIV: GIVE(bits_of_single(single_of(A.bits) / single_of(B.bits)));
SEQ: GIVE(single_of(A.bits) == single_of(B.bits));
SLT: GIVE(single_of(A.bits) < single_of(B.bits));
SLE: GIVE(single_of(A.bits) <= single_of(B.bits));

LOAD:
    DEST = (Value){.type = step->type, .bits = load_bits((char *)B.pointer + AT(step->c).bits * step->size, step->size)};
    goto KEEP;
STORE:
    store_bits((char *)B.pointer + AT(step->c).bits * step->size, step->size, AT(step->d).bits);
    goto KEEP;
READ:
    if (!A.type || A.type->storage != STORED_COUNTED)
        goto GENERAL;
    DEST = (Value){.type = step->type, .bits = load_bits(A.object->data + step->offset, step->size)};
    goto KEEP;
WRITE:
    store_bits(A.object->data + step->offset, step->size, B.bits);
    goto KEEP;
LOAD_VALUE:
    value = ((const Value *)B.pointer)[AT(step->c).integer];
    goto give_value;
READ_VALUE:
    if (!A.type || A.type->storage != STORED_COUNTED)
        goto GENERAL;
    value = *(const Value *)(A.object->data + step->offset);
give_value:
    if (!value.type)
        goto GENERAL;
    replace(cx, &DEST, retain(value));
KEEP:
    if (step->is_last_use)
        replace(cx, &A, NO_VALUE);
    GO_TO(step + 1);
    // clang-format on
}
