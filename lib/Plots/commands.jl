# The functions that make and change plots.

"""
    plot([x], y; attributes...)
    plot(plots...; layout)

A new plot, which becomes the current one. The columns of a matrix are separate series, and `y` may be a function.
"""
function plot(data...; keywords...)
    given = settled(keywords)
    update!(Plot(given), nothing, data, given)
end

function plot(p::Plot, others::Plot...; keywords...)
    given = settled(keywords)
    update!(Plot(given, Subplot[sub for each in (p, others...) for sub in each.subplots]), nothing, (), given)
end

# A copy of `p`, with more in it.
plot(p::Plot; keywords...) = plot!(copy(p); keywords...)
plot(p::Plot, x::Union{AbstractArray,Function,Tuple,Shape}, data...; keywords...) =
    plot!(copy(p), x, data...; keywords...)

"Adds to a plot or a subplot, or else to the current plot."
plot!(p::Plot, data...; keywords...) = update!(p, nothing, data, settled(keywords))
plot!(sub::Subplot, data...; keywords...) = update!(sub.owner, sub, data, settled(keywords))
plot!(data...; keywords...) =
    CURRENT[] === nothing ? plot(data...; keywords...) : plot!(current(), data...; keywords...)

for kind in (:scatter, :bar, :histogram, :heatmap, :contour, :hline, :vline, :hspan, :vspan, :sticks, :surface, :wireframe)
    @eval $kind(data...; keywords...) = plot(data...; seriestype=$(QuoteNode(kind)), keywords...)
    @eval $(Symbol(kind, '!'))(data...; keywords...) = plot!(data...; seriestype=$(QuoteNode(kind)), keywords...)
end

contourf(data...; keywords...) = contour(data...; fillrange=true, keywords...)
contourf!(data...; keywords...) = contour!(data...; fillrange=true, keywords...)

const plot3d, plot3d!, scatter3d, scatter3d! = plot, plot!, scatter, scatter!

"A subplot over an existing one, with the same x axis and a y axis of its own on the right."
function twinx(host::Subplot)
    twin = Subplot(host.owner)
    merge!(twin.attributes, Attributes(:twin_of => host, :xgrid => false, :ygrid => false, :xshowaxis => false))
    push!(host.owner.subplots, twin)
    twin
end
twinx(p::Plot=current()) = twinx(p[1])

all_series(p::Plot) = Series[s for sub in p.subplots for s in sub.series]

# Copies of a plot share their series, so one that grows is replaced.
function extend!(p::Plot, number::Integer, x, y, z=nothing)
    old = all_series(p)[number]
    attributes = z === nothing ? old.attributes : merge(old.attributes, Attributes(:heights => [something(old[:heights], Float64[]); z]))
    grown = Series([old.x; something(x, maximum(old.x; init=0) .+ (1:length(y)))], [old.y; y], nothing, attributes)
    foreach(sub -> replace!(s -> s === old ? grown : s, sub.series), p.subplots)
    p
end

# `push!(plot, [series number,] [x,] y [, z])` adds a point, and a vector has one for each series.
Base.push!(p::Plot, number::Integer, y::Real) = extend!(p, number, nothing, y)
Base.push!(p::Plot, number::Integer, x::Real, y::Real) = extend!(p, number, x, y)
Base.push!(p::Plot, number::Integer, x::Real, y::Real, z::Real) = extend!(p, number, x, y, z)
Base.push!(p::Plot, x::Real, y::Real) = push!(p, 1, x, y)
Base.push!(p::Plot, x::Real, y::Real, z::Real) = push!(p, 1, x, y, z)
Base.push!(p::Plot, y::Real) = push!(p, 1, y)
Base.push!(p::Plot, ys::AbstractVector) = (foreach(i -> push!(p, i, ys[i]), eachindex(ys)); p)
Base.push!(p::Plot, xs::Union{Real,AbstractVector}, ys::AbstractVector) = (foreach(i -> push!(p, i, at(xs, i), ys[i]), eachindex(ys)); p)
Base.append!(p::Plot, number::Integer, ys::AbstractVector) = extend!(p, number, nothing, on_host(ys))
Base.append!(p::Plot, number::Integer, xs::AbstractVector, rest::AbstractVector...) = extend!(p, number, on_host(xs), map(on_host, rest)...)

for (setter, name) in (:title! => :title, :xlabel! => :xguide, :ylabel! => :yguide, :xlims! => :xlims,
                       :ylims! => :ylims, :xticks! => :xticks, :yticks! => :yticks, :xaxis! => :xaxis,
                       :yaxis! => :yaxis, :xflip! => :xflip, :yflip! => :yflip, :zlabel! => :zguide,
                       :zlims! => :zlims, :zticks! => :zticks, :annotate! => :annotations, :xgrid! => :xgrid,
                       :ygrid! => :ygrid)
    @eval function $setter(target::Union{Plot,Subplot}, values...; keywords...)
        plot!(target; $name=isempty(values) ? true : length(values) == 1 ? values[1] : values, keywords...)
    end
    @eval $setter(values...; keywords...) = $setter(current(), values...; keywords...)
end

for (dim, name) in enumerate((:xlims, :ylims, :zlims))
    @eval $name(sub::Subplot) = limits(Axis(sub, $dim))
    @eval $name(p::Plot=current()) = $name(p[1])
end
