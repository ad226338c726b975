# Named tuples, which also carry keyword arguments.

@inline function NamedTuple{names}(items::Tuple) where {names}
    nfields(names) == nfields(items) || error("NamedTuple names and values must have matching lengths")
    return Core.new(NamedTuple{names,typeof(items)}, items...)
end

@inline function NamedTuple{names,T}(items::Tuple) where {names,T<:Tuple}
    nfields(names) == nfields(items) || error("NamedTuple names and values must have matching lengths")
    return Core.new(NamedTuple{names,T}, (items isa T ? items : convert(T, items))...)
end

@inline function NamedTuple{names}(nt::NamedTuple{<:Any,T}) where {names,T}
    items = fields_named(nt, Val(names))
    Core.type_is(T, :concrete) && return NamedTuple{names}(items)
    return Core.new(merged_type(names, typeof(nt), typeof(nt)), items...)  # the fields keep their declared types
end

@inline NamedTuple{names,T}(nt::NamedTuple) where {names,T<:Tuple} = NamedTuple{names,T}(fields_named(nt, Val(names)))
NamedTuple{names}(itr) where {names} = NamedTuple{names}(Tuple(itr))
NamedTuple{names,T}(itr) where {names,T<:Tuple} = NamedTuple{names,T}(T(itr))
NamedTuple() = Core.new(NamedTuple{(),Tuple{}})
NamedTuple(itr) = merge(NamedTuple(), itr)

@inline function fields_named(nt::NamedTuple, ::Val{names}) where {names}
    return ntuple(i -> getfield(nt, getfield(names, i)), nfields(names))
end

@inline Tuple(nt::NamedTuple) = ntuple(i -> getfield(nt, i), nfields(nt))
(::Type{T})(nt::NamedTuple) where {T<:Tuple} = convert(T, Tuple(nt))
splat_items(nt::NamedTuple) = Tuple(nt)

convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names}) where {names,T<:Tuple} = NamedTuple{names,T}(Tuple(nt))
convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names,T}) where {names,T<:Tuple} = nt

length(nt::NamedTuple) = nfields(nt)
isempty(nt::NamedTuple) = nfields(nt) == 0
firstindex(nt::NamedTuple) = 1
lastindex(nt::NamedTuple) = nfields(nt)
nextind(nt::NamedTuple, i::Integer) = Int(i) + 1
prevind(nt::NamedTuple, i::Integer) = Int(i) - 1
keys(::NamedTuple{names}) where {names} = names
values(nt::NamedTuple) = Tuple(nt)
empty(::NamedTuple) = NamedTuple()
eltype(::Type{NamedTuple{names,T}}) where {names,T} = eltype(T)
keytype(::Type{<:NamedTuple}) = Symbol
keytype(::NamedTuple) = Symbol
valtype(T::Type{<:NamedTuple}) = eltype(T)
valtype(nt::NamedTuple) = eltype(nt)

iterate(nt::NamedTuple, i::Int=1) = is_within(i, nfields(nt)) ? (getfield(nt, i), i + 1) : nothing
indexed_iterate(nt::NamedTuple, i::Int, state=1) = (getfield(nt, i), i + 1)

getindex(nt::NamedTuple, key::Symbol) = getfield(nt, key)
getindex(nt::NamedTuple, i::Integer) = getfield(nt, Int(i))
getindex(nt::NamedTuple, i::Int) = getfield(nt, i)
getindex(nt::NamedTuple, ::Colon) = nt
@inline getindex(nt::NamedTuple, names::Tuple{Vararg{Symbol}}) = NamedTuple{names}(nt)
getindex(nt::NamedTuple, names::AbstractVector{Symbol}) = NamedTuple{Tuple(names)}(nt)

haskey(nt::NamedTuple, key::Symbol) = isdefined(nt, key)
haskey(nt::NamedTuple, i::Integer) = 1 <= i <= nfields(nt)
get(nt::NamedTuple, key::Union{Integer,Symbol}, default) = haskey(nt, key) ? nt[key] : default
get(default::Callable, nt::NamedTuple, key::Union{Integer,Symbol}) = haskey(nt, key) ? nt[key] : default()
@inline setindex(nt::NamedTuple, x, name::Symbol) = merge(nt, NamedTuple{(name,)}((x,)))

tail(nt::NamedTuple{names}) where {names} = NamedTuple{tail(names)}(nt)
front(nt::NamedTuple{names}) where {names} = NamedTuple{front(names)}(nt)
reverse(nt::NamedTuple{names}) where {names} = NamedTuple{reverse(names)}(reverse(Tuple(nt)))
@inline rest(nt::NamedTuple{names}, i::Int=1) where {names} = NamedTuple{rest(names, i)}(nt)
filter(f, nt::NamedTuple) = nt[filter(name -> f(nt[name]), keys(nt))]

@inline function map(f, nt::NamedTuple{names}, others::NamedTuple...) where {names}
    all(other -> keys(other) === names, others) || throw(ArgumentError("Named tuple names do not match."))
    return NamedTuple{names}(map(f, Tuple(nt), map(values, others)...))
end

(==)(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && Tuple(a) == Tuple(b)
isequal(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && isequal(Tuple(a), Tuple(b))
(<)(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = Tuple(a) < Tuple(b)
isless(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = isless(Tuple(a), Tuple(b))

@foldable function sym_in(name::Symbol, names::Tuple)
    for other in names
        other === name && return true
    end
    return false
end

@foldable function diff_names(names::Tuple, removed::Tuple)
    kept = ()
    for name in names
        sym_in(name, removed) || (kept = (kept..., name))
    end
    return kept
end

@foldable merge_names(a::Tuple, b::Tuple) = (a..., diff_names(b, a)...)

merge(a::NamedTuple) = a
merge(a::NamedTuple, b, c, others...) = merge(merge(a, b), c, others...)

@inline function merge(a::NamedTuple{A}, b::NamedTuple{B}) where {A,B}
    A === () && return b
    B === () && return a
    return merge_fields(a, b, Val(merge_names(A, B)))
end

@inline function merge_fields(a::NamedTuple, b::NamedTuple{B}, ::Val{names}) where {B,names}
    items = ntuple(i -> getfield(sym_in(names[i], B) ? b : a, names[i]), nfields(names))
    return Core.new(merged_type(names, typeof(a), typeof(b)), items...)
end

@foldable function merged_type(names::Tuple, A::Type, B::Type{<:NamedTuple{later}}) where {later}
    return NamedTuple{names,Tuple{map(name -> fieldtype(sym_in(name, later) ? B : A, name), names)...}}
end

function merge(a::NamedTuple, itr)
    names, items = Symbol[], Any[]
    for (name, item) in itr
        i = findfirst(==(name::Symbol), names)
        if i === nothing
            push!(names, name)
            push!(items, item)
        else
            items[i] = item
        end
    end
    return merge(a, NamedTuple{(names...,)}((items...,)))
end

# `a` without the fields that `b` names.
@inline function structdiff(a::NamedTuple{A}, ::Union{NamedTuple{B},Type{NamedTuple{B}}}) where {A,B}
    return NamedTuple{diff_names(A, B)}(a)
end

@inline delete(nt::NamedTuple{names}, name::Symbol) where {names} = NamedTuple{diff_names(names, (name,))}(nt)

macro NamedTuple(ex)
    isexpr(ex, :braces) || isexpr(ex, :block) || throw(ArgumentError("@NamedTuple expects {...} or begin...end"))
    names, types = Any[], Any[]
    for field in ex.args
        field isa LineNumberNode && continue
        field isa Symbol || isexpr(field, :(::), 2) || throw(ArgumentError("@NamedTuple expects `name::Type` fields"))
        push!(names, QuoteNode(field isa Symbol ? field : field.args[1]))
        push!(types, field isa Symbol ? Any : esc(field.args[2]))
    end
    return :(NamedTuple{($(names...),),Tuple{$(types...)}})
end
