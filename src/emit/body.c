// body.c: a function's blocks, and the nodes that work on plain bits alone.
#include "emit/emitter.h"

void line(Emitter *e, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    text_add(&e->body, "    ");
    text_vformat(&e->body, format, args);
    text_add_char(&e->body, '\n');
    va_end(args);
}

void emitter_close(Emitter *e)
{
    arena_free(&e->arena);
    text_free(&e->types);
    text_free(&e->body);
    text_free(&e->locals);
    map_free(&e->type_names);
}

static const char *field_place(Emitter *e, const Node *access, const Type *type)
{
    const Node *object = node_arg(access, 0);
    if (object->type->is_bits)
        return formatted(e, "%s%s", c_value(e, object), c_member_at(e, object->type, access->offset, type));
    return formatted(e, "*(%s *)(%s + %u)", c_type(e, type), e->target->fields(e, object), access->offset);
}

// A pointer on the host may have any address, and the aligned moves that C would use for 128 bits then fault.
static const char *element_place(Emitter *e, const Node *access)
{
    const Node *pointer = node_arg(access, 1);
    const Type *element = pointer_element(pointer->type);
    bool is_packed = e->side == SIDE_HOST && element->alignment > sizeof(uint64_t);
    return formatted(e, is_packed ? "((struct __attribute__((packed)) { %s item; } *)%s)[%s].item" : "((%s *)%s)[%s]",
                     c_type(e, element), c_value(e, pointer), c_value(e, node_arg(access, 2)));
}

static void emit_pack(Emitter *e, const Node *node)
{
    vec_each(field, &node->args)
        if (!is_ghost(field->type))
            line(e, "v%d%s = %s;", node->id, c_member(e, node->type, field_at), c_value(e, field));
}

// A tuple is a C array. A struct whose fields have one type is laid out like one.
static void emit_pick(Emitter *e, const Node *node)
{
    const Node *whole = node_arg(node, 0);
    const char *items = whole->type->fields[0].name
                            ? formatted(e, "((%s const *)&%s)", c_type(e, node->type), c_variable(e, whole))
                            : formatted(e, "%s.e", c_value(e, whole));
    line(e, "v%d = %s[%s];", node->id, items, c_value(e, node_arg(node, 1)));
}

// An op that is not named here, such as keep_alive, leaves no code.
static void emit_plain(Emitter *e, const Node *node)
{
    const Node *last = node->args.count ? vec_last(&node->args) : node;
    switch (node->op) {
    case OP_MOVE: line(e, "v%d = %s;", node->id, c_value(e, last)); break;
    case OP_PACK: emit_pack(e, node); break;
    case OP_EXTRACT:
    case OP_READ_FIELD: line(e, "v%d = %s;", node->id, field_place(e, node, node->type)); break;
    case OP_WRITE_FIELD: line(e, "%s = %s;", field_place(e, node, last->type), c_value(e, last)); break;
    case OP_PICK: emit_pick(e, node); break;
    case OP_LOAD: line(e, "v%d = %s;", node->id, element_place(e, node)); break;
    case OP_STORE: line(e, "%s = %s;", element_place(e, node), c_value(e, last)); break;
    case OP_DATA_POINTER:
        line(e, "v%d = %s + %d;", node->id, e->target->fields(e, last),
             last->type == e->cx->types.String ? (int)offsetof(StringData, bytes) : 0);
        break;
    case OP_SELECT:
        line(e, "v%d = %s ? %s : %s;", node->id, c_value(e, node_arg(node, 0)), c_value(e, node_arg(node, 1)),
             c_value(e, last));
        break;
    default:
        if (op_is_arithmetic(node->op))
            emit_arithmetic(e, node);
    }
}

void emit_node(Emitter *e, const Node *node)
{
    if (!e->target->node(e, node) && !(is_ghost(node->type) && node_is_removable(node)))
        emit_plain(e, node);
    if (e->target->after_node)
        e->target->after_node(e, node);
}

// Phis take their values all at once, so those that read each other go through temporaries.
void emit_phi_moves(Emitter *e, const Block *from, const Block *to)
{
    int edge = block_pred_index(to, from);
    const char *sources[to->phis.count + 1];
    vec_each(phi, &to->phis) {
        const Node *source = node_arg(phi, edge);
        bool is_moved = phi->type->is_bits || e->side != SIDE_HOST;
        sources[phi_at] =
            is_moved && source != phi && !is_ghost(phi->type) && source->op != OP_UNDEFINED ? c_value(e, source) : NULL;
        if (sources[phi_at] && source->op == OP_PHI && source->block->id == to->id) {
            text_format(&e->locals, "    %s t%d;\n", c_type(e, phi->type), e->temporary_count);
            line(e, "t%d = %s;", e->temporary_count, sources[phi_at]);
            sources[phi_at] = formatted(e, "t%d", e->temporary_count++);
        }
    }
    if (e->target->edge)
        e->target->edge(e, from, to);
    vec_each(phi, &to->phis)
        if (sources[phi_at])
            line(e, "v%d = %s;", phi->id, sources[phi_at]);
}

static void emit_edge(Emitter *e, const Block *from, const Block *to, bool may_fall_through)
{
    emit_phi_moves(e, from, to);
    if (!may_fall_through || to->id != from->id + 1)
        line(e, "goto b%d;", to->id);
}

// The `if` takes the side that is cold, or else the one that can't be reached by falling through.
static int side_away(const Block *block)
{
    return block->next[1]->is_cold ? 1 : block->next[0]->is_cold ? 0 : block->next[0]->id == block->id + 1;
}

// gcc visits every label of a function at the end of every scope, so neither is written without need.
static void emit_branch(Emitter *e, const Block *block)
{
    int away = side_away(block);
    const char *test = formatted(e, "%s%s", away ? "!" : "", c_value(e, node_arg(block->end, 0)));
    if (block->next[away]->is_cold)
        test = formatted(e, "kiln_unlikely(%s)", test);
    if (e->target->edge || block->next[away]->phis.count) {
        line(e, "if (%s) {", test);
        emit_edge(e, block, block->next[away], false);
        line(e, "}");
    } else {
        line(e, "if (%s) goto b%d;", test, block->next[away]->id);
    }
    emit_edge(e, block, block->next[1 - away], true);
}

static bool needs_label(const Block *block)
{
    vec_each(pred, &block->preds)
        if (pred->id + 1 != block->id || (pred->end->op == OP_BRANCH && pred->next[side_away(pred)] == block))
            return true;
    return false;
}

void emit_poll(Emitter *e, const Block *block)
{
    const Loop *own = block->loop, *next = block->next[0] ? block->next[0]->loop : NULL;
    if ((own && own->header == block && own->polls == POLLS_EACH_TURN) ||
        (next && next->preheader == block && next->polls == POLLS_ON_ENTRY))
        line(e, "if (kiln_stops(kt)) return;");
}

void emit_blocks(Emitter *e)
{
    vec_each(block, &e->graph->blocks) {
        if (needs_label(block))
            text_format(&e->body, "b%d:;\n", block->id);
        emit_poll(e, block);
        vec_each(node, &block->nodes)
            emit_node(e, node);
        if (block->end->op == OP_JUMP)
            emit_edge(e, block, block->next[0], true);
        else if (block->end->op == OP_BRANCH)
            emit_branch(e, block);
        else if (block->end->op == OP_RETURN)
            e->target->end(e, block->end);
        else
            line(e, "__builtin_unreachable();");
    }
}

// Declares the variables. References, phis and padding start as zero, since they may be copied before they are set.
void begin_function(Emitter *e, const Graph *graph)
{
    e->graph = graph;
    e->liveness = e->side == SIDE_HOST ? liveness_of(&e->arena, graph) : uses_of(&e->arena, graph);
    text_clear(&e->body);
    text_clear(&e->locals);
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block) - 1; i++) {
            const Node *node = block_node(block, i);
            bool starts_empty = !node->type->is_bits || node->op == OP_PHI || node->type->has_padding;
            if (node->op != OP_PARAMETER && !is_ghost(node->type))
                text_format(&e->locals, "    %s v%d%s;\n", c_type(e, node->type), node->id,
                            starts_empty ? " = {0}" : "");
        }
    }
}

// After each `if`, gcc visits all that is declared beside the labels. So many variables get a scope of their own.
void end_function(Emitter *e, Text *out, const char *signature)
{
    enum { MANY_VARIABLES_BYTES = 8 << 10 };
    bool is_nested = e->locals.length > MANY_VARIABLES_BYTES;
    text_format(out, is_nested ? "\n%s\n{{\n" : "\n%s\n{\n", signature);
    text_add(out, text_string(&e->locals));
    text_add(out, text_string(&e->body));
    text_add(out, is_nested ? "}}\n" : "}\n");
}
