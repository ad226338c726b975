# Values that hold during a call, and in the tasks that it starts.
module ScopedValues

export ScopedValue, with, @with

mutable struct ScopedValue{T}
    const default::Union{Nothing,Some{T}}
    ScopedValue{T}() where {T} = new(nothing)
    ScopedValue{T}(value) where {T} = new(Some{T}(value))
end
ScopedValue(value::T) where {T} = ScopedValue{T}(value)

struct Scope
    outer::Union{Nothing,Scope}
    key::ScopedValue
    value::Any
end

# `Some(value)`, or `nothing` if it has none.
function get(key::ScopedValue{T}) where {T}
    scope = current_task().scope
    while scope !== nothing && scope.key !== key
        scope = scope.outer
    end
    return scope === nothing ? key.default : Some{T}(scope.value)
end

Base.eltype(::Type{ScopedValue{T}}) where {T} = T
Base.isassigned(key::ScopedValue) = get(key) !== nothing
Base.getindex(key::ScopedValue) = @something get(key) throw(KeyError(key))

function Base.show(io::IO, key::ScopedValue)
    print(io, typeof(key), '(')
    isassigned(key) ? show(IOContext(io, :typeinfo => eltype(key)), key[]) : print(io, "undefined")
    print(io, ')')
end

function with(f, pairs::Pair{<:ScopedValue}...)
    task = current_task()
    outer = task.scope
    task.scope = foldl((scope, (key, value)) -> Scope(scope, key, convert(eltype(key), value)), pairs; init=outer)
    try
        return f()
    finally
        task.scope = outer
    end
end

macro with(args...)
    return :(with(() -> $(esc(args[end])), $(map(esc, args[1:end-1])...)))
end

end
