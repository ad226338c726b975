// syntax.c: building Exprs, for quotes; and the parser, the macro expander and the lexer's tables, for Meta.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "lower/lower.h"
#include "object/expr.h"
#include "syntax/operators.h"
#include "syntax/parse.h"
#include "syntax/unicode.h"

static Value parse_by_rule(Context *cx, int file, size_t offset, const char *rule)
{
    Value tree;
    if (strcmp(rule, "all") == 0)
        tree = parse_file(cx, file);
    else
        tree = strcmp(rule, "atom") == 0 ? parse_one_atom(cx, file, &offset) : parse_statement(cx, file, &offset);
    if (!tree.type)
        return NO_VALUE;
    Value result = vector_new(cx, (Value[]){tree, value_int(cx, (int64_t)offset)}, 2);
    release(cx, tree);
    return result;
}

// parse_text(text::String, name::Symbol, offset::Int, rule): Any[tree, next offset]. `rule` is :all, :statement or
// :atom.
static Value parse_text(Context *cx, const Value *args, int count)
{
    (void)count;
    const CoreTypes *t = &cx->types;
    if (args[0].type != t->String || args[1].type != t->Symbol || args[2].type != t->Int64 || args[3].type != t->Symbol)
        return throw_message(cx, "ArgumentError", "parse_text takes a String, a Symbol, an Int and a Symbol");
    StringData *text = string_data(args[0]);
    const char *name = args[1].symbol->text, *rule = args[3].symbol->text;
    if (text->length >> 20 >= LONGEST_FILE_MIB)
        return throw_error(cx, "source text must be shorter than %d MiB", LONGEST_FILE_MIB);
    if (strcmp(name, "none") != 0)
        return parse_by_rule(cx, source_add(&cx->sources, name, text->bytes, (size_t)text->length, false), args[2].bits,
                             rule);
    // Programs parse nameless text in loops, so it is not kept for later messages to quote.
    int file = source_named(&cx->sources, name);
    SourceFile saved = cx->sources.items[file];
    cx->sources.items[file].text = text->bytes;
    cx->sources.items[file].length = (size_t)text->length;
    Value result = parse_by_rule(cx, file, args[2].bits, rule);
    cx->sources.items[file] = saved;
    return result;
}

// expand_macros(module, expr, recursive::Bool)
static Value expand_macros(Context *cx, const Value *args, int count)
{
    (void)count;
    if (args[0].type != cx->types.Module)
        return throw_type_error(cx, "macroexpand", cx->types.Module, args[0]);
    return macro_expand(cx, args[0].module, args[1], args[2].bits != 0);
}

// expr_new(head, span::UInt64, args...)
static Value new_expr(Context *cx, const Value *args, int count)
{
    if (!expect(cx, "Expr", args[0], cx->types.Symbol) || !expect(cx, "Expr", args[1], cx->types.UInt64))
        return NO_VALUE;
    Span span;
    memcpy(&span, &args[1].bits, sizeof span);
    return expr_new(cx, args[0].symbol, args + 2, count - 2, span);
}

// expr_copy(x) copies each Expr in a tree.
static Value copy_expr(Context *cx, const Value *args, int count)
{
    if (!is_expr(cx, args[0]))
        return retain(args[0]);
    if (stack_is_full(cx))
        return NO_VALUE;
    Value copy = expr_new(cx, expr_head(args[0]), expr_args(args[0]), expr_count(args[0]), expr_data(args[0])->span);
    for (int i = 0; i < expr_count(copy); i++) {
        Value *arg = &expr_args(copy)[i];
        if (!is_expr(cx, *arg))
            continue;
        Value inner = copy_expr(cx, arg, count);
        if (!inner.type) {
            release(cx, copy);
            return NO_VALUE;
        }
        release(cx, *arg);
        *arg = inner;
    }
    return copy;
}

static const Builtin builtins[] = {
    {"parse_text", parse_text, 4, 4, FX_THROWS | FX_WRITES | FX_ALLOCATES, NULL, 0},
    {"expand_macros", expand_macros, 3, 3, FX_THROWS | FX_READS | FX_WRITES | FX_ALLOCATES, NULL, 0},
    {"expr_new", new_expr, 2, -1, FX_THROWS | FX_ALLOCATES, "Expr", 0},
    {"expr_copy", copy_expr, 1, 1, FX_THROWS | FX_READS | FX_ALLOCATES, NULL, 0},
};

void syntax_builtins_register(Context *cx)
{
    builtins_register(cx, builtins, COUNT_OF(builtins));
}

// -1 unless all of `text` is one operator; else its precedence, plus 32 if it is unary and 64 if it is syntactic.
static int64_t operator_facts(const char *text, size_t length)
{
    Operator op;
    if (length == 0 || operator_read(text, text + length, &op) != length)
        return -1;
    return op.precedence | op.is_unary << 5 | op.is_syntactic << 6;
}

const ForeignSymbol syntax_symbols[] = {
    {"operator_facts", (void *)operator_facts},
    {"starts_name", (void *)unicode_starts_name},
    {"continues_name", (void *)unicode_continues_name},
    {"is_operator_suffix", (void *)unicode_is_operator_suffix},
    {0},
};
