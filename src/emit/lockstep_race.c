// lockstep_race.c: prints the turns that threads take together in a loop that they leave apart (opt/lockstep_race.c).
#include "emit/lockstep_writer.h"

enum { RACING_THREADS = ARRAY_MULTIPLE, STRAGGLERS = 2 };

// One turn for thread `x`, which keeps its old values unless it gets all the way round.
static void emit_raced_turn(Writer *w, const Loop *loop)
{
    Emitter *e = w->e;
    const Block *header = loop->header;
    const char *goes = "x >= lo & x < hi";
    vec_each(block, &loop->blocks)
        fetch_inputs(w, block);
    vec_each(phi, &header->phis)
        line(e, "v%d = %s;", phi->id, element(w, phi));
    vec_each(block, &loop->blocks) {
        vec_each(node, &block->nodes) {
            Node wrapping = *node;
            wrapping.flags &= ~(unsigned)NODE_NO_OVERFLOW;
            emit_node(e, &wrapping);
        }
        if (block->end->op == OP_BRANCH)
            goes = formatted(e, "%s & %s %s 0", goes, c_value(e, node_arg(block->end, 0)),
                             loop_contains(loop, block->next[0]) ? "!=" : "==");
    }
    line(e, "i32 goes = %s;", goes);
    line(e, "going += goes;");
    vec_each(phi, &header->phis)
        line(e, "%s = goes ? %s : v%d;", element(w, phi),
             c_value(e, node_arg(phi, 1 - block_pred_index(header, loop->preheader))), phi->id);
}

void emit_race(Writer *w, const Block *preheader)
{
    const Block *header = preheader->next[0];
    w->segment = preheader;
    w->scope++;
    line(w->e, "for (x = lo; x < hi; x++) {");
    vec_each(phi, &header->phis) {
        const Node *start = node_arg(phi, block_pred_index(header, preheader));
        fetch_value(w, start);
        line(w->e, "%s = %s;", element(w, phi), c_value(w->e, start));
    }
    line(w->e, "}");
    w->scope++;
    line(w->e, "for (i32 first = lo & -%d, going; first < hi; first += %d) do {", RACING_THREADS, RACING_THREADS);
    emit_poll(w->e, header);
    line(w->e, "going = 0;");
    text_add(&w->e->body, "#pragma GCC ivdep\n#pragma GCC unroll 1\n");
    line(w->e, "for (i32 lane = 0; lane < %d; lane++) {", RACING_THREADS);
    line(w->e, "x = first + lane;");
    emit_raced_turn(w, header->loop);
    line(w->e, "} } while (going > %d);", STRAGGLERS);
    w->segment = NULL;
}
