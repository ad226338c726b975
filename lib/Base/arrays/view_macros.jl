# @view and @views. Once `a[i]` is a call, lowering no longer knows what `end` refers to, so the macros resolve it.

@propagate_inbounds maybeview(A, I...) = getindex(A, I...)
@propagate_inbounds maybeview(A::AbstractArray, I...) =
    I isa Tuple{Vararg{Union{Number,CartesianIndex}}} ? A[I...] : view(A, I...)

# Replaces the `begin` and `end` of one index. Those inside a nested `b[...]` are b's.
function resolve_ends(x, array::Symbol, position::Vector{Any})
    x === :end && return Expr(:call, GlobalRef(Base, :lastindex), array, position...)
    x === :begin && return Expr(:call, GlobalRef(Base, :firstindex), array, position...)
    (x isa Expr && x.head !== :quote) || return x
    result = Expr(x.head, x.args...)
    result.span = x.span
    for k in 1:(x.head === :ref ? 1 : length(x.args))
        result.args[k] = resolve_ends(x.args[k], array, position)
    end
    return result
end

# The dimension that index `k` stands at, as arguments for `lastindex`.
function index_position(indices::Vector{Any}, k::Int)
    length(indices) == 1 && return Any[]
    position = 1
    for before in indices[1:(k-1)]
        if isexpr(before, :...)
            position = Expr(:call, GlobalRef(Base, :+), position, Expr(:call, GlobalRef(Base, :length), before.args[1]))
        else
            position = position isa Int ? position + 1 : Expr(:call, GlobalRef(Base, :+), position, 1)
        end
    end
    return Any[position]
end

# `a[i...]` as `name(a, i...)`, with `a` evaluated once.
function ref_as_call(name::Symbol, ref::Expr)
    array = ref.args[1] isa Symbol ? ref.args[1] : gensym("array")
    indices = ref.args[2:end]
    call = Expr(:call, GlobalRef(Base, name), array)
    call.span = ref.span
    for k in 1:length(indices)
        push!(call.args, resolve_ends(indices[k], array, index_position(indices, k)))
    end
    return array === ref.args[1] ? call : Expr(:let, Expr(:(=), array, ref.args[1]), Expr(:block, call))
end

macro view(ex)
    isexpr(ex, :ref) ||
        throw(ArgumentError("Invalid use of @view macro: argument must be a reference expression A[...]."))
    # The `&&` keeps `@view(a[i]) = x` from being a method definition.
    return esc(Expr(:&&, true, ref_as_call(:view, ex)))
end

function is_assignment(head::Symbol)
    name = String(head)
    return endswith(name, '=') && !(name in ("==", "===", "!=", "!==", "<=", ">="))
end

function map_args(f, ex::Expr)
    result = Expr(ex.head)
    result.span = ex.span
    for arg in ex.args
        push!(result.args, f(arg))
    end
    return result
end

# An `a[i]` that is assigned to stays as it is.
function target_with_views(x)
    isexpr(x, :tuple) && return map_args(target_with_views, x)
    isexpr(x, :ref) || return with_views(x)
    return map_args(with_views, x)
end

with_views(x) = x
function with_views(ex::Expr)
    ex.head === :quote && return ex
    ex.head === :macrocall && ex.args[1] === Symbol("@view") && isexpr(ex.args[end], :ref) &&
        return Expr(:macrocall, ex.args[1:(end-1)]..., target_with_views(ex.args[end]))
    ex.head === :ref && return ref_as_call(:maybeview, map_args(with_views, ex))
    (length(ex.args) == 2 && is_assignment(ex.head)) || return map_args(with_views, ex)
    target, value = ex.args
    isexpr(target, :ref) && ex.head !== :(=) && ex.head !== :(.=) && return update_with_views(ex)
    result = Expr(ex.head, target_with_views(target), with_views(value))
    result.span = ex.span
    return result
end

# `a[i] += x` and `a[i] .+= x` read through a view too, and evaluate `a` and `i` once.
function update_with_views(ex::Expr)
    read = map_args(with_views, ex.args[1])
    array, indices = gensym("array"), read.args[2:end]
    bindings = Expr(:block, Expr(:(=), array, read.args[1]))
    target = Expr(:ref, array)
    for k in 1:length(indices)
        index, name = resolve_ends(indices[k], array, index_position(indices, k)), gensym("index")
        splat = isexpr(index, :...)
        push!(bindings.args, Expr(:(=), name, splat ? index.args[1] : index))
        push!(target.args, splat ? Expr(:..., name) : name)
    end
    spelling = String(ex.head)
    value = Expr(:call, Symbol(chop(spelling)), Expr(:call, GlobalRef(Base, :maybeview), target.args...),
        with_views(ex.args[2]))
    update = Expr(startswith(spelling, '.') ? :(.=) : :(=), target, value)
    target.span = read.span
    value.span = update.span = ex.span
    return Expr(:let, bindings, Expr(:block, update))
end

macro views(ex)
    return esc(with_views(ex))
end
