# Macros that change how a call is made, or look at the scope around them.

export @invoke, @invokelatest, @deprecate

# `x.a`, `x[i]` and assignments to them count as calls. Gives the function, its keywords and its other arguments.
function call_parts(ex, macro_name::String)
    target, values = isexpr(ex, :(=), 2) ? (ex.args[1], ex.args[2:2]) : (ex, Any[])
    if isexpr(target, :., 2)
        return isempty(values) ? getproperty : setproperty!, Any[], Any[target.args..., values...]
    elseif isexpr(target, :ref)
        return isempty(values) ? getindex : setindex!, Any[], Any[target.args[1], values..., target.args[2:end]...]
    end
    isexpr(ex, :call) || throw(ArgumentError("$macro_name expects a call `f(args...)`, `x.a` or `x[i]`; got `$ex`"))
    args = ex.args[2:end]
    keywords = Any[arg for arg in args if isexpr(arg, :kw)]
    isexpr(get(args, 1, nothing), :parameters) && append!(keywords, args[1].args)
    return ex.args[1], keywords, filter(arg -> !isexpr(arg, (:kw, :parameters)), args)
end

macro invokelatest(ex)
    f, keywords, args = call_parts(ex, "@invokelatest")
    return esc(Expr(:call, Core.invokelatest, Expr(:parameters, keywords...), f, args...))
end

# An argument `x::T` is dispatched as a `T`, and any other as what it is.
macro invoke(ex)
    f, keywords, args = call_parts(ex, "@invoke")
    names = [gensym() for _ in args]
    bindings = [:($name = $(isexpr(arg, :(::), 2) ? arg.args[1] : arg)) for (name, arg) in zip(names, args)]
    types = [isexpr(arg, :(::), 2) ? arg.args[2] : :($(Core.Typeof)($name)) for (name, arg) in zip(names, args)]
    call = Expr(:call, Core.invoke, Expr(:parameters, keywords...), f, Expr(:curly, Tuple, types...), names...)
    return esc(Expr(:let, Expr(:block, bindings...), call))
end

macro locals()
    return Expr(:locals)
end

# The old name or signature goes on working. As in Julia by default, nothing is printed.
macro deprecate(old, new, is_exported=true)
    definition = old isa Symbol ? :($old(args...; keywords...) = $new(args...; keywords...)) : :($old = $new)
    name = old
    while isexpr(name, (:call, :where))
        name = name.args[1]
    end
    return esc(Expr(:toplevel, is_exported && name isa Symbol ? Expr(:export, name) : nothing, definition))
end

depwarn(message, function_name; force::Bool=false) = force ? @warn(message) : nothing

# These two are written in C, and keywords go to the function that they call.
Core.kwcall(keywords::NamedTuple, ::typeof(Core.invokelatest), f, args...) = Core.invokelatest(Core.kwcall, keywords, f, args...)

Core.kwcall(keywords::NamedTuple, ::typeof(Core.invoke), f, types::Type{<:Tuple}, args...) =
    Core.invoke(Core.kwcall, Tuple{typeof(keywords),Core.Typeof(f),types.parameters...}, keywords, f, args...)
