# Means, spreads, correlations and quantiles. Those of arrays are sums and broadcasts, so they run where the array is.
module Statistics

export mean, mean!, var, varm, std, stdm, cov, cor, median, median!, middle, quantile, quantile!

# How many items each result of a reduction over `dims` covers.
count_over(a::AbstractArray, ::Colon) = length(a)
count_over(a::AbstractArray, dims) = prod(d -> d in dims ? size(a, d) : 1, 1:ndims(a); init=1)

# Integers are summed as floats, so that they cannot overflow.
summand(x) = x
summand(x::Union{Integer,Complex{<:Integer},AbstractArray{<:Integer}}) = float(x)

# What a sum of `n` squared deviations is divided by. With too few, that gives NaN.
freedom(n::Integer, corrected::Bool) = max(n - Int(corrected), 0)

mean(itr) = mean(identity, itr)
mean(a::AbstractArray; dims=:) = mean(identity, a; dims)
mean(r::AbstractRange{<:Real}) = isempty(r) ? oftype(first(r) / 1, NaN) : first(r) / 2 + last(r) / 2

function mean(f, a::AbstractArray; dims=:)
    isempty(a) && dims isa Colon && return sum(f, a) / 0
    return sum(x -> summand(f(x)), a; dims) / count_over(a, dims)
end

function mean(f, itr)
    next = iterate(itr)
    next === nothing && return sum(f, itr) / 0
    total, n = summand(f(next[1])), 1
    while (next = iterate(itr, next[2])) !== nothing
        total += summand(f(next[1]))
        n += 1
    end
    return total / n
end

function mean!(result::AbstractArray, a::AbstractArray)
    sum!(result, a)
    return result ./= length(a) ÷ max(length(result), 1)
end

squared(x) = abs2(x)
squared(x::AbstractArray) = abs2.(x)

varm(itr, center; corrected::Bool=true) = varm(collect(itr), center; corrected)

function varm(a::AbstractArray, center; corrected::Bool=true, dims=:)
    isempty(a) && dims isa Colon && return abs2(zero(eltype(a))) / 0
    divisor = freedom(count_over(a, dims), corrected)
    dims isa Colon && (!(center isa AbstractArray) || eltype(a) <: AbstractArray) &&
        return sum(x -> squared(x - center), a) / divisor
    return sum(abs2, a .- center; dims) / divisor
end

var(itr; corrected::Bool=true, mean=nothing) = var(collect(itr); corrected, mean)

function var(a::AbstractArray; corrected::Bool=true, mean=nothing, dims=:)
    return varm(a, mean === nothing ? Statistics.mean(a; dims) : mean; corrected, dims)
end

std(itr; keywords...) = sqrt.(var(itr; keywords...))
stdm(itr, center; keywords...) = sqrt.(varm(itr, center; keywords...))

# The observations minus their means, with one variable in each column.
function centered(a::AbstractVecOrMat, dims::Integer)
    dims in (1, 2) || throw(ArgumentError("`dims` must be 1 or 2"))
    columns = a isa AbstractVector ? reshape(a, :, 1) : dims == 1 ? a : permutedims(a)
    return columns .- mean(columns; dims=1)
end

function check_paired(m::Integer, n::Integer)
    m == n || throw(DimensionMismatch("the variables have $m and $n observations"))
    return nothing
end

cov(x::AbstractVector; corrected::Bool=true) = var(x; corrected)
cov(samples::AbstractVector{<:AbstractVector}; corrected::Bool=true) = cov(stack(samples); dims=2, corrected)
cov(a::AbstractMatrix; dims::Integer=1, corrected::Bool=true) = hermitian_part(cov(a, a; dims, corrected))

# Rounding may leave the two triangles different, and `cholesky` would then refuse the matrix.
hermitian_part(c::AbstractMatrix) = (c .+ c') ./ 2

function cov(x::AbstractVector, y::AbstractVector; corrected::Bool=true)
    check_paired(length(x), length(y))
    return sum(adjoint.(y .- Ref(mean(y))) .* (x .- Ref(mean(x)))) / freedom(length(x), corrected)
end

function cov(a::AbstractVecOrMat, b::AbstractVecOrMat; dims::Integer=1, corrected::Bool=true)
    x, y = centered(a, dims), centered(b, dims)
    check_paired(size(x, 1), size(y, 1))
    return permutedims(x) * conj.(y) / freedom(size(x, 1), corrected)
end

# Rounding must not take a correlation past 1.
limited(r::Real) = clamp(r, -one(r), one(r))
limited(r) = r

cor(x::AbstractVector) = one(float(real(eltype(x))))

function cor(x::AbstractVector, y::AbstractVector)
    check_paired(length(x), length(y))
    isempty(x) && throw(ArgumentError("correlation only defined for non-empty vectors"))
    u, v = x .- mean(x), y .- mean(y)
    uu, vv = sum(abs2, u), sum(abs2, v)
    large, small = max(uu, vv), min(uu, vv)
    return limited(sum(u .* conj.(v)) / large / sqrt(small / large))
end

function cor(a::AbstractVecOrMat, b::AbstractVecOrMat; dims::Integer=1)
    x, y = centered(a, dims), centered(b, dims)
    check_paired(size(x, 1), size(y, 1))
    return limited.(permutedims(x) * conj.(y) ./ (permutedims(column_norms(x)) .* column_norms(y)))
end

function cor(a::AbstractMatrix; dims::Integer=1)
    r = hermitian_part(cor(a, a; dims))
    return ifelse.((1:size(r, 1)) .== permutedims(1:size(r, 1)), one(eltype(r)), r)
end

column_norms(a::AbstractMatrix) = sqrt.(sum(abs2, a; dims=1))

middle(x::Number) = x / 1
middle(x::Number, y::Number) = x / 2 + y / 2
middle(a::AbstractArray) = middle(extrema(a)...)

is_undefined(x) = x === missing || (x isa Number && isnan(x))

function median!(a::AbstractArray)
    v = vec(a)
    isempty(v) && throw(ArgumentError("median of an empty array is undefined"))
    any(ismissing, v) && return missing
    undefined = findfirst(is_undefined, v)
    undefined === nothing || return v[undefined]
    half = length(v) ÷ 2
    return isodd(length(v)) ? middle(partialsort!(v, half + 1)) : middle(partialsort!(v, half:half+1)...)
end

median(itr) = median!(collect(itr))
median(f, itr) = median!(map(f, collect(itr)))
median(a::AbstractArray; dims=:) = dims isa Colon ? median!(collect(a)) : mapslices(median, collect(a); dims)

quantile(itr, p; keywords...) = quantile!(vec(collect(itr)), p; keywords...)
quantile(f, itr, p; keywords...) = quantile!(vec(map(f, collect(itr))), p; keywords...)

function quantile!(result::AbstractArray, v::AbstractVector, p::AbstractArray; keywords...)
    return result .= quantile!(v, p; keywords...)
end

function quantile!(v::AbstractVector, p; sorted::Bool=false, alpha::Real=1.0, beta::Real=alpha)
    isempty(v) && throw(ArgumentError("empty data vector"))
    0 <= alpha <= 1 && 0 <= beta <= 1 || throw(ArgumentError("`alpha` and `beta` must be between 0 and 1"))
    any(is_undefined, v) && throw(ArgumentError("quantiles are undefined in presence of NaNs or missing values"))
    sorted || sort!(v)
    return map(q -> sorted_quantile(v, q, alpha, beta), p)
end

# Hyndman and Fan's family: alpha and beta say where between the order statistics a probability falls.
function sorted_quantile(v::AbstractVector, p::Real, alpha::Real, beta::Real)
    0 <= p <= 1 || throw(ArgumentError("input probability out of [0,1] range"))
    n = length(v)
    place = fma(n, p, oftype(float(p), alpha + p * (1 - alpha - beta)))
    j = clamp(trunc(Int, place), 1, max(n - 1, 1))
    weight = clamp(place - j, 0, 1)
    a, b = v[j], v[min(j + 1, n)]
    return a ≈ b && isfinite(a) ? a + weight * (b - a) : (1 - weight) * a + weight * b
end

end
