# Loop nests over a tuple of axes, first dimension innermost. The body gets a tuple of indices, and
# should be `@inline`: what it reads from the arrays' headers can then leave the loop.

@inline fold_indices(body::F, acc, ::Tuple{}) where {F} = body(acc, ())

@inline function fold_indices(body::F, acc, axs::Tuple{Any}) where {F}
    for i in axs[1]
        acc = body(acc, (i,))
    end
    return acc
end

@inline function fold_indices(body::F, acc, axs::Tuple{Any,Any}) where {F}
    for j in axs[2], i in axs[1]
        acc = body(acc, (i, j))
    end
    return acc
end

@inline function fold_indices(body::F, acc, axs::Tuple{Any,Any,Any}) where {F}
    for k in axs[3], j in axs[2], i in axs[1]
        acc = body(acc, (i, j, k))
    end
    return acc
end

@inline function fold_indices(body::F, acc, axs::Tuple) where {F}
    for J in CartesianIndices(tail(axs)), i in axs[1]
        acc = body(acc, (i, J.I...))
    end
    return acc
end

@inline foreach_index(body::F, axs::Tuple) where {F} = fold_indices(@inline((_, I) -> (body(I); nothing)), nothing, axs)

# The axes of the cheapest loop nest that visits A in order.
loop_axes(A::AbstractArray) = walks_linearly(A) ? (linear_axis(A),) : axes(A)
