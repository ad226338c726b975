// throws.c: a kernel's throws.
//
// Each stores its values and jumps to the function's one tail, since a C compiler takes longer over written-out throws
// than over the rest of a typical kernel.
#include "device/prelude_launch.h"
#include "emit/emitter.h"

size_t payload_take(const Node *leaf, size_t *words)
{
    size_t size = leaf->type->is_bits ? leaf->type->size : sizeof(int32_t);
    size_t after = *words + align_up(size, sizeof(uint64_t)) / sizeof(uint64_t);
    if (leaf->op == OP_CONSTANT || after > KILN_PAYLOAD_WORDS)
        return 0;
    *words = after;
    return size;
}

void emit_throw(Emitter *e, const Node *node)
{
    Nodes *raises = &((KernelUnit *)e->unit)->raises;
    size_t words = 0;
    line(e, "kiln_claim_fault(kt);");
    vec_each(leaf, &node->args) {
        size_t place = words, size = payload_take(leaf, &words);
        bool is_integer = leaf->type->scalar && leaf->type->scalar != SCALAR_FLOAT && size <= sizeof(uint64_t);
        if (size && leaf->block && is_integer)
            line(e, "payload[%zu] = (u64)v%d;", place, leaf->id);
        else if (size && leaf->block)
            line(e, "kiln_copy(&payload[%zu], &v%d, %zu);", place, leaf->id, size);
    }
    line(e, "site = %d;", raises->count);
    line(e, "goto fail;");
    vec_push(raises, (Node *)node);
    e->payload_words = MAX_OF(e->payload_words, MAX_OF(words, 1));
}

void emit_throw_tail(Emitter *e)
{
    if (!e->payload_words)
        return;
    text_format(&e->locals, "    KILN_PAYLOAD(kt, payload, %zu);\n    int site;\n", e->payload_words);
    text_add(&e->body, "fail:\n");
    line(e, "kiln_throw(kt, site, payload, %zu);", e->payload_words);
    e->payload_words = 0;
}
