# `findall`, `findmax` and `findmin`.

# The destination of a scan that counts a mask: where the mask is true, the count says which key this is.
struct Compaction{Found,Mask,Keys}
    found::Found
    mask::Mask
    keys::Keys
end

Adapt.adapt_structure(to, c::Compaction) = Compaction(Adapt.adapt(to, c.found), Adapt.adapt(to, c.mask), c.keys)

@inline function Base.setindex!(c::Compaction, count::Int, i::Int)
    @inbounds c.mask[i] && (c.found[count] = c.keys[i])
    return c
end

function Base.find_true(::OnDevice, mask::AbstractArray{Bool})
    leaf = linear_leaf(mask)
    found = similar(mask, keytype(mask), sum(leaf))
    isempty(found) && return found
    fold = Fold{Int}(Base.add_sum, tree_of(identity, leaf))
    scan_lines!(Compaction(found, leaf, keys(mask)), fold, NoInit(), Lines(1, length(mask), 1))
    return found
end

# Of two (value, index) pairs the one whose value wins, or else the earlier.
struct Better{Beats} <: Function
    beats::Beats
end

@inline function (better::Better)(a::Tuple, b::Tuple)
    takes_over = better.beats(b[1], a[1]) | (!better.beats(a[1], b[1]) & (b[2] < a[2]))
    return ifelse(takes_over, b, a)
end

commutes(::Better, ::Type) = true

function Base.find_extreme(::OnDevice, beats::B, f::F, A::AbstractArray, dims) where {B,F}
    dims isa Colon || Base.check_region(dims)
    isempty(A) && return map(CuArray, Base.find_extreme(Local(), beats, f, Array(A), dims))
    tree = tree_of(tuple, linear_tree(f, A), OneTo(length(A)))
    if dims isa Colon
        value, i = reduce_tree(Better(beats), tree, length(A), NoInit())
        return value, keys(A)[i]
    end
    best, places = reduce_tree_dims(Better(beats), tree, size(A), kept_size(A, dims), NoInit()), keys(A)
    return map(first, best), map(pair -> @inbounds(places[pair[2]]), best)
end
