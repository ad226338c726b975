// symbol.c: making each symbol once.
#include "object/context.h"

#include <inttypes.h>

typedef struct {
    const char *text;
    size_t length;
} Spelling;

static bool is_spelled(const void *item, const void *key)
{
    const Symbol *symbol = item;
    const Spelling *spelling = key;
    return symbol->length == spelling->length && memcmp(symbol->text, spelling->text, symbol->length) == 0;
}

Symbol *symbol_intern(Context *cx, const char *text, size_t length)
{
    uint64_t hash = hash_bytes(text, length);
    Symbol *symbol = table_find(&cx->symbols, hash, is_spelled, &(Spelling){text, length});
    if (symbol)
        return symbol;
    size_t size = sizeof *symbol + length + 1;
    context_count_lasting(cx, &cx->symbol_bytes, size + 2 * sizeof(struct TableEntry), ATTENTION_SYMBOLS);
    symbol = arena_alloc(&cx->arena, size);
    *symbol = (Symbol){hash, length};
    memcpy(symbol->text, text, length);
    table_add(&cx->symbols, hash, symbol);
    return symbol;
}

Symbol *symbol_of(Context *cx, const char *text)
{
    return symbol_intern(cx, text, strlen(text));
}

Symbol *symbol_unique(Context *cx, const char *hint)
{
    Text text = {0};
    text_format(&text, "##%s#%" PRIu64, hint, ++cx->unique_names);
    Symbol *symbol = symbol_intern(cx, text.data, text.length);
    text_free(&text);
    return symbol;
}
