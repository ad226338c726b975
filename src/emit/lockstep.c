// lockstep.c: prints a CPU kernel by the plan of ir/lockstep.h.
//
// The live threads are `lo` to `hi - 1`, and a segment's loop counts `x` over them.
// A value that another segment needs is kept in an array with an element for each
// thread, unless it is uniform or can be computed again from the thread's index.
#include "emit/emitter.h"

typedef struct {
    Emitter *e;
    const Lockstep *plan;
    int *ready_in; // by node: the latest scope in which its variable was brought up to date
    int scope;
    const Block *segment; // whose loop is being written; NULL outside loops
    Blocks *members;      // by a segment's first block: all of its blocks
    Blocks *rejoined;     // by block: those that it dominates at once, at which its threads are live again
} Writer;

static const BlockPlan *plan_of(const Writer *w, const Block *block)
{
    return &w->plan->blocks[block->id];
}

static const char *thread_number(const Writer *w)
{
    const int *size = w->plan->size;
    return w->plan->is_by_row ? "x" : formatted(w->e, "(x + %d * (y + %d * z))", size[0], size[1]);
}

static const char *element(const Writer *w, const Node *node)
{
    return formatted(w->e, "each%d[%s]", node->id, thread_number(w));
}

// Brings a value's variable up to date for thread `x`.
static void fetch(Writer *w, const Node *node)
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
            fetch(w, arg);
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
        fetch(w, arg);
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

static void emit_for_thread(Writer *w, const Node *node)
{
    int width = w->plan->size[0];
    fetch_operands(w, node);
    if (node->op == OP_RAISE)
        line(w->e, "kt->index[0] = x %% %d, kt->index[3] += x / %d%s;", width, width,
             w->plan->is_by_row ? "" : ", kt->index[1] = y, kt->index[2] = z");
    if (node->op == OP_WARP)
        emit_shuffle(w, node);
    else
        emit_node(w->e, node);
    if (w->plan->is_kept[node->id])
        line(w->e, "%s = v%d;", element(w, node), node->id);
}

// ---- Before a segment's loop.

// Works out whether thread `at` goes on from the block, and gives that as a C condition.
static const char *goes_on(Writer *w, const Block *block, const char *at)
{
    const Node *test = node_arg(block->end, 0);
    w->scope++;
    line(w->e, "x = %s;", at);
    fetch(w, test);
    return formatted(w->e, "%s%s", plan_of(w, block)->onward ? "!" : "", c_value(w->e, test));
}

static void emit_check(Writer *w, const Block *block)
{
    bool is_uniform = value_class(w->plan, node_arg(block->end, 0)) == VALUE_UNIFORM;
    line(w->e, "for (int end = 0; end < %d; end++) {", is_uniform ? 1 : 2);
    line(w->e, "if (kiln_unlikely(!%s)) {", goes_on(w, block, "end ? hi - 1 : lo"));
    if (!is_uniform) { // the first thread that fails is the one to report
        line(w->e, "for (i32 first = lo;; first++) {");
        line(w->e, "if (!%s) break; }", goes_on(w, block, "first"));
    }
    vec_each(node, &block->next[1 - plan_of(w, block)->onward]->nodes)
        emit_for_thread(w, node);
    line(w->e, "} }");
}

static void emit_guard(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
    const Node *test = node_arg(block->end, 0);
    // Under a plain signed comparison, if both ends fail then so does everything between.
    if ((test->op == OP_LT_INT || test->op == OP_LE_INT) && node_arg(test, 0)->type->scalar == SCALAR_SIGNED) {
        line(w->e, "if (!%s) {", goes_on(w, block, "lo"));
        line(w->e, "if (!%s) hi = lo; }", goes_on(w, block, "hi - 1"));
    }
    line(w->e, "for (; lo < hi; lo++) {");
    line(w->e, "if (%s) break; }", goes_on(w, block, "lo"));
    line(w->e, "for (; lo < hi; hi--) {");
    line(w->e, "if (%s) break; }", goes_on(w, block, "hi - 1"));
    if (own->step == STEP_GUARD)
        line(w->e, "if (lo == hi) return;");
    else if (own->step == STEP_SKIP)
        line(w->e, "if (lo == hi) goto s%d;", own->meeting->id);
    else
        line(w->e, "if (lo == hi) { lo = loop_lo%d, hi = loop_hi%d; goto s%d; }", block->id, block->id,
             block->next[1 - own->onward]->id);
    if (own->takes_turns) // a loop that each thread goes round once is read in order anyway
        line(w->e, "if (has_turned) kiln_give_turn(kt); else has_turned = 1;");
}

static void save_interval(Writer *w, const char *name, const Block *block)
{
    text_format(&w->e->locals, "    i32 %s_lo%d, %s_hi%d;\n", name, block->id, name, block->id);
    line(w->e, "%s_lo%d = lo, %s_hi%d = hi;", name, block->id, name, block->id);
}

static void emit_together(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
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
    if (stays)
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
    if (branches && (own->is_apart || own->step == STEP_APART || own->step == STEP_CHECK_EACH)) {
        line(w->e, "if (%s) {", c_value(w->e, node_arg(block->end, 0)));
        emit_thread_edge(w, block, block->next[0]);
        line(w->e, "}");
        emit_thread_edge(w, block, block->next[1]);
    } else if (block->end->op == OP_JUMP || (branches && own->step != STEP_TOGETHER)) {
        emit_thread_edge(w, block, block->next[branches ? own->onward : 0]);
    } else {
        line(w->e, "continue;");
    }
}

// Everything from outside is fetched at the top, where it reaches every path through the segment.
static void fetch_inputs(Writer *w, const Block *block)
{
    vec_each(node, &block->nodes)
        if (value_class(w->plan, node) == VALUE_VARYING)
            fetch_operands(w, node);
    fetch_operands(w, block->end);
    for (int side = 0; side < block_successors(block); side++)
        vec_each(phi, &block->next[side]->phis)
            fetch(w, node_arg(phi, block_pred_index(block->next[side], block)));
}

static void emit_thread_block(Writer *w, const Block *block)
{
    text_format(&w->e->body, "b%d:;\n", block->id);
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
            if (block->nodes.items[i]->op == OP_ATOMIC)
                return true;
    return false;
}

static void emit_thread_loop(Writer *w, const Block *first)
{
    const Blocks *blocks = &w->members[first->id];
    w->segment = first;
    w->scope++;
    if (!w->plan->is_by_row)
        line(w->e, "for (z = 0; z < %d; z++) for (y = 0; y < %d; y++)", w->plan->size[2], w->plan->size[1]);
    if (!has_atomics(w))
        text_add(&w->e->body, "#pragma GCC ivdep\n");
    line(w->e, "for (x = lo; x < hi; x++) {");
    vec_each(block, blocks)
        if (is_in_loop(w, block))
            fetch_inputs(w, block);
    vec_each(block, blocks)
        if (is_in_loop(w, block))
            emit_thread_block(w, block);
    line(w->e, "}");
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
    vec_each(block, &w->members[first->id])
        if (!plan_of(w, block)->is_apart)
            emit_together(w, last = block);
    if (plan_of(w, first)->has_work)
        emit_thread_loop(w, first);
    emit_group_end(w, last);
}

static void declare_kept(Emitter *e, const Lockstep *plan, const Node *node)
{
    if (plan->is_kept[node->id])
        text_format(&e->locals, "    _Alignas(64) %s each%d[%zu];\n", c_type(e, node->type), node->id,
                    align_up((size_t)lockstep_width(plan), 32));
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

void emit_lockstep(Emitter *e, const Lockstep *plan)
{
    const Graph *graph = e->graph;
    Writer w = {.e = e, .plan = plan, .ready_in = ARENA_ARRAY(&e->arena, int, graph->node_count)};
    list_blocks(&w, graph);
    text_format(&e->locals, "    i32 x, y = 0, z = 0, has_turned = 0, lo = 0, hi = %d * %s;\n", plan->size[0],
                plan->fused_blocks > 1 ? "kt->fused_blocks" : "1");
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            declare_kept(e, plan, block_node(block, i));
    vec_each(block, &graph->blocks)
        if (plan_of(&w, block)->starts_segment)
            emit_segment(&w, block);
}
