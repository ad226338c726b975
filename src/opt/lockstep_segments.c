// lockstep_segments.c: cuts the spine into segments, each of which becomes one loop over the threads.
#include "opt/lockstep.h"

// Whether the block has work for before its segment's loop that must not pass a store or a check.
static bool must_wait(const Lockstep *plan, const Block *block)
{
    vec_each(node, &block->nodes)
        if (value_class(plan, node) == VALUE_UNIFORM &&
            (node->op == OP_LOAD || is_division(node) || node->op == OP_PICK))
            return true;
    return false;
}

// The block of the spine that is the only way to this one and can share its segment, or NULL.
static Block *chained_from(const Lockstep *plan, const Block *block, const bool *ends_segment)
{
    Block *from = block->dominator;
    if (!from || is_header(block) || (block->nodes.count && is_meeting(block->nodes.items[0])))
        return NULL;
    const BlockPlan *before = plan_of(plan, from);
    const Node *last = from->nodes.count ? vec_last(&from->nodes) : NULL;
    if (last && !before->is_apart && from->end->op == OP_JUMP && ends_segment[last->id] &&
        value_class(plan, last) == VALUE_VARYING)
        return NULL;
    while (before->is_apart)
        before = plan_of(plan, from = from->dominator);
    if (before->step == STEP_APART)
        return before->meeting == block ? from : NULL;
    bool is_onward = before->step == STEP_TOGETHER ? from->end->op == OP_JUMP : from->next[before->onward] == block;
    return is_onward && block->preds.count == 1 ? from : NULL;
}

static bool has_thread_work(const Lockstep *plan, const Block *block)
{
    const BlockPlan *own = plan_of(plan, block);
    vec_each(node, &block->nodes)
        if (value_class(plan, node) == VALUE_VARYING)
            return true;
    for (int side = 0; side < block_successors(block); side++)
        vec_each(phi, &block->next[side]->phis)
            if (value_class(plan, phi) == VALUE_VARYING)
                return true;
    return own->step == STEP_CHECK_EACH || own->step == STEP_APART || own->step == STEP_MASK;
}

// What a segment's loop has so far.
typedef struct {
    bool effects, checks, maths, masks;
    bool may_throw; // a check made before the loop would then report an error that its thread never gets to
} Contents;

static bool has_costly_maths(const Lockstep *plan, const Block *block)
{
    vec_each(node, &block->nodes)
        if (is_costly_maths(node) && value_class(plan, node) == VALUE_VARYING)
            return true;
    return false;
}

// Whether a block of the spine can't join the segment before it, or would keep its maths from being vectorised.
static bool needs_new_segment(const Lockstep *plan, const Block *block, const Block *segment, Contents before)
{
    const BlockPlan *own = plan_of(plan, block);
    if (own->step == STEP_SKIP)
        return plan_of(plan, segment)->has_work;
    return own->races_ahead || (before.effects && (own->step == STEP_GUARD || must_wait(plan, block))) ||
           (before.may_throw && own->step == STEP_CHECK) ||
           (before.masks && (own->step == STEP_CHECK || must_wait(plan, block))) ||
           (before.maths && own->step == STEP_CHECK_EACH) || (before.checks && has_costly_maths(plan, block));
}

static bool starts_race(const Lockstep *plan, const Block *block)
{
    const BlockPlan *own = plan_of(plan, block);
    return plan->is_by_row && !own->is_apart && own->step == STEP_APART && block->end->op == OP_JUMP &&
           block_length(block) == 1 && is_header(block->next[0]) && block->next[0]->loop->preheader == block &&
           can_race(block->next[0]->loop);
}

void find_segments(Lockstep *plan, const bool *ends_segment)
{
    Contents *contents = mem_alloc((size_t)plan->graph->blocks.count * sizeof *contents); // by segment
    vec_each(block, &plan->graph->blocks) {
        BlockPlan *own = plan_of(plan, block);
        own->races_ahead = starts_race(plan, block);
        const Block *from = own->is_apart ? block->dominator : chained_from(plan, block, ends_segment);
        Block *segment = from ? plan_of(plan, from)->segment : NULL;
        if (segment && !own->is_apart && needs_new_segment(plan, block, segment, contents[segment->id]))
            segment = NULL;
        own->starts_segment = !segment;
        own->segment = segment ? segment : block;
        if (own->is_apart)
            continue;
        if (own->step == STEP_SKIP)
            plan_of(plan, own->meeting)->is_rejoined = true;
        plan_of(plan, own->segment)->has_work |= has_thread_work(plan, block);
        Contents *so_far = &contents[own->segment->id];
        so_far->may_throw |= own->step == STEP_CHECK_EACH || own->step == STEP_APART;
        so_far->effects |= has_effects(block) || so_far->may_throw;
        so_far->checks |= own->step == STEP_CHECK_EACH;
        so_far->masks |= own->step == STEP_MASK;
        so_far->maths |= has_costly_maths(plan, block);
    }
    free(contents);
}
