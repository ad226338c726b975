// lockstep.c: prints a CPU kernel by the plan of ir/lockstep.h.
//
// The live threads are `lo` to `hi - 1`, and a segment's loop counts `x` over them.
// A value that another segment needs is kept in an array with an element for each
// thread, unless it is uniform or can be computed again from the thread's index.
#include "emit/lockstep_writer.h"

void fetch_value(Writer *w, const Node *node)
{
    ValueClass class = value_class(w->plan, node);
    if (class == VALUE_UNIFORM || w->ready_in[node->id] == w->scope)
        return;
    if (class == VALUE_VARYING) {
        bool is_given = node->op == OP_PHI && plan_of(w, node->block)->starts_segment;
        if (w->segment && !is_ghost(node->type) && (is_given || plan_of(w, node->block)->segment != w->segment))
            line(w->e, "v%d = %s;", node->id, element(w, node));
    } else {
        vec_each(arg, &node->args)
            fetch_value(w, arg);
        if (node->op == OP_KERNEL_INDEX)
            line(w->e, "v%d = %c;", node->id, "xyz"[node_arg(node, 0)->value.integer]);
        else
            emit_node(w->e, node);
    }
    w->ready_in[node->id] = w->scope;
}

static void fetch_operands(Writer *w, const Node *node)
{
    vec_each(arg, &node->args)
        fetch_value(w, arg);
}

static void emit_shuffle(Writer *w, const Node *node)
{
    Emitter *e = w->e;
    const char *kind = node_arg(node, 0)->value.symbol->text, *thread = thread_number(w);
    if (strcmp(kind, "sync") == 0)
        line(e, "v%d = 0;", node->id);
    else
        line(e, "v%d = each%d[(%s & ~31) | kiln_lane_%s(%s & 31, %s, %s)];", node->id, node_arg(node, 2)->id, thread,
             c_identifier(e, kind), thread, c_value(e, node_arg(node, 3)), c_value(e, node_arg(node, 4)));
}

static void emit_generator_use(Writer *w, const Node *node)
{
    if (is_device_call(node, "state"))
        line(w->e, "v%d = states[%s];", node->id, thread_number(w));
    else
        line(w->e, "states[%s] = %s;", thread_number(w), c_value(w->e, vec_last(&node->args)));
}

// Integers are added as unsigned, since they may wrap.
static const char *summed_type(Writer *w, const Node *atomic)
{
    return formatted(w->e, "%c%u", atomic->type->scalar == SCALAR_FLOAT ? 'f' : 'u', 8 * atomic->type->size);
}

void emit_for_thread(Writer *w, const Node *node)
{
    int width = w->plan->size[0];
    fetch_operands(w, node);
    if (node->op == OP_RAISE)
        line(w->e, "kt->index[0] = x %% %d, kt->index[3] += x / %d%s;", width, width,
             w->plan->is_by_row ? "" : ", kt->index[1] = y, kt->index[2] = z");
    if (node->op == OP_WARP)
        emit_shuffle(w, node);
    else if (uses_generator(node))
        emit_generator_use(w, node);
    else if (w->plan->is_summed[node->id])
        line(w->e, "parts%d[%s] += (%s)%s;", node->id, thread_number(w), summed_type(w, node),
             c_value(w->e, node_arg(node, 2)));
    else
        emit_node(w->e, node);
    if (w->plan->is_kept[node->id])
        line(w->e, "%s = v%d;", element(w, node), node->id);
}

// ---- Before a segment's loop.

static void save_interval(Writer *w, const char *name, const Block *block)
{
    text_format(&w->e->locals, "    i32 %s_lo%d, %s_hi%d;\n", name, block->id, name, block->id);
    line(w->e, "%s_lo%d = lo, %s_hi%d = hi;", name, block->id, name, block->id);
}

static void emit_together(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
    emit_poll(w->e, block);
    vec_each(node, &block->nodes)
        if (value_class(w->plan, node) == VALUE_UNIFORM && node->op != OP_BARRIER)
            emit_node(w->e, node);
    vec_each(later, &w->rejoined[block->id])
        save_interval(w, "met", later);
    if (own->step == STEP_CHECK)
        emit_check(w, block);
    else if (own->step == STEP_GUARD || own->step == STEP_SKIP || own->step == STEP_STRIDE)
        emit_guard(w, block);
}

// ---- Inside a segment's loop.

static bool is_in_loop(const Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block), *before = block->dominator ? plan_of(w, block->dominator) : own;
    return own->segment == w->segment && !(block->is_cold && !before->is_apart && before->step == STEP_CHECK);
}

static void emit_thread_edge(Writer *w, const Block *from, const Block *to)
{
    bool stays = is_in_loop(w, to) && !plan_of(w, to)->starts_segment;
    if (stays && plan_of(w, from)->races_ahead)
        vec_each(phi, &to->phis)
            line(w->e, "v%d = %s;", phi->id, element(w, phi));
    else if (stays)
        emit_phi_moves(w->e, from, to);
    vec_each(phi, &to->phis) {
        const Node *source = node_arg(phi, block_pred_index(to, from));
        if (!stays && w->plan->is_kept[phi->id] && source->op != OP_UNDEFINED)
            line(w->e, "%s = %s;", element(w, phi), c_value(w->e, source));
    }
    line(w->e, stays ? "goto b%d;" : "continue;", to->id);
}

static void emit_thread_end(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
    bool branches = block->end->op == OP_BRANCH;
    if (!own->is_apart && own->step == STEP_MASK)
        line(w->e, "if (%s%s) { is_live[%s] = 0; continue; }", own->onward ? "" : "!",
             c_value(w->e, node_arg(block->end, 0)), thread_number(w));
    if (branches && (own->is_apart || own->step == STEP_APART || own->step == STEP_CHECK_EACH)) {
        int away = block->next[1]->is_cold;
        line(w->e, block->next[away]->is_cold ? "if (kiln_unlikely(%s%s)) {" : "if (%s%s) {", away ? "!" : "",
             c_value(w->e, node_arg(block->end, 0)));
        emit_thread_edge(w, block, block->next[away]);
        line(w->e, "}");
        emit_thread_edge(w, block, block->next[!away]);
    } else if (block->end->op == OP_JUMP || (branches && own->step != STEP_TOGETHER)) {
        emit_thread_edge(w, block, block->next[branches ? own->onward : 0]);
    } else {
        line(w->e, "continue;");
    }
}

// Everything from outside is fetched at the top, where it reaches every path through the segment.
void fetch_inputs(Writer *w, const Block *block)
{
    vec_each(node, &block->nodes)
        if (value_class(w->plan, node) == VALUE_VARYING)
            fetch_operands(w, node);
    fetch_operands(w, block->end);
    for (int side = 0; side < block_successors(block); side++)
        vec_each(phi, &block->next[side]->phis)
            fetch_value(w, node_arg(phi, block_pred_index(block->next[side], block)));
}

static void emit_thread_block(Writer *w, const Block *block)
{
    text_format(&w->e->body, "b%d:;\n", block->id);
    if (plan_of(w, block)->is_apart)
        emit_poll(w->e, block);
    vec_each(phi, &block->phis)
        if (w->plan->is_kept[phi->id] && !plan_of(w, block)->starts_segment)
            line(w->e, "%s = v%d;", element(w, phi), phi->id);
    vec_each(node, &block->nodes)
        if (value_class(w->plan, node) == VALUE_VARYING)
            emit_for_thread(w, node);
    emit_thread_end(w, block);
}

// Without them, no thread's work in a segment depends on another's.
static bool has_atomics(const Writer *w)
{
    vec_each(block, &w->members[w->segment->id])
        for (int i = 0; is_in_loop(w, block) && i < block->nodes.count; i++)
            if (block->nodes.items[i]->op == OP_ATOMIC && !w->plan->is_summed[block->nodes.items[i]->id])
                return true;
    return false;
}

static Nodes summed_atomics(const Writer *w)
{
    Nodes atomics = {0};
    vec_each(block, &w->members[w->segment->id])
        for (int i = 0; is_in_loop(w, block) && i < block->nodes.count; i++)
            if (w->plan->is_summed[block->nodes.items[i]->id])
                vec_push_in(&w->e->arena, &atomics, block->nodes.items[i]);
    return atomics;
}

static void emit_sum(Writer *w, const Node *atomic)
{
    const char *range = w->plan->is_by_row ? "lo, hi" : formatted(w->e, "0, %d", lockstep_width(w->plan));
    line(w->e, "KILN_ADD_PARTS(%s, %s, parts%d, %s);", summed_type(w, atomic), c_value(w->e, node_arg(atomic, 1)),
         atomic->id, range);
}

static void emit_thread_loop(Writer *w, const Block *first)
{
    const Blocks *blocks = &w->members[first->id];
    w->segment = first;
    Nodes atomics = summed_atomics(w);
    w->scope++;
    if (!w->plan->is_by_row)
        line(w->e, "for (z = 0; z < %d; z++) for (y = 0; y < %d; y++)", w->plan->size[2], w->plan->size[1]);
    text_add(&w->e->body, has_atomics(w) ? "#pragma GCC unroll 4\n" : "#pragma GCC ivdep\n");
    line(w->e, "for (x = lo; x < hi; x++) {");
    vec_each(atomic, &atomics)
        line(w->e, "parts%d[%s] = KILN_NO_PART(%s);", atomic->id, thread_number(w), summed_type(w, atomic));
    if (w->plan->has_mask)
        line(w->e, "if (!is_live[%s]) continue;", thread_number(w));
    vec_each(block, blocks)
        if (is_in_loop(w, block))
            fetch_inputs(w, block);
    vec_each(block, blocks)
        if (is_in_loop(w, block))
            emit_thread_block(w, block);
    line(w->e, "}");
    vec_each(atomic, &atomics)
        emit_sum(w, atomic);
    w->segment = NULL;
}

// ---- After it.

static void emit_group_edge(Writer *w, const Block *from, const Block *to)
{
    Block uniform = *to;
    uniform.phis = (Nodes){0};
    vec_each(phi, &to->phis)
        if (value_class(w->plan, phi) == VALUE_UNIFORM)
            vec_push_in(&w->e->arena, &uniform.phis, phi);
    if (uniform.phis.count)
        emit_phi_moves(w->e, from, &uniform);
    if (plan_of(w, to)->step == STEP_STRIDE && to->id > from->id)
        save_interval(w, "loop", to);
    line(w->e, "goto s%d;", to->id);
}

static void emit_group_end(Writer *w, const Block *last)
{
    const BlockPlan *own = plan_of(w, last);
    const Block *next =
        own->step == STEP_APART ? own->meeting : last->next[own->step == STEP_TOGETHER ? 0 : own->onward];
    if (own->step == STEP_TOGETHER && last->end->op == OP_BRANCH) {
        line(w->e, "if (!%s) {", c_value(w->e, node_arg(last->end, 0)));
        emit_group_edge(w, last, last->next[1]);
        line(w->e, "}");
    }
    if (next)
        emit_group_edge(w, last, next);
    else
        line(w->e, "return;");
}

static void emit_segment(Writer *w, const Block *first)
{
    const Block *last = first;
    text_format(&w->e->body, "s%d:;\n", first->id);
    if (plan_of(w, first)->is_rejoined)
        line(w->e, "lo = met_lo%d, hi = met_hi%d;", first->id, first->id);
    bool has_masked = false;
    vec_each(block, &w->members[first->id]) {
        if (plan_of(w, block)->is_apart)
            continue;
        emit_together(w, last = block);
        has_masked |= plan_of(w, block)->step == STEP_MASK;
    }
    if (plan_of(w, first)->races_ahead)
        emit_race(w, first);
    if (plan_of(w, first)->has_work)
        emit_thread_loop(w, first);
    if (has_masked)
        line(w->e, "if (!kiln_any(is_live, %d)) return;", lockstep_width(w->plan));
    emit_group_end(w, last);
}

static void declare_array(Writer *w, const char *type, const char *name)
{
    text_format(&w->e->locals, "    _Alignas(64) %s %s[%zu];\n", type, name,
                align_up((size_t)lockstep_width(w->plan), ARRAY_MULTIPLE));
}

static void declare_filled(Writer *w, const char *type, const char *name, int value)
{
    declare_array(w, type, name);
    line(w->e, "for (x = lo; x < %s; x++) %s[x] = %d;",
         w->plan->is_by_row ? "hi" : formatted(w->e, "%d", lockstep_width(w->plan)), name, value);
}

static void list_blocks(Writer *w, const Graph *graph)
{
    Arena *arena = &w->e->arena;
    w->members = ARENA_ARRAY(arena, Blocks, graph->blocks.count);
    w->rejoined = ARENA_ARRAY(arena, Blocks, graph->blocks.count);
    vec_each(block, &graph->blocks) {
        vec_push_in(arena, &w->members[plan_of(w, block)->segment->id], block);
        if (plan_of(w, block)->is_rejoined)
            vec_push_in(arena, &w->rejoined[block->dominator->id], block);
    }
}

static void declare_arrays(Writer *w)
{
    bool has_generator = false;
    vec_each(block, &w->e->graph->blocks) {
        for (int i = 0; i < block_length(block); i++) {
            const Node *node = block_node(block, i);
            if (w->plan->is_kept[node->id])
                declare_array(w, c_type(w->e, node->type), formatted(w->e, "each%d", node->id));
            if (w->plan->is_summed[node->id])
                declare_array(w, summed_type(w, node), formatted(w->e, "parts%d", node->id));
            has_generator |= uses_generator(node);
        }
    }
    if (has_generator)
        declare_filled(w, "u64", "states", 0);
    if (w->plan->has_mask)
        declare_filled(w, "i32", "is_live", 1);
}

void emit_lockstep(Emitter *e, const Lockstep *plan, bool is_split)
{
    Writer w = {.e = e, .plan = plan, .ready_in = ARENA_ARRAY(&e->arena, int, e->graph->node_count)};
    list_blocks(&w, e->graph);
    text_format(&e->locals,
                "    u64 gap;\n    i32 x, y = 0, z = 0, has_turned = 0, was_lo, was_hi, lo = %s, hi = %s;\n",
                is_split ? formatted(e, "kt->index[%d]", INDEX_FIRST_OFFERED) : "0",
                is_split ? "kt->offered_end" : lockstep_row_length(e, plan));
    declare_arrays(&w);
    vec_each(block, &e->graph->blocks)
        if (plan_of(&w, block)->starts_segment)
            emit_segment(&w, block);
}

const char *lockstep_row_length(Emitter *e, const Lockstep *plan)
{
    return formatted(e, "%d%s", plan->size[0], plan->fused_blocks > 1 ? " * kt->fused_blocks" : "");
}
