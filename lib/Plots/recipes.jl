# Kinds of plot that are made of the basic series. Each adds to a target, and has the usual three forms.

function add_quiver!(target, x, y; quiver=nothing, gradient=quiver, keywords...)
    gradient === nothing && throw(ArgumentError("`quiver` needs its arrows, as in `quiver(x, y; quiver=(u, v))`"))
    starts = broadcast(complex, vec(on_host(x)), vec(on_host(y)))
    arrow(start, (u, v)) = start .+ complex(u, v) .* [0, 1, 0.8 + 0.08im, 1, 0.8 - 0.08im, NaN]
    directions = gradient isa Function ? map(start -> gradient(reim(start)...), starts) :
                 gradient isa Tuple ? tuple.(map(vec ∘ on_host, gradient)...) : gradient
    plot!(target, reduce(vcat, arrow.(starts, directions); init=ComplexF64[]); label="", keywords...)
end

series_settings(keywords) = apply!(starting_attributes(SERIES_DEFAULTS), settled(keywords))

function add_histogram2d!(target, xs, ys; keywords...)
    settings, samples = series_settings(keywords), map(coordinates ∘ on_host, (xs, ys))
    allequal(length, samples) || throw(DimensionMismatch("a series has $(length(xs)) x values but $(length(ys)) y values"))
    bins = settings[:bins] isa Tuple ? settings[:bins] : (settings[:bins], settings[:bins])
    counts, edges = binned(samples, bins, on_host(settings[:weights]), settings[:normalize])
    heatmap!(target, edges..., replace(permutedims(counts), 0.0 => NaN); keywords...)
end

function add_stephist!(target, values; keywords...)
    settings = series_settings(keywords)
    values isa AbstractVector && settings[:group] === nothing || refuse("several series in one `stephist`")
    heights, (edges,) = binned((coordinates(on_host(values)),), (settings[:bins],), on_host(settings[:weights]), settings[:normalize])
    plot!(target, [edges[1]; edges], [0; heights; 0]; keywords..., seriestype=:steppost)
end

function add_areaplot!(target, x, y; keywords...)
    tops = cumsum(reshape(on_host(y), size(y, 1), :); dims=2)
    plot!(target, x, tops; fillrange=hcat(zeros(size(y, 1)), tops[:, 1:end-1]), keywords...)
end
add_areaplot!(target, y; keywords...) = add_areaplot!(target, axes(y, 1), y; keywords...)

function add_pie!(target, labels, values; keywords...)
    bounds = 360 .* [0; cumsum(on_host(values))] ./ sum(values)
    for (label, from, to) in zip(labels, bounds, bounds[2:end])
        angles = range(from, to, 60)
        plot!(target, Shape([0; cosd.(angles)], [0; sind.(angles)]); label=string(label), aspect_ratio=1,
              framestyle=:none, grid=false, keywords...)
    end
    current()
end
add_pie!(target, values; keywords...) = add_pie!(target, eachindex(values), values; keywords...)

add_spy!(target, matrix::AbstractMatrix; keywords...) =
    heatmap!(target, replace(Float64.(on_host(matrix)), 0.0 => NaN); yflip=true, aspect_ratio=1, keywords...)

function add_abline!(target, slope::Real, intercept::Real; keywords...)
    ends = collect(xlims(target))
    plot!(target, ends, slope .* ends .+ intercept; xlims=Tuple(ends), keywords...)
end

# What draws a series type that is made of others, or `nothing`.
recipe_for(kind, data::Tuple) =
    kind === :histogram && length(data) == 2 ? add_histogram2d! :
    kind isa Symbol ? get((quiver=add_quiver!, histogram2d=add_histogram2d!, stephist=add_stephist!, pie=add_pie!, spy=add_spy!,
                           contourf=contourf!), kind, nothing) : nothing

for name in (:quiver, :histogram2d, :stephist, :areaplot, :pie, :spy, :abline)
    add!, name! = Symbol(:add_, name, '!'), Symbol(name, '!')
    @eval begin
        $name(data...; layout=nothing, keywords...) = $add!(plot(; layout), data...; keywords...)
        $name!(target::Union{Plot,Subplot}, data...; keywords...) = $add!(target, data...; keywords...)
        $name!(data...; keywords...) = $add!(CURRENT[] === nothing ? plot() : current(), data...; keywords...)
    end
end
