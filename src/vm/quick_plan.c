// quick_plan.c: choosing each instruction's Step. Whatever is rare or doubtful gets STEP_GENERAL, which is always
// right.
#include "vm/quick.h"

static bool is_immediate(const Type *type)
{
    return type->is_concrete && type->storage == STORED_IMMEDIATE;
}

static bool is_integer(const Type *type)
{
    return is_immediate(type) && type->scalar && type->scalar != SCALAR_FLOAT && type->size;
}

static bool is_loadable(const Type *type)
{
    return is_immediate(type) && type->is_bits && (type->size == 1 || type->size == 4 || type->size == 8);
}

static StepKind integer_kind(const Node *node)
{
    const Type *type = node_arg(node, 0)->type;
    bool is_signed = type->scalar == SCALAR_SIGNED;
    if (!is_integer(type) || !is_integer(vec_last(&node->args)->type) || type->size & (type->size - 1))
        return STEP_GENERAL;
    switch (node->op) {
    case OP_ADD_INT: return STEP_ADD;
    case OP_SUB_INT: return STEP_SUB;
    case OP_MUL_INT: return STEP_MUL;
    case OP_DIV_INT: return is_signed ? STEP_DIV : STEP_UDIV;
    case OP_REM_INT: return is_signed ? STEP_REM : STEP_UREM;
    case OP_AND_INT: return STEP_AND;
    case OP_OR_INT: return STEP_OR;
    case OP_XOR_INT: return STEP_XOR;
    case OP_SHL_INT: return STEP_SHL;
    case OP_SHR_INT: return is_signed ? STEP_SHR : STEP_USHR;
    case OP_EQ_INT: return STEP_EQ;
    case OP_LT_INT: return is_signed ? STEP_LT : STEP_ULT;
    case OP_LE_INT: return is_signed ? STEP_LE : STEP_ULE;
    default: return STEP_NOT;
    }
}

static StepKind cast_kind(const Context *cx, const Node *node)
{
    const Type *from = node_arg(node, 1)->type, *to = node->type;
    if (node->op == OP_BITCAST)
        return is_immediate(from) && is_immediate(to) && to->scalar != SCALAR_BOOL ? STEP_TRUNCATE : STEP_GENERAL;
    if (is_integer(from) && is_integer(to))
        return from->scalar == SCALAR_SIGNED ? STEP_EXTEND : STEP_TRUNCATE;
    return is_integer(from) && from->scalar == SCALAR_SIGNED && to == cx->types.Float64 ? STEP_TO_DOUBLE : STEP_GENERAL;
}

static StepKind access_kind(const Node *node, Step *step)
{
    bool is_field = node->op != OP_LOAD && node->op != OP_STORE;
    const Type *owner = node_arg(node, 0)->type;
    const Type *element = is_field ? NULL : pointer_element(node_arg(node, 1)->type);
    bool is_boxed = is_field ? offset_is_boxed(owner, node->offset) : !element->is_bits;
    bool is_write = node->op == OP_STORE || node->op == OP_WRITE_FIELD;
    const Type *type = is_write ? vec_last(&node->args)->type : node->type;
    step->size = (uint8_t)type->size;
    step->offset = is_field ? node->offset : 0;
    if (is_field && (owner->storage != STORED_COUNTED || node_arg(node, 0)->flags & NODE_MAY_BE_UNDEFINED))
        return STEP_GENERAL;
    if (is_boxed)
        return is_write ? STEP_GENERAL : is_field ? STEP_READ_VALUE : STEP_LOAD_VALUE;
    if (!is_loadable(type))
        return STEP_GENERAL;
    return is_write ? (is_field ? STEP_WRITE : STEP_STORE) : is_field ? STEP_READ : STEP_LOAD;
}

_Static_assert(STEP_FLE - STEP_FADD == OP_LE_FLOAT - OP_ADD_FLOAT && STEP_SLE - STEP_SADD == OP_LE_FLOAT - OP_ADD_FLOAT,
               "the steps on floats are in the order of their ops");

static StepKind kind_of_node(const Context *cx, const Node *node, Step *step)
{
    Op op = node->op;
    const Type *operand = node->args.count ? node_arg(node, op == OP_CONVERT)->type : node->type;
    step->type = node->type;
    step->spare = is_integer(operand) ? (uint8_t)(64 - 8 * operand->size) : 0;
    step->mask = node->type->scalar == SCALAR_BOOL ? 1
                 : node->type->size >= 8           ? UINT64_MAX
                                                   : ((uint64_t)1 << 8 * node->type->size) - 1;
    if (op >= OP_ADD_INT && op <= OP_NOT_INT)
        return integer_kind(node);
    if (op >= OP_ADD_FLOAT && op <= OP_LE_FLOAT)
        return (operand->size == sizeof(double) ? STEP_FADD : STEP_SADD) + (op - OP_ADD_FLOAT);
    switch (op) {
    case OP_ADD_PTR: return STEP_ADD;
    case OP_CONVERT:
    case OP_BITCAST: return cast_kind(cx, node);
    case OP_SELECT: return is_immediate(node->type) ? STEP_SELECT : STEP_GENERAL;
    case OP_ISA: return STEP_ISA;
    case OP_KEEP_ALIVE:
    case OP_EXPOSE: return node->args.count == 1 ? STEP_KEEP : STEP_GENERAL;
    case OP_EXTRACT:
    case OP_READ_FIELD:
    case OP_WRITE_FIELD:
    case OP_LOAD:
    case OP_STORE: return access_kind(node, step);
    default: return STEP_GENERAL;
    }
}

static StepKind kind_of(Context *cx, Code *code, const Instr *instr, Step *step)
{
    const Operand *operands = instr_operands(code, instr);
    Op op = instr->op;
    if (op == OP_JUMP || op == OP_BRANCH) {
        step->target = instr->target;
        bool is_forward = code->instrs.items + instr->target > instr;
        return op == OP_JUMP ? (is_forward ? STEP_JUMP : STEP_TURN) : is_forward ? STEP_BRANCH : STEP_GENERAL;
    }
    bool has_result = op != OP_STORE && op != OP_WRITE_FIELD && op != OP_KEEP_ALIVE && op != OP_EXPOSE;
    if (has_result != (instr->dest != NO_SLOT))
        return STEP_GENERAL;
    if (op == OP_MOVE && operands[0].kind == OPERAND_GLOBAL) {
        step->global = &code_binding(cx, code, operands[0])->value;
        return STEP_GLOBAL;
    }
    if (op == OP_MATH) {
        step->math = (double (*)(double))instr->cache;
        step->type = cx->types.Float64;
        return instr->count == 2 ? STEP_FMATH : STEP_GENERAL;
    }
    return op == OP_MOVE ? STEP_MOVE : op > OP_LATEST_WORLD ? kind_of_node(cx, instr->cache, step) : STEP_GENERAL;
}

const Step *steps_for(Compiled *compiled)
{
    Code *code = compiled->code;
    Step *steps = ARENA_ARRAY(&compiled->arena, Step, code->instrs.count);
    for (int at = 0; at < code->instrs.count; at++) {
        const Instr *instr = &code->instrs.items[at];
        const Operand *operands = instr_operands(code, instr);
        Step *step = &steps[at];
        uint32_t *places[] = {&step->a, &step->b, &step->c, &step->d};
        for (int i = 0; i < instr->count && i < COUNT_OF(places); i++)
            *places[i] = operands[i].index * (uint32_t)sizeof(Value) + (operands[i].kind == OPERAND_CONSTANT);
        step->dest = (uint32_t)instr->dest * (uint32_t)sizeof(Value);
        step->is_last_use = instr->count && operands[0].is_last_use;
        step->kind = kind_of(compiled->graph->cx, code, instr, step);
    }
    return steps;
}
