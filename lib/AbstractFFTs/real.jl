# Transforms of real arrays, which keep half of the first transformed dimension.

halved(dims::Dims, d::Int) = with_entry(dims, dims[d] ÷ 2 + 1, d)

function real_region(X::AbstractArray, dims)
    isempty(dims) && throw(ArgumentError("a real transform needs at least one dimension"))
    return checked_region(X, dims)
end

"`plan_rfft(X, dims=1:ndims(X))`: a plan `p` with which `p * X` is `rfft(X, dims)`."
function plan_rfft(X::AbstractArray{T,N}, dims=1:N; flags=0, timelimit=Inf, num_threads=1) where {T<:Real,N}
    R, region = precision_for(T), real_region(X, dims)
    return FourierPlan{R,Complex{R},N}(size(X), halved(size(X), region[1]), region, FORWARD, 1.0, false)
end

"`plan_brfft(X, n, dims=1:ndims(X))`: a plan `p` with which `p * X` is `brfft(X, n, dims)`."
function plan_brfft(X::AbstractArray{T,N}, n::Integer, dims=1:N; flags=0, timelimit=Inf, num_threads=1) where {T,N}
    R, region = precision_for(T), real_region(X, dims)
    output = with_entry(size(X), Int(n), region[1])
    n >= 1 && halved(output, region[1]) == size(X) ||
        throw(ArgumentError("a real signal of length $n has $(n ÷ 2 + 1) frequencies, not $(size(X, region[1]))"))
    return FourierPlan{Complex{R},R,N}(size(X), output, region, BACKWARD, 1.0, false)
end

"`plan_irfft(X, n, dims=1:ndims(X))`: a plan `p` with which `p * X` is `irfft(X, n, dims)`."
function plan_irfft(X::AbstractArray, n::Integer, dims=1:ndims(X); options...)
    p = plan_brfft(X, n, dims; options...)
    return p * (1 / points(p.output, p.region))
end

"`rfft(X, dims=1:ndims(X))`: the Fourier transform of a real array, less the negative frequencies of the first of `dims`."
rfft(X::AbstractArray, dims=1:ndims(X)) = plan_rfft(X, dims) * X
"`brfft(X, n, dims=1:ndims(X))`: `irfft`, not divided by the number of points."
brfft(X::AbstractArray, n::Integer, dims=1:ndims(X)) = plan_brfft(X, n, dims) * X
"`irfft(X, n, dims=1:ndims(X))`: the inverse of `rfft`, for an array that had the length `n` in the first of `dims`."
irfft(X::AbstractArray, n::Integer, dims=1:ndims(X)) = plan_irfft(X, n, dims) * X

# A residence may have its own methods for these two.
real_forward!(place, Y::AbstractArray, X::AbstractArray, region::Tuple) = forward_as_complex!(place, Y, X, region)
real_backward!(place, Y::AbstractArray, X::AbstractArray, region::Tuple) = backward_as_complex!(place, Y, X, region)

function forward_as_complex!(place, Y::AbstractArray, X::AbstractArray, region::Tuple)
    d, whole = region[1], dense_as(eltype(Y), X)
    complex_transform!(place, whole, whole, (d,), FORWARD)
    copyto!(Y, view_along(whole, d, 1:size(Y, d)))
    complex_transform!(place, Y, Y, Base.tail(region), FORWARD)
end

function backward_as_complex!(place, Y::AbstractArray, X::AbstractArray, region::Tuple)
    d, half, whole = region[1], similar(X), similar(Y, eltype(X))
    n, kept = size(Y, d), size(X, d)
    complex_transform!(place, half, X, Base.tail(region), BACKWARD)
    copyto!(view_along(whole, d, 1:kept), half)
    view_along(whole, d, (kept+1):n) .= conj.(Base.reversed_view(view_along(half, d, 2:(n-kept+1)), d))
    complex_transform!(place, whole, whole, (d,), BACKWARD)
    Y .= real.(whole)
end
