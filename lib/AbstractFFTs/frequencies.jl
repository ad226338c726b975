# Which frequency is where, and moving the zero frequency to the middle.

struct Frequencies{T<:Number} <: AbstractVector{T}
    n_nonnegative::Int
    n::Int
    multiplier::T
end

"`fftfreq(n, rate=1)`: the frequency of each element of the `fft` of `n` samples."
fftfreq(n::Integer, rate::Number=1) = Frequencies((Int(n) + 1) ÷ 2, Int(n), rate / n)
"`rfftfreq(n, rate=1)`: the frequency of each element of the `rfft` of `n` samples."
rfftfreq(n::Integer, rate::Number=1) = Frequencies(Int(n) ÷ 2 + 1, Int(n) ÷ 2 + 1, rate / n)

size(f::Frequencies) = (f.n,)
IndexStyle(::Type{<:Frequencies}) = IndexLinear()
Base.step(f::Frequencies) = f.multiplier

@inline function getindex(f::Frequencies, i::Int)
    @boundscheck checkbounds(f, i)
    return (i <= f.n_nonnegative ? i - 1 : i - 1 - f.n) * f.multiplier
end

half_turns(X::AbstractArray, dims, sign::Int) = ntuple(d -> d in dims ? sign * (size(X, d) ÷ 2) : 0, Val(ndims(X)))

"`fftshift!(Y, X, dims)`: `fftshift` into `Y`."
fftshift!(Y::AbstractArray, X::AbstractArray, dims=1:ndims(X)) = circshift!(Y, X, half_turns(X, dims, 1))
"`ifftshift!(Y, X, dims)`: `ifftshift` into `Y`."
ifftshift!(Y::AbstractArray, X::AbstractArray, dims=1:ndims(X)) = circshift!(Y, X, half_turns(X, dims, -1))
"`fftshift(X, dims=1:ndims(X))`: `X` turned so that the zero frequency is in the middle."
fftshift(X::AbstractArray, dims=1:ndims(X)) = fftshift!(similar(X), X, dims)
"`ifftshift(X, dims=1:ndims(X))`: the inverse of `fftshift`."
ifftshift(X::AbstractArray, dims=1:ndims(X)) = ifftshift!(similar(X), X, dims)
fftshift(f::Frequencies) = ((f.n_nonnegative-f.n):(f.n_nonnegative-1)) * f.multiplier
