// lockstep_tests.c: the checks and guards that are made once for a whole interval of threads.
#include "emit/lockstep_writer.h"

// Works out whether thread `at` goes on from the block, and gives that as a C condition.
static const char *goes_on(Writer *w, const Block *block, const char *at)
{
    const Node *test = node_arg(block->end, 0);
    w->scope++;
    line(w->e, "x = %s;", at);
    fetch_value(w, test);
    return formatted(w->e, "%s%s", plan_of(w, block)->onward ? "!" : "", c_value(w->e, test));
}

void emit_check(Writer *w, const Block *block)
{
    bool is_uniform = value_class(w->plan, node_arg(block->end, 0)) == VALUE_UNIFORM;
    line(w->e, "for (int end = 0; end < %d; end++) {", is_uniform ? 1 : 2);
    line(w->e, "if (kiln_unlikely(!%s)) {", goes_on(w, block, "end ? hi - 1 : lo"));
    if (!is_uniform) { // the first thread that fails is the one to report
        line(w->e, "for (i32 first = lo;; first++) {");
        line(w->e, "if (!%s) break; }", goes_on(w, block, "first"));
    }
    line(w->e, "y = z = 0;");
    vec_each(node, &block->next[1 - plan_of(w, block)->onward]->nodes)
        emit_for_thread(w, node);
    line(w->e, "} }");
}

// The threads that have just been left behind bring their values to the meeting.
static void emit_skipped_phis(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
    if (!own->meeting->phis.count)
        return;
    w->scope++;
    line(w->e, "for (x = lo > was_lo ? was_lo : hi; x < was_hi; x = x + 1 == lo ? hi : x + 1) {");
    vec_each(phi, &own->meeting->phis) {
        const Node *source = node_arg(phi, block_pred_index(own->meeting, own->last_skipped));
        if (!w->plan->is_kept[phi->id] || source->op == OP_UNDEFINED)
            continue;
        fetch_value(w, source);
        line(w->e, "%s = %s;", element(w, phi),
             value_class(w->plan, source) == VALUE_VARYING ? element(w, source) : c_value(w->e, source));
    }
    line(w->e, "}");
}

// How much a value grows from one thread to the next. False if that is not a small constant.
static bool slope_of(const Lockstep *plan, const Node *node, int depth, int64_t *slope)
{
    ValueClass class = value_class(plan, node);
    *slope = class == VALUE_AFFINE;
    if (class != VALUE_AFFINE || node->op == OP_KERNEL_INDEX)
        return class <= VALUE_AFFINE;
    if (node->op == OP_CONVERT || node->op == OP_BITCAST)
        return depth > 0 && slope_of(plan, node_arg(node, 1), depth - 1, slope);
    int64_t x, y;
    if (node->op == OP_MUL_INT || depth == 0 || !slope_of(plan, node_arg(node, 0), depth - 1, &x) ||
        !slope_of(plan, node_arg(node, 1), depth - 1, &y))
        return false;
    *slope = node->op == OP_SUB_INT ? x - y : x + y;
    return true;
}

// For the usual guard, which compares two values whose gap changes by one a thread. That gap says how many go on.
static bool narrow_by_gap(Writer *w, const Block *block)
{
    enum { DEPTH = 10 };
    const Node *test = node_arg(block->end, 0);
    int is_negated = plan_of(w, block)->onward;
    if (test->op != OP_LT_INT && test->op != OP_LE_INT)
        return false;
    const Node *lower = node_arg(test, is_negated), *upper = node_arg(test, !is_negated);
    int64_t below, above;
    if (lower->type->size > 8 || !slope_of(w->plan, lower, DEPTH, &below) || !slope_of(w->plan, upper, DEPTH, &above) ||
        llabs(above - below) != 1)
        return false;
    bool is_closing = above < below;
    const char *condition = goes_on(w, block, is_closing ? "lo" : "hi - 1");
    line(w->e, "gap = (u64)%s - (u64)%s - %d;", c_value(w->e, upper), c_value(w->e, lower),
         (test->op == OP_LT_INT) != is_negated);
    line(w->e, "if (!%s) hi = lo; else if (gap < (u64)(hi - lo - 1)) %s;", condition,
         is_closing ? "hi = lo + 1 + (i32)gap" : "lo = hi - 1 - (i32)gap");
    return true;
}

// The last thread that goes on is usually near the end. It is sought in growing leaps, and then by halving.
static void narrow_by_search(Writer *w, const Block *block)
{
    const Node *test = node_arg(block->end, 0);
    // Under a plain signed comparison, if both ends fail then so does everything between.
    if ((test->op == OP_LT_INT || test->op == OP_LE_INT) && node_arg(test, 0)->type->scalar == SCALAR_SIGNED) {
        line(w->e, "if (!%s) {", goes_on(w, block, "lo"));
        line(w->e, "if (!%s) hi = lo; }", goes_on(w, block, "hi - 1"));
    }
    line(w->e, "for (; lo < hi; lo++) {");
    line(w->e, "if (%s) break; }", goes_on(w, block, "lo"));
    if (test->op == OP_EQ_INT && value_class(w->plan, node_arg(test, 0)) <= VALUE_AFFINE &&
        value_class(w->plan, node_arg(test, 1)) <= VALUE_AFFINE) { // it holds for one thread, or for all
        line(w->e, "if (lo < hi) {");
        line(w->e, "if (!%s) hi = lo + 1; }", goes_on(w, block, "hi - 1"));
        return;
    }
    line(w->e, "for (i32 good = lo, leap = 1; hi - good > 1; leap += leap < hi ? 7 * leap : 0) {");
    line(w->e, "i32 probe = hi - leap > (good + hi) / 2 ? hi - leap : (good + hi) / 2;");
    line(w->e, "if (%s) good = probe; else hi = probe; }", goes_on(w, block, "probe"));
}

void emit_guard(Writer *w, const Block *block)
{
    const BlockPlan *own = plan_of(w, block);
    if (own->step == STEP_SKIP)
        line(w->e, "was_lo = lo, was_hi = hi;");
    if (!narrow_by_gap(w, block))
        narrow_by_search(w, block);
    if (own->step == STEP_SKIP)
        emit_skipped_phis(w, block);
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
