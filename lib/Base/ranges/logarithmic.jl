# Vectors of values whose logarithms are evenly spaced.

struct LogRange{T<:AbstractFloat,X} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int
    logarithms::Tuple{X,X} # of the two ends
end

function LogRange{T}(start::Real, stop::Real, len::Integer) where {T<:AbstractFloat}
    0 < start < Inf && 0 < stop < Inf || throw(DomainError((start, stop), "LogRange needs positive, finite ends"))
    check_ends(start, stop, len)
    logarithms = map(x -> T === Float64 ? twice_log(T(x)) : log(Float64(T(x))), (start, stop))
    return LogRange{T,eltype(logarithms)}(start, stop, len, logarithms)
end
LogRange(start::Real, stop::Real, len::Integer) = LogRange{float(promote_typeof(start, stop))}(start, stop, len)

logrange(start::Real, stop::Real, length::Integer) = LogRange(start, stop, length)
logrange(start::Real, stop::Real; length::Integer) = LogRange(start, stop, length)

size(r::LogRange) = (r.len,)
length(r::LogRange) = r.len

function getindex(r::LogRange{T}, i::Int) where {T}
    is_within(i, r.len) || throw(BoundsError(r, (i,)))
    (i == 1 || i == r.len) && return i == 1 ? r.start : r.stop
    power = (r.logarithms[1] * (r.len - i) + r.logarithms[2] * (i - 1)) / (r.len - 1)
    guess = exp(Float64(power))
    return power isa Twice ? fma(guess, Float64(power - twice_log(guess)), guess) : T(guess)
end

# log(x) = k log(2) + 2 atanh((m - 1) / (m + 1)), where x = m 2^k.
function twice_log(x::Float64)
    m, k = split_float(x)
    ratio = exact_sum(m, -1.0) / exact_sum(m, 1.0)
    series = twice(0.0)
    for n in 41:-2:1
        series = series * (ratio * ratio) + twice(2.0) / n
    end
    return series * ratio + Twice(0.6931471805599453, 2.3190468138462996e-17) * k
end
