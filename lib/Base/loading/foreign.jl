# The macros for calling C and for being called from it.

"""
    cglobal(name or (name, library), T=Cvoid)

A pointer to a C variable or function.
"""
cglobal(target, ::Type{T}=Cvoid) where {T} = Ptr{T}(Core.foreign_address(target))

function ccall_target(callee)
    callee isa Symbol && return QuoteNode(callee)
    isexpr(callee, :$) && return callee.args[1]
    isexpr(callee, :.) && return Expr(:tuple, callee.args[2], callee.args[1])
    throw(ArgumentError("@ccall function name must be a symbol, a `.` node (e.g. `libc.printf`) or an interpolated function pointer (with `\$`)"))
end

function ccall_parameters(args)
    has_variadic = !isempty(args) && isexpr(args[1], :parameters)
    fixed = has_variadic ? args[2:end] : args
    parameters = has_variadic ? Any[fixed..., args[1].args...] : args
    for parameter in parameters
        isexpr(parameter, :(::)) && length(parameter.args) == 2 ||
            throw(ArgumentError("args in @ccall need type annotations. '$parameter' doesn't have one."))
    end
    return parameters, length(fixed)
end

"""
    @ccall library.name(value::Type, ...; variadic::Type, ...)::Result

Call a C function. The library may be left out for libc, and `\$pointer` may stand for the name.
"""
macro ccall(ex)
    isexpr(ex, :(::)) || throw(ArgumentError("@ccall needs a function signature with a return type"))
    call, result = ex.args
    isexpr(call, :call) || throw(ArgumentError("@ccall has to take a function call"))
    parameters, fixed_count = ccall_parameters(call.args[2:end])
    types = Any[esc(parameter.args[2]) for parameter in parameters]
    held = Any[gensym(:argument) for _ in parameters]
    bindings = Any[:($(held[i]) = cconvert($(types[i]), $(esc(parameters[i].args[1])))) for i in eachindex(held)]
    passed = Any[:(unsafe_convert($(types[i]), $(held[i]))) for i in eachindex(held)]
    target = esc(ccall_target(call.args[1]))
    body = quote
        local value = Core.foreign_call($(esc(result)), $target, Tuple{$(types...)}, $fixed_count, $(passed...))
        Core.keep_alive($(held...))
        value
    end
    return Expr(:let, Expr(:block, bindings...), body)
end

# What `@cfunction` gives for a closure. The pointer stays valid until the program ends.
struct CFunction <: Ref{Cvoid}
    ptr::Ptr{Cvoid}
    f::Any
end

unsafe_convert(::Type{Ptr{Cvoid}}, callback::CFunction) = callback.ptr
CFunction(f, result::Type, types::Type) = CFunction(Core.foreign_callback(f, result, types), f)

"""
    @cfunction(f, Result, (Types...,))

A pointer through which C can call `f`, on the thread that runs Julia code. Write `\$f` for a closure.
"""
macro cfunction(f, result, types)
    isexpr(types, :tuple) || throw(ArgumentError("@cfunction argument types must be a literal tuple"))
    signature = (esc(result), :(Tuple{$(map(esc, types.args)...)}))
    isexpr(f, :$) && return :(CFunction($(esc(f.args[1])), $(signature...)))
    return :(Core.foreign_callback($(esc(f)), $(signature...)))
end
