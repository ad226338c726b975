# From the arguments of `plot` to the coordinates of each series.

# Arrays may be on a device.
on_host(a::AbstractArray) = Array(Base.printable(a))
on_host(x) = x

columns(matrix::AbstractMatrix) = [matrix[:, j] for j in axes(matrix, 2)]
columns(v::AbstractVector) =
    !isempty(v) && all(item -> item isa Union{AbstractVector,Function}, v) ? map(on_host, v) : [v]
columns(x::Union{Function,Nothing}) = [x]
columns(x::Union{Number,AbstractString}) = [[x]]
columns(items) = columns(collect(items))

is_functions(x) = x isa Function || (x isa AbstractVector && !isempty(x) && all(f -> f isa Function, x))

const FUNCTION_SAMPLES = 400

function line_arguments(data::Tuple, given::Attributes, sub::Subplot)
    if length(data) in (3, 4) && data[1] isa Function && data[2] isa Function && !(data[3] isa Function)
        parameters = length(data) == 3 ? data[3] : range(data[3], data[4], FUNCTION_SAMPLES)
        return map(data[1], parameters), map(data[2], parameters)
    end
    if is_functions(data[1]) && length(data) in (1, 3)
        span = length(data) == 3 ? data[2:3] : chosen_limits(get(given, :xlims, :auto), isempty(sub.series) ? (-5.0, 5.0) : xlims(sub))
        return collect(range(span..., FUNCTION_SAMPLES)), data[1]
    end
    length(data) == 2 && return is_functions(data[1]) ? reverse(data) : data
    length(data) == 1 || refuse("a series of these $(length(data)) arguments")
    y = data[1] isa Union{Base.Generator,Iterators.Zip} ? collect(data[1]) : data[1]
    y isa Shape && return y.x, y.y
    y isa AbstractVector{Shape} && return [shape.x for shape in y], [shape.y for shape in y]
    y isa Tuple{Any,Any} && return y
    y isa AbstractDict && return collect(keys(y)), collect(values(y))
    y isa AbstractVector{<:Union{Tuple,Pair}} && return first.(y), last.(y)
    y isa AbstractVector{<:Complex} ? (real(y), imag(y)) : (nothing, y)
end

function field_arguments(data::Tuple, is_transposed::Bool=false)
    is_transposed && data[end] isa AbstractMatrix && return field_arguments((Base.front(data)..., permutedims(data[end])))
    length(data) == 1 && data[1] isa AbstractMatrix && return axes(data[1], 2), axes(data[1], 1), data[1]
    length(data) == 3 || throw(ArgumentError("a heatmap or contour plot takes a matrix `z`, or `x, y, z`"))
    x, y, z = vec(data[1]), vec(data[2]), data[3]
    z isa AbstractVector && length(z) != length(x) * length(y) && refuse("a field of scattered points; give a value for each x and y")
    x, y, z isa Function ? [z(a, b) for b in y, a in x] :
    z isa AbstractVector ? permutedims(reshape(z, length(x), length(y))) : z
end

# A matrix of colours is a heatmap that brings its own pixels, with its first row at the top.
function image_data(data::Tuple, given::Attributes, sub::Subplot)
    merge!(given, Attributes(:seriestype => :heatmap, :pixels => Ref(map(pixel, data[end]))))
    merge!(sub.attributes, Attributes(:yflip => get(given, :yflip, true), :aspect_ratio => get(given, :aspect_ratio, 1)))
    [field_arguments((Base.front(data)..., zeros(size(data[end]))))]
end

# One item of each list for each series. A short list starts again.
matched(lists::AbstractVector...) = [map(list -> list[mod1(i, end)], lists) for i in 1:maximum(length, lists)]

# `plot(n)` makes `n` empty series to `push!` to.
is_count(given::Attributes) = get(given, :seriestype, :path) in (:path, :path3d, :line)

# The `(x, y, z)` of each series.
function series_data(arguments::Tuple, given::Attributes, sub::Subplot)
    data = map(on_host, isempty(arguments) ? Tuple(given[name] for name in (:x, :y, :z) if haskey(given, name)) : arguments)
    isempty(data) && return []
    data isa Tuple{Integer} && is_count(given) && return fill((Float64[], Float64[], nothing), data[1])
    data[end] isa AbstractMatrix{RGBA} && return image_data(data, given, sub)
    length(data) == 3 && data[3] isa Union{AbstractMatrix,Function} && get!(given, :seriestype, :contour)
    is_field(get(given, :seriestype, nothing)) && return [field_arguments(data, get(given, :transpose, false))]
    length(data) == 1 && data[1] isa AbstractVector{<:NTuple{3,Real}} && (data = ntuple(k -> getindex.(data[1], k), 3))
    length(data) == 3 && !is_functions(data[1]) && return matched(map(columns, data)...)
    data[1] isa Union{Shape,AbstractVector{Shape}} && get!(given, :seriestype, :shape)
    xs, ys = map(columns, line_arguments(data, given, sub))
    [(x === nothing ? (1:length(y)) : x, y isa Function ? map(y, x) : y, nothing) for (x, y) in matched(xs, ys)]
end

# The label and the points of each part that `group` divides a series into.
groups(::Nothing) = [(:auto, :)]
groups(group::AbstractVector) = [(string(name), isequal.(group, Ref(name))) for name in sort!(unique(group))]
groups(several::Tuple) = groups(map((names...) -> join(names, ' '), map(on_host, several)...))
