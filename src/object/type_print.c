// type_print.c: types as Julia prints them, and the plain values that appear in them.
#include "object/module.h"
#include "object/type_parts.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { SHORTEST_NTUPLE = 4, LONGEST_TEXT = 1 << 15, BRIEF_TEXT = 300, MOST_WHERES = 32 };

typedef struct {
    Text *out;
    Context *cx;
    size_t limit; // the length of `out` from which types are left out
} Printer;

// The variables of the `where`s around a type. Those that its parameters can express are struck out.
typedef struct {
    Type *vars[MOST_WHERES];
    int count;
} Wheres;

static void print_type(const Printer *p, Type *type);
static void print_value(const Printer *p, Value value);

static bool is_identifier(const Symbol *symbol)
{
    for (size_t i = 0; i < symbol->length; i++) {
        unsigned char c = (unsigned char)symbol->text[i];
        if (!(isalpha(c) || c == '_' || c >= 0x80 || (i && (isdigit(c) || c == '!'))))
            return false;
    }
    return symbol->length > 0;
}

static bool is_operator(const Symbol *symbol)
{
    return symbol->length && strspn(symbol->text, "+-*/\\^%<>=!&|~:.") == symbol->length;
}

static void print_name(const Printer *p, const Symbol *name)
{
    text_format(p->out, is_identifier(name) || is_operator(name) ? "%s" : "var\"%s\"", name->text);
}

static void print_module(const Printer *p, const Module *module)
{
    if (module->parent && module->parent != module && module != p->cx->base && module != p->cx->core) {
        print_module(p, module->parent);
        text_add_char(p->out, '.');
    }
    text_add(p->out, module->name->text);
}

// Names the module too, unless Main sees the same thing under that name.
static void print_global(const Printer *p, Module *module, const Symbol *name)
{
    Context *cx = p->cx;
    if (cx->main && module != cx->main) {
        Value own = module_get(cx, module, name->text), seen = module_get(cx, cx->main, name->text);
        if (!own.type || own.type != seen.type || own.bits != seen.bits) {
            print_module(p, module);
            text_add(p->out, is_operator(name) ? ".:" : ".");
        }
    }
    print_name(p, name);
}

static void print_bound(const Printer *p, Type *bound)
{
    size_t start = p->out->length;
    print_type(p, bound);
    if (bound->kind != TYPE_WHERE)
        return;
    // Only a `where` outside all braces needs parentheses.
    int depth = 0;
    for (const char *c = p->out->data + start; *c; c++) {
        depth += (*c == '{') - (*c == '}');
        if (!depth && strncmp(c, " where ", 7) == 0) {
            p->out->length = start;
            text_add_char(p->out, '(');
            print_type(p, bound);
            text_add_char(p->out, ')');
            return;
        }
    }
}

static void print_var_with_bounds(const Printer *p, Type *var, bool is_named)
{
    bool has_lower = var->lower != p->cx->types.Bottom, has_upper = var->upper != p->cx->types.Any;
    if (has_lower && has_upper) {
        print_bound(p, var->lower);
        text_add(p->out, "<:");
    }
    if (is_named)
        print_name(p, var->var_name);
    if (has_upper || has_lower || !is_named) {
        text_add(p->out, has_lower && !has_upper ? ">:" : "<:");
        print_bound(p, has_lower && !has_upper ? var->lower : var->upper);
    }
}

// Whether the variable is one of `wheres`, and is used nowhere but as parameter `at`.
static int sole_use(const Printer *p, const Wheres *wheres, const Value *params, int count, int at)
{
    Type *var = param_type(p->cx, params[at]);
    int found = -1;
    for (int i = 0; var && i < wheres->count; i++) {
        Type *other = wheres->vars[i];
        if (other == var)
            found = i;
        else if (other && (type_mentions(p->cx, other->lower, var) || type_mentions(p->cx, other->upper, var)))
            return -1;
    }
    for (int i = 0; found >= 0 && i < count; i++)
        if (i != at && type_mentions(p->cx, param_type(p->cx, params[i]), var))
            return -1;
    return found;
}

// Drops the trailing parameters that `T{...}` leaves open anyway.
static int count_shown_params(const Printer *p, Type *const *vars, Wheres *wheres, const Value *params, int count)
{
    for (; count; count--) {
        int at = sole_use(p, wheres, params, count, count - 1);
        const Type *declared = vars[count - 1];
        if (at < 0 || at != wheres->count - 1 || wheres->vars[at]->lower != declared->lower ||
            (wheres->vars[at]->upper != declared->upper && !declared->upper->has_free_vars))
            break;
        wheres->count--;
    }
    return count;
}

static void print_params(const Printer *p, Wheres *wheres, const Value *params, int count)
{
    text_add_char(p->out, '{');
    for (int i = 0; i < count; i++) {
        text_add(p->out, i ? ", " : "");
        int at = sole_use(p, wheres, params, count, i);
        Type *var = at < 0 ? NULL : wheres->vars[at];
        if (var && var->var_name->text[0] == '#' &&
            (var->lower == p->cx->types.Bottom || var->upper == p->cx->types.Any)) {
            print_var_with_bounds(p, var, false);
            wheres->vars[at] = NULL;
        } else {
            print_value(p, params[i]);
        }
    }
    text_add_char(p->out, '}');
}

static void print_tuple_type(const Printer *p, Type *type)
{
    const Type *vararg = tuple_vararg(p->cx, type);
    int count = type->param_count, fixed = tuple_fixed_count(p->cx, type), run = fixed > 0;
    while (run < fixed && value_egal(type->params[fixed - 1 - run], type->params[fixed - 1]))
        run++;
    if (type == p->cx->types.Tuple) {
        text_add(p->out, "Tuple");
    } else if (vararg ? count == 1 && vararg->length.type : run == count && count >= SHORTEST_NTUPLE) {
        text_add(p->out, "NTuple");
        Value params[] = {vararg ? vararg->length : value_int(p->cx, count), tuple_element(p->cx, type, 0)};
        print_params(p, &(Wheres){0}, params, 2);
    } else if (!vararg && run >= SHORTEST_NTUPLE) {
        text_add(p->out, "Tuple{");
        for (int i = 0; i < count - run; i++) {
            print_value(p, type->params[i]);
            text_add(p->out, ", ");
        }
        text_add(p->out, "Vararg");
        print_params(p, &(Wheres){0}, (Value[]){type->params[count - 1], value_int(p->cx, run)}, 2);
        text_add_char(p->out, '}');
    } else {
        text_add(p->out, "Tuple");
        print_params(p, &(Wheres){0}, type->params, count);
    }
}

static void print_named_tuple_type(const Printer *p, Type *type)
{
    text_add(p->out, "@NamedTuple{");
    for (int i = 0; i < type_field_count(p->cx, type); i++) {
        text_add(p->out, i ? ", " : "");
        print_name(p, type_field_name(p->cx, type, i));
        Value element = type->params[1].as_type->params[i];
        if (element.as_type != p->cx->types.Any) {
            text_add(p->out, "::");
            print_value(p, element);
        }
    }
    text_add_char(p->out, '}');
}

static void print_data(const Printer *p, Type *type, Wheres *wheres)
{
    Context *cx = p->cx;
    const TypeName *name = type->name;
    if (is_tuple_type(cx, type)) {
        print_tuple_type(p, type);
    } else if (is_named_tuple_type(cx, type) && type->is_concrete) {
        print_named_tuple_type(p, type);
    } else if (name->function_name && module_get(cx, name->module, name->function_name->text).type == type) {
        text_add(p->out, "typeof(");
        print_global(p, name->module, name->function_name);
        text_add_char(p->out, ')');
    } else {
        Spelling spelling = type_spelling(cx, type);
        print_global(p, spelling.module, spelling.name);
        int count = count_shown_params(p, spelling.vars, wheres, spelling.params, spelling.count);
        if (count)
            print_params(p, wheres, spelling.params, count);
        type_spelling_free(&spelling);
    }
}

static void print_where(const Printer *p, Type *type)
{
    Wheres wheres = {0};
    for (; type->kind == TYPE_WHERE && wheres.count < MOST_WHERES; type = type->body)
        wheres.vars[wheres.count++] = type->var;
    if (type->kind == TYPE_DATA)
        print_data(p, type, &wheres);
    else
        print_type(p, type);
    int count = 0;
    for (int i = 0; i < wheres.count; i++)
        if (wheres.vars[i])
            wheres.vars[count++] = wheres.vars[i];
    for (int i = 0; i < count; i++) {
        text_add(p->out, i ? ", " : count > 1 ? " where {" : " where ");
        print_var_with_bounds(p, wheres.vars[i], true);
    }
    text_add(p->out, count > 1 ? "}" : "");
}

static void print_union(const Printer *p, const Type *type)
{
    text_add(p->out, "Union{");
    for (int i = 0; i < type->member_count; i++) {
        text_add(p->out, i ? ", " : "");
        print_type(p, type->members[i]);
    }
    text_add_char(p->out, '}');
}

static void print_type(const Printer *p, Type *type)
{
    // Types share their parts, so one may be far too long to print.
    if (p->out->length > p->limit) {
        text_add(p->out, "…");
        return;
    }
    switch (type->kind) {
    case TYPE_BOTTOM: text_add(p->out, "Union{}"); break;
    case TYPE_VAR: print_name(p, type->var_name); break;
    case TYPE_UNION: print_union(p, type); break;
    case TYPE_VARARG:
        text_add(p->out, "Vararg");
        print_params(p, &(Wheres){0}, (Value[]){value_type(p->cx, type->element), type->length},
                     type->length.type ? 2 : 1);
        break;
    default: print_where(p, type);
    }
}

void type_print(Text *out, Context *cx, Type *type)
{
    Printer printer = {out, cx, out->length + LONGEST_TEXT};
    if (type->kind == TYPE_VAR)
        print_var_with_bounds(&printer, type, true);
    else
        print_type(&printer, type);
}

void type_print_briefly(Text *out, Context *cx, Type *type)
{
    print_type(&(Printer){out, cx, out->length + BRIEF_TEXT}, type);
}

// ---- Values

static void print_quoted(Text *out, const char *bytes, size_t length, char quote)
{
    text_add_char(out, quote);
    for (size_t i = 0; i < length; i++) {
        char c = bytes[i];
        if (c == quote || c == '\\' || (c == '$' && quote == '"'))
            text_format(out, "\\%c", c);
        else if (c == '\n' || c == '\t')
            text_add(out, c == '\n' ? "\\n" : "\\t");
        else if ((unsigned char)c < ' ')
            text_format(out, "\\x%02x", c);
        else
            text_add_char(out, c);
    }
    text_add_char(out, quote);
}

static void print_char(Text *out, uint32_t bits)
{
    char bytes[4];
    size_t length = 0;
    do
        bytes[length++] = (char)(bits >> 24);
    while (bits <<= 8);
    print_quoted(out, bytes, length, '\'');
}

// With the fewest digits that read back as the same number.
static void print_float(Text *out, double x, bool is_single)
{
    if (!isfinite(x)) {
        text_format(out, "%s%s", isnan(x) ? "NaN" : x < 0 ? "-Inf" : "Inf", is_single ? "32" : "");
        return;
    }
    char digits[40];
    int decimals = -1;
    do
        snprintf(digits, sizeof digits, "%.*e", ++decimals, x);
    while (is_single ? strtof(digits, NULL) != (float)x : strtod(digits, NULL) != x);
    char *mark = strchr(digits, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    if (exponent > -5 && exponent < 6)
        text_format(out, "%.*f%s", MAX_OF(decimals - exponent, 1), strtod(digits, NULL), is_single ? "f0" : "");
    else
        text_format(out, "%.*s%s%c%d", (int)(mark - digits), digits, decimals ? "" : ".0", is_single ? 'f' : 'e',
                    exponent);
}

static void print_signed(Text *out, __int128 number)
{
    char digits[48], *first = digits + sizeof digits;
    unsigned __int128 rest = number < 0 ? -(unsigned __int128)number : (unsigned __int128)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    text_add(out, number < 0 ? "-" : "");
    text_add_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

static void print_primitive(const Printer *p, Value value)
{
    const CoreTypes *t = &p->cx->types;
    Type *type = value.type;
    const unsigned char *bytes = value_bytes(&value);
    if (type == t->Bool) {
        text_add(p->out, value.bits ? "true" : "false");
    } else if (type == t->Char) {
        print_char(p->out, (uint32_t)value.bits);
    } else if (type->scalar == SCALAR_FLOAT) {
        float single;
        memcpy(&single, bytes, sizeof single);
        print_float(p->out, type == t->Float32 ? single : value.real, type == t->Float32);
    } else if (type->scalar == SCALAR_SIGNED) {
        __int128 number = bytes[type->size - 1] & 0x80 ? -1 : 0;
        memcpy(&number, bytes, type->size);
        print_signed(p->out, number);
    } else {
        bool is_unsigned = type->name->super == t->Unsigned;
        if (!is_unsigned)
            print_type(p, type);
        text_add(p->out, is_unsigned ? "0x" : "(0x");
        for (uint32_t i = type->size; i > 0; i--)
            text_format(p->out, "%02x", bytes[i - 1]);
        text_add(p->out, is_unsigned ? "" : ")");
    }
}

static void print_fields(const Printer *p, Value value)
{
    Type *type = value.type;
    bool is_named = is_named_tuple_type(p->cx, type), is_tuple = is_named || is_tuple_type(p->cx, type);
    if (!is_tuple)
        print_type(p, type);
    if (!is_tuple && !type->is_bits) {
        text_add(p->out, "(...)");
        return;
    }
    text_add_char(p->out, '(');
    for (int i = 0; i < type->field_count; i++) {
        text_add(p->out, i ? ", " : "");
        if (is_named)
            text_format(p->out, "%s = ", type->fields[i].name->text);
        Value field = struct_field(p->cx, value, i);
        print_value(p, field);
        release(p->cx, field);
    }
    text_add(p->out, is_tuple && type->field_count == 1 ? ",)" : ")");
}

static void print_symbol(Text *out, const Symbol *symbol)
{
    if (is_identifier(symbol) || is_operator(symbol)) {
        text_format(out, ":%s", symbol->text);
        return;
    }
    text_add(out, "Symbol(");
    print_quoted(out, symbol->text, symbol->length, '"');
    text_add_char(out, ')');
}

static void print_value(const Printer *p, Value value)
{
    Text *out = p->out;
    Context *cx = p->cx;
    const Type *type = value.type;
    if (!type)
        text_add(out, "#undef");
    else if (is_type_term(cx, value))
        print_type(p, value.as_type);
    else if (type == cx->types.Nothing)
        text_add(out, "nothing");
    else if (type == cx->types.Symbol)
        print_symbol(out, value.symbol);
    else if (type == cx->types.String)
        print_quoted(out, string_data(value)->bytes, (size_t)string_data(value)->length, '"');
    else if (type == cx->types.Module)
        print_module(p, value.module);
    else if (type->name->function_name && type->is_singleton)
        print_global(p, type->name->module, type->name->function_name);
    else if (type->name->primitive_size)
        print_primitive(p, value);
    else
        print_fields(p, value);
}

void value_print(Text *out, Context *cx, Value value)
{
    print_value(&(Printer){out, cx, out->length + LONGEST_TEXT}, value);
}
