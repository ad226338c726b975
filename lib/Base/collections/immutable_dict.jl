# A dictionary as a linked list: adding an entry makes a new one that shares the old. It suits a few entries.

struct ImmutableDict{K,V} <: AbstractDict{K,V}
    parent::ImmutableDict{K,V} # unset in the empty one
    key::K
    value::V
    ImmutableDict{K,V}() where {K,V} = new()
    ImmutableDict{K,V}(parent::ImmutableDict, key, value) where {K,V} = new(parent, key, value)
end

ImmutableDict{K,V}(key, value) where {K,V} = ImmutableDict{K,V}(ImmutableDict{K,V}(), key, value)
ImmutableDict(p::Pair{K,V}, others::Pair...) where {K,V} = ImmutableDict(ImmutableDict{K,V}(), p, others...)
ImmutableDict(d::ImmutableDict{K,V}, p::Pair) where {K,V} = ImmutableDict{K,V}(d, p.first, p.second)
ImmutableDict(d::ImmutableDict, p::Pair, others::Pair...) = ImmutableDict(ImmutableDict(d, p), others...)

isempty(d::ImmutableDict) = !isdefined(d, :parent)
length(d::ImmutableDict) = count(Returns(true), d)
empty(::ImmutableDict, ::Type{K}, ::Type{V}) where {K,V} = ImmutableDict{K,V}()

function iterate(d::ImmutableDict{K,V}, link::ImmutableDict=d) where {K,V}
    return isempty(link) ? nothing : (Pair{K,V}(link.key, link.value), link.parent)
end

function get(d::ImmutableDict, key, default)
    while !isempty(d)
        isequal(d.key, key) && return d.value
        d = d.parent
    end
    return default
end

get(make::Callable, d::ImmutableDict, key) = haskey(d, key) ? d[key] : make()

# Entries that a newer one hides count too.
function in(p::Pair, d::ImmutableDict, same=(==))
    return any(entry -> isequal(entry.first, p.first) && same(entry.second, p.second), d)
end
