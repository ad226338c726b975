# The orthonormal discrete cosine transform of type II and its inverse, through transforms of twice the length.

# The factors between the cosine coefficients and the zero-padded signal's Fourier coefficients, laid along `d`.
function cosine_weights(X::AbstractArray{R}, d::Int) where {R}
    n = size(X, d)
    weights = Complex{R}[sqrt((k == 0 ? 1 : 2) / n) * cispi(-k / 2n) for k in 0:(n-1)]
    return reshape(weights, ntuple(k -> k == d ? n : 1, d))
end

padded_fft(X::AbstractArray, d::Int) = Base.view_along(fft(cat(X, zero(X); dims=d), d), d, 1:size(X, d))

dct_along(X::AbstractArray, d::Int) = real.(padded_fft(X, d) .* cosine_weights(X, d))
idct_along(X::AbstractArray, d::Int) = real.(padded_fft(X .* cosine_weights(X, d), d))

for (name, along) in ((:dct, :dct_along), (:idct, :idct_along))
    @eval begin
        function $name(X::AbstractArray{T}, dims=1:ndims(X)) where {T}
            T <: Complex && return complex.($name(real(X), dims), $name(imag(X), dims))
            return foldl($along, AbstractFFTs.checked_region(X, dims); init=AbstractFFTs.precision_for(T).(X))
        end
        $(Symbol(name, :!))(X::AbstractArray, dims=1:ndims(X)) = copyto!(X, $name(X, dims))
    end
end
