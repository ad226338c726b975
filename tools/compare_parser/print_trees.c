// print_trees.c: prints one line for each NUL-terminated source text on stdin: its tree, in the notation of compare.jl.
#include "object/error.h"
#include "object/expr.h"
#include "syntax/parse.h"

#include <stdio.h>

static void print_bytes(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        printf(bytes[i] > ' ' && bytes[i] < 127 ? "%c" : "\\%02x", (unsigned char)bytes[i]);
}

static void print_tree(Context *cx, Value tree)
{
    const CoreTypes *t = &cx->types;
    if (is_expr(cx, tree)) {
        printf("(");
        print_bytes(expr_head(tree)->text, expr_head(tree)->length);
        for (int i = 0; i < expr_count(tree); i++) {
            printf(" ");
            print_tree(cx, expr_args(tree)[i]);
        }
        printf(")");
        return;
    }
    printf("%s:", tree.type->name->name->text);
    if (tree.type == t->Symbol)
        print_bytes(tree.symbol->text, tree.symbol->length);
    else if (tree.type == t->String)
        print_bytes(string_data(tree)->bytes, (size_t)string_data(tree)->length);
    else if (tree.type == t->QuoteNode)
        print_tree(cx, quote_node_value(tree));
    else if (tree.type == t->GlobalRef)
        print_tree(cx, ((const GlobalRefData *)value_bytes(&tree))->name);
    else if (tree.type == t->LineNumberNode)
        printf("%d", (int)((const LineNodeData *)value_bytes(&tree))->line);
    else
        print_bytes(value_bytes(&tree), tree.type->size);
}

int main(void)
{
    Context *cx = context_new();
    int file = source_add(&cx->sources, "none", NULL, 0, false);
    char *text = NULL;
    size_t capacity = 0;
    for (ssize_t size; (size = getdelim(&text, &capacity, 0, stdin)) > 0; printf("\n")) {
        cx->sources.items[file].text = text;
        cx->sources.items[file].length = (size_t)size - 1;
        Value tree = parse_file(cx, file);
        if (tree.type)
            print_tree(cx, tree);
        else
            printf("error");
        release(cx, tree.type ? tree : exception_take(cx));
    }
    return context_free(cx) != 0;
}
