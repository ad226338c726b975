// type_print.c: types as Julia prints them.
#include "object/printer.h"

#include <ctype.h>

enum { SHORTEST_NTUPLE = 4, BRIEF_TEXT = 300, MOST_WHERES = 32 };

// The variables of the `where`s around a type. Those that its parameters can express are struck out.
typedef struct {
    Type *vars[MOST_WHERES];
    int count;
} Wheres;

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

bool is_plain_name(const Symbol *symbol)
{
    return is_identifier(symbol) || is_operator(symbol);
}

static void print_name(const Printer *p, const Symbol *name)
{
    text_format(p->out, is_plain_name(name) ? "%s" : "var\"%s\"", name->text);
}

void print_module(const Printer *p, const Module *module)
{
    if (module->parent && module->parent != module && module != p->cx->base && module != p->cx->core) {
        print_module(p, module->parent);
        text_add_char(p->out, '.');
    }
    text_add(p->out, module->name->text);
}

// Names the module too, unless Main sees the same thing under that name.
void print_global(const Printer *p, Module *module, const Symbol *name)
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

void print_type(const Printer *p, Type *type)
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

static void print_alone(const Printer *p, Type *type)
{
    if (type->kind == TYPE_VAR)
        print_var_with_bounds(p, type, true);
    else
        print_type(p, type);
}

void type_print(Text *out, Context *cx, Type *type)
{
    print_alone(&(Printer){out, cx, out->length + LONGEST_TEXT, false}, type);
}

void type_show(Text *out, Context *cx, Type *type)
{
    print_alone(&(Printer){out, cx, out->length + LONGEST_TEXT, true}, type);
}

void type_print_briefly(Text *out, Context *cx, Type *type)
{
    print_type(&(Printer){out, cx, out->length + BRIEF_TEXT, false}, type);
}
