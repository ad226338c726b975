# `stack`, which joins arrays of one size along a new dimension.

stack(f, itr; dims=:) = stack(Generator(f, itr); dims)
stack(f, a, b, rest...; dims=:) = stack(Generator(items -> f(items...), zip(a, b, rest...)); dims)

function stack(itr; dims=:)
    slices = map(x -> x isa AbstractArray ? x : collect(x), collect(itr))
    isempty(slices) && throw(ArgumentError("`stack` on an empty collection is not allowed"))
    inner = size(first(slices))
    for slice in slices
        size(slice) == inner ||
            throw(DimensionMismatch(
                "stack expects uniform slices, got axes(x) == $(axes(slice)) while first had $(axes(first(slices)))"))
    end
    dims isa Colon && return reshape(stack_along(length(inner) + 1, inner, slices), (inner..., size(slices)...))
    1 <= dims <= length(inner) + 1 ||
        throw(ArgumentError("cannot stack slices ndims(x) = $(length(inner)) along dims = $dims"))
    return stack_along(Int(dims), inner, slices)
end

function stack_along(dim::Int, inner::Dims{N}, slices::AbstractArray) where {N}
    dims = ntuple(d -> d == dim ? length(slices) : inner[d-(d>dim)], Val(N + 1))
    dest = new_concatenation(common_eltype(slices), dims, slices)
    for k in 1:length(slices)
        copy_elements!(view_along(dest, dim, k:k), slices[k])
    end
    return dest
end
