# Sorting values into bins.

const MOST_BINS = 10_000

# The number of bins that a rule gives.
function bin_count(values::Vector{Float64}, rule::Symbol)
    n = length(values)
    n < 2 && return 1.0
    rule in (:fd, :scott) || return rule === :sturges ? log2(n) + 1 : rule === :sqrt ? sqrt(n) : 2cbrt(n)
    width = (rule === :fd ? 2iqr(values) : 3.5std(values)) / cbrt(n)
    width > 0 ? clamp((maximum(values) - minimum(values)) / width, 1, MOST_BINS) : 1.0
end

bin_edges(::Vector{Float64}, edges::AbstractVector) = collect(Float64, edges)

function bin_edges(values::Vector{Float64}, bins::Union{Real,Symbol})
    finite = filter(isfinite, values)
    collect(round_edges(finite, bins isa Symbol ? bin_count(finite, bins) : bins))
end

# The heights of the bins, with a dimension for each of `samples`, and their edges along each.
function binned(samples::Tuple, bins::Tuple, weights::Union{AbstractVector,Nothing}, mode)
    edges = map(bin_edges, samples, bins)
    heights = zeros(length.(edges) .- 1)
    for (i, point) in enumerate(zip(samples...))
        bin = map((edges, x) -> searchsortedlast(edges, x + 0.0), edges, point) # adding 0.0 turns -0.0 into it
        checkbounds(Bool, heights, bin...) && (heights[bin...] += weights === nothing ? 1 : weights[i])
    end
    mode in (true, :pdf, :probability) && (heights ./= sum(heights))
    mode in (true, :pdf, :density) && (heights ./= map(prod, Iterators.product(map(diff, edges)...)))
    heights, edges
end

function histogram_series(values::Vector{Float64}, attributes::Attributes)
    heights, (edges,) = binned((values,), (attributes[:bins],), attributes[:weights], attributes[:normalize])
    merge!(attributes, Attributes(:seriestype => :bar, :bar_width => diff(edges)))
    Series(edges[1:end-1] .+ diff(edges) ./ 2, heights, nothing, attributes)
end
