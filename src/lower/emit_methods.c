// emit_methods.c: method bodies, the code that defines them, and closures.
//
// A closure is an immutable struct with a field for each captured variable. Its
// parameters are the captured static parameters, then the types of the fields that are
// not boxes. Each of its methods has those static parameters before its own.
#include "lower/emit.h"

static bool is_field(const Closure *closure, const Variable *variable)
{
    return !variable->is_static && !is_own_name(closure, variable);
}

static Symbol *capture_name(Context *cx, const Variable *variable)
{
    return variable->name ? variable->name : symbol_of(cx, "#value");
}

// Two captured variables may have one name, if the closure's methods are in different scopes.
static Symbol *field_name(Context *cx, const Variable *variable, Map *taken)
{
    Symbol *name = capture_name(cx, variable);
    if (map_get(taken, name))
        name = symbol_unique(cx, name->text);
    map_put(taken, name, name);
    return name;
}

static Type *free_variable(Context *cx, const Variable *variable)
{
    return type_var(cx, capture_name(cx, variable), cx->types.Bottom, cx->types.Any);
}

static TypeName *declare_closure(Lowering *l, const Closure *closure, Type **vars, int var_count)
{
    Text prefix = {0};
    text_format(&prefix, "#%s", closure->name->text + (closure->name->text[0] == '#'));
    TypeName *type = typename_new(l->cx, l->module, unused_name(l, prefix.data), vars, var_count, false, false);
    text_free(&prefix);
    type->function_name = closure->name;
    type->span = closure->creation->span;
    return type;
}

static TypeName *closure_type(Lowering *l, Closure *closure)
{
    if (closure->type)
        return closure->type;
    Context *cx = l->cx;
    Type **vars = ARENA_ARRAY(&cx->arena, Type *, closure->captures.count + 1);
    Field *fields = ARENA_ARRAY(&l->arena, Field, closure->captures.count + 1);
    int var_count = 0, field_count = 0;
    Map taken = {0};
    vec_each(variable, &closure->captures)
        if (variable->is_static)
            vars[var_count++] = free_variable(cx, variable);
    vec_each(variable, &closure->captures) {
        if (!is_field(closure, variable))
            continue;
        Type *type = variable->is_boxed ? cx->types.Box : (vars[var_count++] = free_variable(cx, variable));
        fields[field_count++] = (Field){.name = field_name(cx, variable, &taken), .type = type, .is_const = true};
    }
    map_free(&taken);
    TypeName *type = closure->type = declare_closure(l, closure, vars, var_count);
    if (!typename_set_super(cx, type, cx->types.Function) ||
        !typename_complete(cx, type, fields, field_count, field_count))
        l->failed = true;
    module_define(cx, l->module, type->name->text, value_type(cx, type->wrapper));
    return type;
}

// Stands for a captured top-level local among a global method's constants, until Core.define_method replaces it.
static Value placeholder(Context *cx, int index)
{
    Text name = {0};
    text_format(&name, "#captured#%d", index);
    Symbol *symbol = symbol_of(cx, name.data);
    text_free(&name);
    return value_symbol(cx, symbol);
}

static void add_static(Emitter *e, const Variable *variable)
{
    set_place(e, variable, operand_static(e->code->static_names.count));
    vec_push_in(&e->l->cx->arena, &e->code->static_names, variable->name);
}

static void unpack_captures(Emitter *e, const Closure *closure, Operand self)
{
    Context *cx = e->l->cx;
    int field = 0;
    vec_each(variable, &closure->captures) {
        if (closure->is_global) {
            set_place(e, variable, constant_operand(e, placeholder(cx, variable_at)));
        } else if (variable->is_static) {
            add_static(e, variable);
        } else if (is_own_name(closure, variable)) {
            set_place(e, variable, self);
        } else {
            Operand getfield = emit_value(e, core_global(e->l, "getfield"));
            Operand index = constant_operand(e, value_int(cx, ++field));
            emit(e, OP_CALL, place_of(e, variable).index, OPERANDS(getfield, self, index));
        }
    }
}

Code *emit_method(Lowering *l, const Node *method)
{
    const MethodHeader *header = method->header;
    Emitter e = {.l = l, .function = method->function, .code = code_new(l->cx, header->name, l->module, method->span)};
    e.code->flags = header->flags;
    e.code->arg_count = header->arguments.count;
    e.code->is_vararg = header->is_vararg;
    vec_each(argument, &e.function->arguments)
        place_of(&e, argument);
    Span outer = l->span;
    l->span = method->span;
    unpack_captures(&e, e.function->closure, operand_slot(header->self_index));
    vec_each(variable, &e.function->statics)
        add_static(&e, variable);
    emit_body(&e, method->args[1]);
    l->span = outer;
    return e.code;
}

typedef VEC(Operand) Operands;

static void push(Emitter *e, Operands *operands, Operand operand)
{
    vec_push_in(&e->l->arena, operands, operand);
}

static void push_statics(Emitter *e, Operands *operands, const Closure *closure)
{
    vec_each(variable, &closure->captures)
        if (variable->is_static)
            push(e, operands, place_of(e, variable));
}

static Operand wrapper_operand(Emitter *e, Closure *closure)
{
    return constant_operand(e, value_type(e->l->cx, closure_type(e->l, closure)->wrapper));
}

Operand emit_self_type(Emitter *e)
{
    Closure *closure = e->definition->function->closure;
    if (closure->is_global)
        return emit_core_call(e, "Typeof", &e->defined_function, 1);
    Operands args = {0};
    push(e, &args, wrapper_operand(e, closure));
    push_statics(e, &args, closure);
    return args.count == 1 ? args.items[0] : emit_core_call(e, "apply_type", args.items, args.count);
}

// In the signature of a closure's method, a captured static parameter is a new type variable.
static Operand emit_outer_statics(Emitter *e, const Closure *closure)
{
    Context *cx = e->l->cx;
    vec_each(variable, &closure->captures)
        if (variable->is_static)
            set_place(e, variable, constant_operand(e, value_type(cx, free_variable(cx, variable))));
    Operands statics = {0};
    push_statics(e, &statics, closure);
    return emit_core_call(e, "tuple", statics.items, statics.count);
}

static void emit_definition(Emitter *e, const Node *method)
{
    Context *cx = e->l->cx;
    const Closure *closure = method->function->closure;
    const Node *outer = e->definition;
    Span span = e->l->span;
    e->l->span = method->span;
    e->definition = method;
    Operands args = {0};
    push(e, &args, constant_operand(e, (Value){.type = cx->types.Code, .code = emit_method(e->l, method)}));
    push(e, &args, emit_outer_statics(e, closure));
    push(e, &args, emit_value(e, method->args[0]));
    for (int i = 0; closure->is_global && i < closure->captures.count; i++) {
        push(e, &args, constant_operand(e, placeholder(cx, i)));
        push(e, &args, place_of(e, closure->captures.items[i]));
    }
    emit_core_call(e, "define_method", args.items, args.count);
    e->definition = outer;
    e->l->span = span;
}

void emit_hoisted(Emitter *e, const Node *node)
{
    if (!node->hoisted)
        return;
    vec_each(method, node->hoisted) {
        emit_definition(e, method);
        emit(e, OP_LATEST_WORLD, NO_SLOT, NULL, 0); // the next signature may call it
    }
}

// A captured type T has the field type Type{T}, so that the closure's methods know which one it is.
static Operand emit_instance(Emitter *e, Closure *closure)
{
    Context *cx = e->l->cx;
    TypeName *type = closure_type(e->l, closure);
    if (!type->var_count && !type->field_count)
        return constant_operand(e, hold(e->l, struct_new(cx, type->wrapper, NULL, 0)));
    Operands parameters = {0}, fields = {0};
    push(e, &parameters, wrapper_operand(e, closure));
    push_statics(e, &parameters, closure);
    push(e, &fields, parameters.items[0]);
    vec_each(variable, &closure->captures) {
        if (!is_field(closure, variable))
            continue;
        push(e, &fields, place_of(e, variable));
        if (!variable->is_boxed)
            push(e, &parameters, emit_core_call(e, "captured_type", &vec_last(&fields), 1));
    }
    if (type->var_count)
        fields.items[0] = emit_core_call(e, "apply_type", parameters.items, parameters.count);
    return emit_core_call(e, "new", fields.items, fields.count);
}

static Operand emit_global_function(Emitter *e, Node *node)
{
    Context *cx = e->l->cx;
    Node *name = node->args[0];
    Operand function = nothing_operand(e);
    if (name->kind == N_GLOBAL)
        function = emit_core_call(e, "declare_function",
                                  OPERANDS(constant_operand(e, value_module(cx, name->module)),
                                           constant_operand(e, value_symbol(cx, name->name))));
    emit_hoisted(e, node);
    for (int i = 1; i < node->count; i++) {
        e->defined_function = function;
        emit_definition(e, node->args[i]);
    }
    emit(e, OP_LATEST_WORLD, NO_SLOT, NULL, 0);
    return function;
}

void emit_function(Emitter *e, Node *node, int dest)
{
    Closure *closure = node->closure;
    if (closure->is_global) {
        deliver(e, emit_global_function(e, node), dest);
        return;
    }
    emit_hoisted(e, node);
    if (closure->creation != node) {
        if (dest != TO_NOWHERE)
            deliver(e, emit_read(e, closure->variable), dest);
        return;
    }
    Operand instance = emit_instance(e, closure);
    if (closure->variable)
        emit_write(e, closure->variable, instance);
    deliver(e, instance, dest);
}
