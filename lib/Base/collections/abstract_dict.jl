# What every AbstractDict gets from `iterate`, `length`, `get`, `setindex!` and `delete!`.

# A default for `get` that no dictionary holds.
struct Absent end

eltype(::Type{<:AbstractDict{K,V}}) where {K,V} = @isdefined(K) && @isdefined(V) ? Pair{K,V} : Pair
keytype(::Type{<:AbstractDict{K}}) where {K} = K
valtype(::Type{<:AbstractDict{<:Any,V}}) where {V} = V
keytype(d::AbstractDict) = keytype(typeof(d))
valtype(d::AbstractDict) = valtype(typeof(d))

isempty(d::AbstractDict) = length(d) == 0
haskey(d::AbstractDict, key) = key in keys(d)

function getindex(d::AbstractDict, key)
    x = get(d, key, Absent())
    return x === Absent() ? throw(KeyError(key)) : x
end
getindex(d::AbstractDict, a, b, others...) = d[(a, b, others...)]
setindex!(d::AbstractDict, x, a, b, others...) = setindex!(d, x, (a, b, others...))

get!(d::AbstractDict, key, default) = get!(Returns(default), d, key)

function get!(make::Callable, d::AbstractDict, key)
    haskey(d, key) || (d[key] = make())
    return d[key]
end

push!(d::AbstractDict, p::Pair) = (d[p.first] = p.second; d)

function in(p::Pair, d::AbstractDict, same=(==))
    x = get(d, p.first, Absent())
    return x !== Absent() && same(x, p.second)
end

function in(x, d::AbstractDict)
    error("AbstractDict collections only contain Pairs;\nEither look for e.g. A=>B instead, or use the `keys` or ",
          "`values`\nfunction if you are looking for a key or value respectively.")
end

## Keys and values

struct KeySet{K,D<:AbstractDict{K}} <: AbstractSet{K}
    dict::D
end

struct ValueIterator{D<:AbstractDict}
    dict::D
end

keys(d::AbstractDict) = KeySet{keytype(d),typeof(d)}(d)
values(d::AbstractDict) = ValueIterator(d)
pairs(d::AbstractDict) = d
eachindex(d::AbstractDict) = keys(d)

length(view::Union{KeySet,ValueIterator}) = length(view.dict)
isempty(view::Union{KeySet,ValueIterator}) = isempty(view.dict)
eltype(::Type{ValueIterator{D}}) where {D} = valtype(D)
in(key, set::KeySet) = get(set.dict, key, Absent()) !== Absent()

@inline function iterate(view::Union{KeySet,ValueIterator}, state...)
    next = iterate(view.dict, state...)
    next === nothing && return nothing
    return (view isa KeySet ? next[1].first : next[1].second), next[2]
end

function map!(f, view::ValueIterator)
    for (key, x) in view.dict
        view.dict[key] = f(x)
    end
    return view
end

map(f, ::AbstractDict) = error("map is not defined on dictionaries")

## Copying and merging

empty(d::AbstractDict) = empty(d, keytype(d), valtype(d))
empty(d::AbstractDict, ::Type{V}) where {V} = empty(d, keytype(d), V)
empty(::AbstractDict, ::Type{K}, ::Type{V}) where {K,V} = Dict{K,V}()

copy(d::AbstractDict) = merge!(empty(d), d)
copy!(dest::AbstractDict, src::AbstractDict) = dest === src ? dest : merge!(empty!(dest), src)
sizehint!(d::AbstractDict, n::Integer) = d

function convert(::Type{T}, d::AbstractDict) where {T<:AbstractDict}
    d isa T && return d
    result = T(d)
    length(result) == length(d) || error("key collision during dictionary conversion")
    return result
end

function merge!(d::AbstractDict, others::AbstractDict...)
    for other in others, (key, x) in other
        d[key] = x
    end
    return d
end

function mergewith!(combine, d::AbstractDict, others::AbstractDict...)
    for other in others, (key, x) in other
        d[key] = haskey(d, key) ? combine(d[key], x) : x
    end
    return d
end

# A copy of `d` whose types also hold the entries of the others.
function widened_copy(d::AbstractDict, others::AbstractDict...)
    K, V = promote_type(keytype(d), map(keytype, others)...), promote_type(valtype(d), map(valtype, others)...)
    return merge!(d isa IdDict ? IdDict{K,V}() : Dict{K,V}(), d)
end

merge(d::AbstractDict, others::AbstractDict...) = merge!(widened_copy(d, others...), others...)
function mergewith(combine, d::AbstractDict, others::AbstractDict...)
    return mergewith!(combine, widened_copy(d, others...), others...)
end
mergewith(combine) = (dicts...) -> mergewith(combine, dicts...)
mergewith!(combine) = (dicts...) -> mergewith!(combine, dicts...)
merge(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith(combine, d, others...)
merge!(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, d, others...)

function filter(f, d::AbstractDict)
    kept = empty(d)
    for p in d
        f(p) && push!(kept, p)
    end
    return kept
end

function filter!(f, d::AbstractDict)
    for p in collect(d)
        f(p) || delete!(d, p.first)
    end
    return d
end

## Comparing

function same_entries(same, a::AbstractDict, b::AbstractDict)
    (a isa IdDict) == (b isa IdDict) && length(a) == length(b) || return false
    return all(p -> in(p, b, same), a)
end

(==)(a::AbstractDict, b::AbstractDict) = same_entries(==, a, b)
isequal(a::AbstractDict, b::AbstractDict) = same_entries(isequal, a, b)
hash(d::AbstractDict, h::UInt) = hash_unordered(d, hash(:AbstractDict, h))
