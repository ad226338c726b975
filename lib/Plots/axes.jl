# An axis's limits and ticks.

# `low` and `high` are after scaling, so they are exponents on a logarithmic axis. `base` is 0 on a linear one.
struct Axis
    low::Float64
    high::Float64
    base::Float64
    is_flipped::Bool
end

axis_attribute(sub::Subplot, dim::Int, name::Symbol) = sub[Symbol(AXIS_LETTERS[dim], name)]

base_of(scale) = scale === :identity ? 0.0 : scale === :log2 ? 2.0 : scale === :ln ? exp(1) : 10.0

scaled(base::Float64, x::Real) = base == 0 ? Float64(x) : x > 0 ? log(base, x) : NaN
unscaled(axis::Axis, x::Float64) = axis.base == 0 ? x : axis.base^x
limits(axis::Axis) = (unscaled(axis, axis.low), unscaled(axis, axis.high))

# Where a value lies between the axis's ends, from 0 to 1.
function fraction(axis::Axis, x::Real)
    t = (scaled(axis.base, x) - axis.low) / (axis.high - axis.low)
    axis.is_flipped ? 1 - t : t
end

function finite_extrema(values)
    low, high = Inf, -Inf
    for x in values
        isfinite(x) && (low = min(low, x); high = max(high, x))
    end
    low > high ? (0.0, 1.0) : (low, high)
end

# Limits that the user gave win over those of the data, end by end.
function chosen_limits(given, (low, high)::Tuple{Float64,Float64}, base::Float64=0.0)
    pick(limit, automatic) = limit isa Real && isfinite(scaled(base, limit)) ? scaled(base, limit) : automatic
    given isa Union{Tuple,AbstractVector} && ((low, high) = (pick(first(given), low), pick(last(given), high)))
    spread = low == 0 ? 1.0 : abs(low) / 10
    abs(high - low) <= 1e-12 * abs(low) ? (low - spread, high + spread) : (low, high)
end

const WIDENING = 0.03

is_linked(p::Plot, dim::Int) = p[:link] in (:all, :both, Symbol(AXIS_LETTERS[dim]))

# Linked axes have the same limits: x down a column, y along a row, or each everywhere.
function are_linked(a::Subplot, b::Subplot, dim::Int)
    dim < 3 && is_linked(a.owner, dim) && !is_twin(a) && !is_twin(b) || return false
    a.owner[:link] === :all || (dim == 1 ? cell_of(a).x ≈ cell_of(b).x : cell_of(a).y ≈ cell_of(b).y)
end

# A subplot and its twins share their x axis.
sharing(sub::Subplot, dim::Int) =
    filter(other -> other === sub || (dim == 1 && other[:twin_of] === sub) || are_linked(sub, other, dim), sub.owner.subplots)

function Axis(sub::Subplot, dim::Int)
    dim == 1 && is_twin(sub) && return Axis(sub[:twin_of], 1)
    scale, given, widen = (axis_attribute(sub, dim, name) for name in (:scale, :lims, :widen))
    base = base_of(Symbol(scale))
    low, high = finite_extrema(scaled(base, x) for each in sharing(sub, dim) for s in each.series for x in extent(s, dim))
    if widen === true || (widen === :auto && !any(s -> is_field(s[:seriestype]), sub.series))
        stands_on_axis = base == 0 && low == 0 && any(s -> s[:seriestype] === :bar && dim == 2 - is_sideways(s), sub.series)
        low, high = low - !stands_on_axis * WIDENING * (high - low), high + WIDENING * (high - low)
    end
    dim == 2 && base == 0 && is_polar(sub) && (low = 0.0)
    low, high = chosen_limits(given, given === :symmetric ? max(-low, high) .* (-1, 1) : (low, high), base)
    Axis(minmax(low, high)..., base, axis_attribute(sub, dim, :flip) ⊻ (low > high))
end

# The first of 1, 2, 5 and 10 times a power of ten that is at least `rough`.
function round_step(rough::Float64)
    power = 10.0^floor(log10(rough))
    power * first(factor for factor in (1, 2, 5, 10) if factor * power >= rough * (1 - 1e-9))
end

multiples(step::Float64, low::Float64, high::Float64) =
    [k * step + 0.0 for k in ceil(low / step - 1e-9):floor(high / step + 1e-9)]

superscript(n::Integer) = map(c -> c == '-' ? '⁻' : collect("⁰¹²³⁴⁵⁶⁷⁸⁹")[c-'0'+1], string(n))
with_minus(text::String) = replace(text, '-' => '−')

# Labels with as many decimals as tell the values apart, and one shared power of ten if they are very large or small.
function number_labels(values::Vector{Float64}, style=:auto)
    largest = maximum(abs, values; init=0.0)
    is_plain = largest == 0 || style === :plain || (style !== :scientific && 1e-3 <= largest < 1e6)
    exponent = is_plain ? 0 : floor(Int, log10(largest))
    mantissas = values ./ 10.0^exponent
    tolerance = 1e-3 * minimum(abs, diff(mantissas); init=max(1.0, largest / 10.0^exponent))
    decimals = something(findfirst(d -> all(x -> abs(round(x; digits=d) - x) <= tolerance, mantissas), 0:14), 15) - 1
    [x == 0 && !is_plain ? "0" : with_minus(Base.fixed_text(x, decimals)) *
     (is_plain ? "" : "×10" * superscript(exponent)) for x in mantissas]
end

function automatic_ticks(axis::Axis, most::Int, style)
    low, high = limits(axis)
    exponents = axis.base == 0 ? Float64[] :
                multiples(max(1.0, round_step((axis.high - axis.low) / most)), axis.low, axis.high)
    if length(exponents) >= 2
        base = axis.base == exp(1) ? "e" : string(Int(axis.base))
        values = axis.base .^ exponents
        return values, style === :plain ? number_labels(values, style) : [base * superscript(Int(e)) for e in exponents]
    end
    values = multiples(round_step((high - low) / most), low, high)
    values, number_labels(values, style)
end

# Ticks given as their values, or as a tuple of values and labels.
listed_ticks(given::AbstractVector, categories::Vector{String}, style) =
    (values = coordinates(given, categories); (values, number_labels(values, style)))

function listed_ticks((values, labels)::Tuple, categories::Vector{String}, _)
    texts = String[string(label) for label in labels]
    coordinates(values, categories), String[get(texts, i, "") for i in 1:length(values)]
end

function ticks_in_view(axis::Axis, values::Vector{Float64}, labels::Vector)
    shown = findall(x -> -1e-9 <= fraction(axis, x) <= 1 + 1e-9, values)
    values[shown], labels[shown]
end

"The values and labels of the ticks, of which there is room for about `most`."
function ticks(sub::Subplot, dim::Int, axis::Axis, most::Int)
    given, formatter, categories = axis_attribute(sub, dim, :ticks), axis_attribute(sub, dim, :formatter),
        sub.categories[dim]
    if given in (nothing, false, :none) || !axis_attribute(sub, dim, :showaxis) || sub[:framestyle] === :none
        return Float64[], String[]
    elseif given isa Union{Tuple,AbstractVector}
        values, labels = listed_ticks(given, copy(categories), formatter)
    elseif !isempty(categories)
        values, labels = collect(eachindex(categories) .- 0.5), categories
    else
        values, labels = automatic_ticks(axis, given isa Integer && given !== true ? given : most, formatter)
    end
    formatter isa Function && (labels = [string(formatter(x)) for x in values])
    formatter === :none && (labels = fill("", length(values)))
    ticks_in_view(axis, values, labels)
end

# Where the lesser ticks and grid lines go. `parts` may say how many divide a step.
function minor_ticks(axis::Axis, values::Vector{Float64}, parts)
    axis.base == 10 &&
        return filter(x -> 0 <= fraction(axis, x) <= 1, [k * 10.0^e for e in floor(axis.low):floor(axis.high) for k in 1:9])
    axis.base != 0 || length(values) < 2 ? Float64[] :
    multiples(abs(values[2] - values[1]) / (parts isa Integer && parts > 1 ? parts : 5), limits(axis)...)
end
