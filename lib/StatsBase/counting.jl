# Counts and histograms.

function countmap(items)
    tally = Dict{eltype(items),Int}()
    foreach(item -> tally[item] = get(tally, item, 0) + 1, items)
    return tally
end

proportionmap(items) = Dict(item => n / length(items) for (item, n) in countmap(items))

function counts(items::AbstractArray{<:Integer}, levels::UnitRange=range(extrema(items)...))
    tally = countmap(items)
    return Int[get(tally, level, 0) for level in levels]
end

"The commonest item. Of several, the first to reach that count."
function mode(items)
    most, tally = maximum(values(countmap(items))), Dict{eltype(items),Int}()
    return first(item for item in items if (tally[item] = get(tally, item, 0) + 1) == most)
end

struct Histogram{T<:Real,E<:AbstractVector}
    edges::Tuple{E}
    weights::Vector{T}
end

midpoints(edges::AbstractVector) = middle.(edges[1:end-1], edges[2:end])

# About `nbins` bins whose width is 1, 2 or 5 times a power of ten. An edge is the float nearest to its decimal, which
# `3 * 0.1` is not.
function round_edges(values::AbstractVector, nbins::Real)
    low, high = isempty(values) ? (0, 0) : Float64.(extrema(values))
    isfinite(high - low) || throw(ArgumentError("values that are not finite need bins with given edges"))
    low == high && return range(float(low); step=1.0, length=2)
    rough = (high - low) / nbins
    exponent = floor(Int, log10(rough))
    factor = (1, 2, 5, 10)[1+count(<(rough / 10.0^exponent), (1.1, 2.2, 5.5))]
    edge(k) = exponent < 0 ? k * factor / 10.0^-exponent : k * factor * 10.0^exponent
    number_below(x) = (k = round(x / edge(1)); edge(k) <= x ? k : k - 1)
    from, to = number_below(low), number_below(high) + 1
    return range(edge(from), edge(to), Int(to - from) + 1)
end

"Add up the weights, or else count the values, between each two edges. A bin holds its left edge."
function fit(::Type{Histogram}, values::AbstractVector, w::Weights, edges::AbstractVector)
    length(values) == length(w) || throw(DimensionMismatch("$(length(values)) values have $(length(w)) weights"))
    issorted(edges) || throw(ArgumentError("the edges of the bins must rise"))
    totals = zeros(promote_type(Int, eltype(w)), length(edges) - 1)
    for (x, weight) in zip(values, w)
        bin = !isnan(x) ? searchsortedlast(edges, x; lt=<) : 0 # by `<`, -0.0 is not below 0.0
        bin in eachindex(totals) && (totals[bin] += weight)
    end
    return Histogram((edges,), totals)
end

fit(::Type{Histogram}, values::AbstractVector, edges::AbstractVector) = fit(Histogram, values, Weights(trues(length(values))), edges)
fit(::Type{Histogram}, values::AbstractVector; options...) = fit(Histogram, values, Weights(trues(length(values))); options...)
fit(::Type{Histogram}, values::AbstractVector, w::Weights; nbins::Integer=ceil(Int, log2(max(length(values), 1))) + 1) =
    fit(Histogram, values, w, round_edges(values, nbins))
