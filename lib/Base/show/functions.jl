# Functions and their methods.

# Whether `f` is a function declared by name, rather than a closure or a struct that can be called.
function is_named_function(f::Function)
    home, name = parentmodule(typeof(f)), nameof(f)
    !startswith(String(name), '#') && isdefined(home, name) && getglobal(home, name) === f
end

function show(io::IO, f::Function)
    is_named_function(f) || return show_default(io, f)
    home, name = parentmodule(typeof(f)), nameof(f)
    is_exported_by(m::Module) = isexported(m, name) && getglobal(m, name) === f
    is_plain = is_compact(io) || home === get(io, :module, nothing) || any(is_exported_by, (Base, Core))
    is_plain || print(io, home, '.', isoperator(name) ? ":" : "")
    print(io, isidentifier(name) || isoperator(name) ? name : "var\"$name\"")
end

print(io::IO, f::Function) = is_named_function(f) || is_closure(f) ? print(io, nameof(f)) : show(io, f)
is_closure(f::Function) = startswith(String(nameof(typeof(f))), '#')

function show(io::IO, ::PlainText, f::Function)
    is_compact(io) && return show(io, f)
    name = is_named_function(f) || is_closure(f) ? nameof(f) : "(::$(typeof(f)))"
    f isa Core.Builtin && return print(io, name, " (built-in function)")
    count = length(methods(f))
    print(io, name, startswith(string(name), '@') ? " (macro with " : " (generic function with ", count,
          count == 1 ? " method)" : " methods)")
end

show(io::IO, ::PlainText, f::Union{ComposedFunction,Returns,Splat}) = show(io, f)
show(io::IO, f::Splat) = show_call(io, "splat", f.f)
show(io::IO, f::ComposedFunction{typeof(!)}) = (print(io, '!'); show_operand(io, f.inner))

function show(io::IO, f::ComposedFunction)
    f.outer isa ComposedFunction ? show(io, f.outer) : show_operand(io, f.outer)
    print(io, " ∘ ")
    show_operand(io, f.inner)
end

function show_operand(io::IO, f)
    needs_brackets = f isa ComposedFunction || (f isa Function && isoperator(nameof(f)))
    needs_brackets ? show_call(io, "", f) : show(io, f)
end

## Methods

function argument_text(name::Symbol, T)
    label = startswith(String(name), '#') ? "" : String(name)
    isvarargtype(T) && !isdefined(T, :N) && return argument_text(name, T.T) * "..."
    T === Any && !isempty(label) && return label
    return string(label, "::", T isa TypeVar ? T.name : T)
end

function method_name_text(m::Method, name::Symbol, F)
    F isa DataType && F <: Function && issingletontype(F) && return string(m.name)
    return isType(F) && !(F.parameters[1] isa TypeVar) ? string(F.parameters[1]) : "($(argument_text(name, F)))"
end

function show_signature(io::IO, m::Method)
    labels, types = Core.property(m, :argument_names), unwrap_unionall(m.sig).parameters
    print(io, method_name_text(m, labels[1], types[1]), '(')
    join(io, (argument_text(labels[min(i, end)], types[i]) for i in 2:length(types)), ", ")
    print(io, ')', where_text(m))
end

function where_text(m::Method)
    vars, signature = TypeVar[], m.sig
    while signature isa UnionAll
        push!(vars, signature.var)
        signature = signature.body
    end
    return isempty(vars) ? "" : length(vars) == 1 ? " where $(vars[1])" : " where {$(join(vars, ", "))}"
end

show(io::IO, m::Method) = (show_signature(io, m); print(io, " @ ", m.module, ' ', m.file, ':', m.line))

function show(io::IO, ::PlainText, m::Method)
    show_signature(io, m)
    print(io, "\n     @ ", m.module, ' ', m.file, ':', m.line)
end

function show(io::IO, list::MethodList)
    f = list.f
    owner = f isa Type ? "type constructor" :
            f isa Function ? "generic function \"$(nameof(f))\" from $(parentmodule(f))" : "callable object"
    print(io, "# ", counted(length(list), "method", "methods"), " for ", owner, isempty(list) ? "" : ":")
    for (i, m) in enumerate(list)
        print(io, "\n [", i, "] ")
        show_signature(io, m)
        print(io, "\n     @ ", m.file, ':', m.line)
    end
end
show(io::IO, ::PlainText, list::MethodList) = show(io, list)
