// define.c: the functions that lowered code calls, to define methods, types and constants and to build syntax.
#include "builtins/builtins.h"

#include "ir/code.h"
#include "object/error.h"
#include "object/expr.h"
#include "vm/vm.h"

static bool expect(Context *cx, const char *function, Value value, Type *type)
{
    if (value_isa(cx, value, type))
        return true;
    throw_type_error(cx, function, type, value);
    return false;
}

static bool expect_type_or_variable(Context *cx, const char *function, Value value)
{
    return value.type == cx->types.TypeVar || expect(cx, function, value, cx->types.Type);
}

static Value nothing_if(Context *cx, bool succeeded)
{
    return succeeded ? value_nothing(cx) : NO_VALUE;
}

// From the arguments (module, name).
static Binding *binding_argument(Context *cx, const char *function, const Value *args)
{
    if (!expect(cx, function, args[0], cx->types.Module) || !expect(cx, function, args[1], cx->types.Symbol))
        return NULL;
    return module_binding(cx, args[0].module, args[1].symbol);
}

// The place of the call that is running.
static Span caller_span(Context *cx)
{
    vm_backtrace(cx);
    return cx->trace.count ? cx->trace.items[0].span : (Span){0};
}

// ---- Globals

// define_const(module, name, value) gives the value.
static Value define_const(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "const", args);
    if (!binding || !binding_define_const(cx, binding, args[2]))
        return NO_VALUE;
    binding->defined_at = caller_span(cx);
    return retain(args[2]);
}

// declare_global(module, name[, type]). Without a type it leaves a name that already means something alone.
static Value declare_global(Context *cx, const Value *args, int count)
{
    Binding *binding = binding_argument(cx, "global", args);
    if (!binding || (count == 3 && !expect(cx, "global", args[2], cx->types.Type)))
        return NO_VALUE;
    if (count == 2 && binding_resolve(cx, binding)->value.type)
        return value_nothing(cx);
    return nothing_if(cx, binding_declare(cx, binding, count == 3 ? args[2].as_type : NULL));
}

// base_global(name), for Core's code, which is lowered before there is a Base.
static Value base_global(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "base_global", args[0], cx->types.Symbol))
        return NO_VALUE;
    return binding_read(cx, module_binding(cx, cx->base ? cx->base : cx->core, args[0].symbol));
}

// ---- Methods

// declare_function(module, name) gives the function or type that a definition of `name` adds a method to.
static Value declare_function(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "function", args);
    if (!binding)
        return NO_VALUE;
    Binding *meaning = binding_resolve(cx, binding);
    bool is_type = meaning->value.type && meaning->value.type->is_kind;
    if (binding->is_imported && !binding->is_extensible && !is_type)
        return throw_error(cx,
                           "invalid method definition in %s: function %s.%s must be explicitly imported to be extended",
                           binding->module->name->text, meaning->module->name->text, binding->name->text);
    if (meaning->value.type && (meaning == binding || binding->is_imported || is_type))
        return meaning->is_const || is_type
                   ? retain(meaning->value)
                   : throw_error(cx, "cannot define function %s; it already has a value", binding->name->text);
    if (binding->is_imported)
        binding = meaning;
    Value function = function_new(cx, binding->module, binding->name);
    return binding_define_const(cx, binding, function) ? function : NO_VALUE;
}

// callee_type(f) is what a signature has in place of `f`.
static Value callee_type(Context *cx, const Value *args, int count)
{
    (void)count;
    return value_type(cx, dispatch_type(cx, args[0]));
}

typedef VEC(Type *) Types;

static bool read_argument_types(Context *cx, Types *types, Value tuple, const Code *code)
{
    for (int i = 0; i < tuple.type->field_count; i++) {
        Value item = struct_field(cx, tuple, i);
        bool is_last = i == tuple.type->field_count - 1;
        if (!is_type_term(cx, item) || (item.as_type->kind == TYPE_VARARG && !is_last) || i >= code->arg_count) {
            release(cx, item);
            throw_message(cx, "ArgumentError", "invalid type for argument %d in method definition for %s", i,
                          code->name->text);
            return false;
        }
        vec_push(types, item.as_type);
    }
    return true;
}

static bool read_variables(Context *cx, Types *variables, Value tuple)
{
    for (int i = 0; expect(cx, "where", tuple, cx->types.Tuple); i++) {
        if (i == tuple.type->field_count)
            return true;
        Value item = struct_field(cx, tuple, i);
        bool is_variable = expect(cx, "where", item, cx->types.TypeVar);
        release(cx, item);
        if (!is_variable)
            break;
        vec_push(variables, item.as_type);
    }
    return false;
}

// `parts` is (argument types, type variables).
static Type *method_signature(Context *cx, Code *code, Value outer_variables, Value parts)
{
    Value arguments = struct_field(cx, parts, 0), own_variables = struct_field(cx, parts, 1);
    Types types = {0}, variables = {0};
    Type *signature = NULL;
    if (expect(cx, "method definition", arguments, cx->types.Tuple) &&
        read_argument_types(cx, &types, arguments, code) && read_variables(cx, &variables, outer_variables) &&
        read_variables(cx, &variables, own_variables))
        signature = type_tuple(cx, types.items, types.count);
    while (signature && variables.count)
        signature = type_where(cx, vec_pop(&variables), signature);
    if (signature)
        code->is_vararg = vec_last(&types)->kind == TYPE_VARARG;
    vec_free(&types);
    vec_free(&variables);
    release(cx, arguments);
    release(cx, own_variables);
    return signature;
}

// `pairs` has each placeholder, then the constant that replaces it.
static Operand substituted(Context *cx, Code *copy, const Code *code, Operand operand, const Value *pairs, int count)
{
    if (operand.kind == OPERAND_GLOBAL)
        return code_global(cx, copy, code->globals.items[operand.index].module,
                           code->globals.items[operand.index].name);
    if (operand.kind != OPERAND_CONSTANT)
        return (Operand){.kind = operand.kind, .index = operand.index};
    Value value = code->constants.items[operand.index];
    for (int i = 0; i + 1 < count; i += 2)
        if (value_egal(value, pairs[i]))
            return code_constant(cx, copy, pairs[i + 1]);
    return code_constant(cx, copy, value);
}

static Code *with_constants(Context *cx, const Code *code, const Value *pairs, int count)
{
    Code *copy = code_new(cx, code->name, code->module, code->span);
    copy->flags = code->flags;
    copy->arg_count = code->arg_count;
    copy->is_vararg = code->is_vararg;
    vec_each(name, &code->slot_names)
        code_add_slot(cx, copy, name);
    vec_each(name, &code->static_names)
        vec_push_in(&cx->arena, &copy->static_names, name);
    vec_each(region, &code->regions)
        vec_push_in(&cx->arena, &copy->regions, region);
    VEC(Operand) operands = {0};
    vec_each(instr, &code->instrs) {
        operands.count = 0;
        for (int i = 0; i < instr.count; i++)
            vec_push(&operands, substituted(cx, copy, code, instr_operands(code, &instr)[i], pairs, count));
        code_emit(cx, copy, instr.op, instr.dest, operands.items, instr.count, instr.span);
        vec_last(&copy->instrs).flags = instr.flags;
        vec_last(&copy->instrs).target = instr.target;
    }
    vec_free(&operands);
    code_finish(cx, copy);
    return copy;
}

// define_method(code, outer type variables, (argument types, type variables), placeholder, value, ...)
static Value define_method(Context *cx, const Value *args, int count)
{
    if (!expect(cx, "define_method", args[0], cx->types.Code) || !expect(cx, "define_method", args[2], cx->types.Tuple))
        return NO_VALUE;
    if (args[2].type->field_count != 2)
        return throw_bounds_error(cx, args[2], 2);
    Code *code = count > 3 ? with_constants(cx, args[0].code, args + 3, count - 3) : args[0].code;
    Type *signature = method_signature(cx, code, args[1], args[2]);
    return nothing_if(cx, signature &&
                              method_define(cx, code->module, code->name, signature, code, code->flags, code->span));
}

// keywords_are_known(NamedTuple type, names): whether each of its fields is among the names.
static Value keywords_are_known(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "keywords_are_known", args[0], cx->types.DataType) ||
        !expect(cx, "keywords_are_known", args[1], cx->types.Tuple))
        return NO_VALUE;
    int known = 0;
    for (int i = 0; i < args[1].type->field_count; i++) {
        Value name = struct_field(cx, args[1], i);
        known += name.type == cx->types.Symbol && type_field_index(args[0].as_type, name.symbol) >= 0;
        release(cx, name);
    }
    return value_bool(cx, known == args[0].as_type->field_count);
}

// method_error(f, args...) throws.
static Value method_error(Context *cx, const Value *args, int count)
{
    return throw_method_error(cx, args, count);
}

// ---- Types

// declare_type(module, name, type variables, :abstract | :mutable | :immutable) gives a type that is still open.
static Value declare_type(Context *cx, const Value *args, int count)
{
    (void)count;
    Types variables = {0};
    TypeName *name = NULL;
    if (binding_argument(cx, "struct", args) && expect(cx, "struct", args[3], cx->types.Symbol) &&
        read_variables(cx, &variables, args[2])) {
        const char *kind = args[3].symbol->text;
        name = typename_new(cx, args[0].module, args[1].symbol, variables.items, variables.count,
                            strcmp(kind, "abstract") == 0, strcmp(kind, "mutable") == 0);
    }
    vec_free(&variables);
    if (!name)
        return NO_VALUE;
    name->span = caller_span(cx);
    return value_type(cx, name->wrapper);
}

static TypeName *declaration_argument(Context *cx, Value type, bool is_complete)
{
    Type *data = type.type->is_kind ? type_unwrap(type.as_type) : NULL;
    if (data && data->kind == TYPE_DATA && data->name->is_complete == is_complete)
        return data->name;
    throw_error(cx, "not a type that is being defined");
    return NULL;
}

// set_supertype(type, supertype)
static Value set_supertype(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], false);
    if (name && !args[1].type->is_kind)
        return throw_error(cx, "invalid subtyping in definition of %s: supertype must be a type", name->name->text);
    return nothing_if(cx, name && typename_set_super(cx, name, args[1].as_type));
}

// complete_struct(type, how many fields are always set, name, type, is_const, ...)
static Value complete_struct(Context *cx, const Value *args, int count)
{
    TypeName *name = declaration_argument(cx, args[0], false);
    bool is_valid = name && expect(cx, "struct", args[1], cx->types.Int64);
    VEC(Field) fields = {0};
    for (int i = 2; is_valid && i + 2 < count; i += 3) {
        is_valid = expect(cx, "struct", args[i], cx->types.Symbol) &&
                   expect_type_or_variable(cx, name->name->text, args[i + 1]);
        vec_push(&fields, (Field){.name = args[i].symbol,
                                  .type = args[i + 1].as_type,
                                  .is_const = args[i + 2].bits || !name->is_mutable});
    }
    is_valid = is_valid && typename_complete(cx, name, fields.items, fields.count, (int)args[1].integer);
    vec_free(&fields);
    return nothing_if(cx, is_valid);
}

// complete_primitive(type, bits)
static Value complete_primitive(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], false);
    int64_t bits = args[1].type == cx->types.Int64 ? args[1].integer : 0;
    if (name && (bits <= 0 || bits % 8 || bits >= 1 << 23))
        return throw_error(cx, "invalid number of bits in primitive type %s", name->name->text);
    return nothing_if(cx, name && typename_complete_primitive(cx, name, (int)(bits / 8)));
}

// Compares parts of two declarations by their text, since each may mention its own type and variables.
static bool same_spelling(Context *cx, Type *a, Type *b)
{
    if (!a->has_free_vars && a->kind == TYPE_DATA && b->kind == TYPE_DATA && a->name != b->name)
        return false;
    Text first = {0}, second = {0};
    type_print(&first, cx, a);
    type_print(&second, cx, b);
    bool is_same = strcmp(text_string(&first), text_string(&second)) == 0;
    text_free(&first);
    text_free(&second);
    return is_same && (a->has_free_vars || type_equal(cx, a, b));
}

static bool same_declaration(Context *cx, const TypeName *a, const TypeName *b)
{
    if (a->module != b->module || a->name != b->name || a->var_count != b->var_count ||
        a->field_count != b->field_count || a->is_abstract != b->is_abstract || a->is_mutable != b->is_mutable ||
        a->always_set != b->always_set || a->primitive_size != b->primitive_size ||
        !same_spelling(cx, a->super, b->super))
        return false;
    for (int i = 0; i < a->var_count; i++)
        if (!same_spelling(cx, a->vars[i]->lower, b->vars[i]->lower) ||
            !same_spelling(cx, a->vars[i]->upper, b->vars[i]->upper))
            return false;
    for (int i = 0; i < a->field_count; i++)
        if (a->fields[i].name != b->fields[i].name || a->fields[i].is_const != b->fields[i].is_const ||
            !same_spelling(cx, a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

// bind_type(type) gives it its name. If that names a type declared alike, as when a file is run twice, the old one
// stays.
static Value bind_type(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], true);
    if (!name)
        return NO_VALUE;
    Binding *binding = module_binding(cx, name->module, name->name);
    Type *old = binding->is_const && binding->value.type->is_kind ? type_unwrap(binding->value.as_type) : NULL;
    if (old && old->kind == TYPE_DATA && same_declaration(cx, old->name, name))
        return value_nothing(cx);
    return nothing_if(cx, binding_define_const(cx, binding, args[0]));
}

// ---- Quoted syntax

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

void define_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"define_const", define_const, 3, 3, FX_ANY, NULL, 0},
        {"declare_global", declare_global, 2, 3, FX_ANY, "Nothing", 0},
        {"base_global", base_global, 1, 1, FX_THROWS, NULL, 0},
        {"declare_function", declare_function, 2, 2, FX_ANY, NULL, 0},
        {"callee_type", callee_type, 1, 1, FX_NONE, "DataType", 0},
        {"define_method", define_method, 3, -1, FX_ANY, "Nothing", 0},
        {"keywords_are_known", keywords_are_known, 2, 2, FX_THROWS, "Bool", 0},
        {"method_error", method_error, 1, -1, FX_THROWS, NULL, 0},
        {"declare_type", declare_type, 4, 4, FX_ANY, NULL, 0},
        {"set_supertype", set_supertype, 2, 2, FX_ANY, "Nothing", 0},
        {"complete_struct", complete_struct, 2, -1, FX_ANY, "Nothing", 0},
        {"complete_primitive", complete_primitive, 2, 2, FX_ANY, "Nothing", 0},
        {"bind_type", bind_type, 1, 1, FX_ANY, "Nothing", 0},
        {"expr_new", new_expr, 2, -1, FX_THROWS | FX_ALLOCATES, "Expr", 0},
        {"expr_copy", copy_expr, 1, 1, FX_THROWS | FX_READS | FX_ALLOCATES, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
