# Functions whose methods in Base go element by element, as whole-array operations.

function Base.issorted(v::AnyCuVector, order::Ordering)
    n = length(v)
    return n < 2 || !mapreduce((a, b) -> Base.Order.lt(order, b, a), |, view(v, 1:(n-1)), view(v, 2:n))
end

Base.argmax(f, A::AnyCuArray) = Base.selected(vec(A), findmax(f, vec(A))[2])
Base.argmin(f, A::AnyCuArray) = Base.selected(vec(A), findmin(f, vec(A))[2])

Base.filter!(f, v::CuVector) = copy!(v, filter(f, v))
Base.keep_where!(v::CuVector, mask::AbstractVector{Bool}) = copy!(v, v[mask])

function Base.deleteat!(v::CuVector, indices)
    doomed = Base.selection(v, is_local(indices) ? indices : Array(indices))
    return Base.keep_where!(v, map(!, doomed))
end

Base.isperm(p::AnyCuVector{<:Integer}) = all(sort(p) .== eachindex(p))

function Base.invperm(p::AnyCuVector{<:Integer})
    isperm(p) || throw(ArgumentError("argument is not a permutation"))
    return setindex!(similar(p), eachindex(p), p)
end
