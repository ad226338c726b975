# Figures, and the axes and other blocks that are placed in them.

const Attributes = Dict{Symbol,Observable{Any}}

attributes_of(given) = Attributes(name => follow(value) for (name, value) in pairs(given))

function follow(value)
    follower = Observable{Any}(to_value(value))
    value isa Observable && on(new -> follower[] = new, value)
    return follower
end

"Something whose attributes are its properties, each an observable."
abstract type Styled end

Base.getproperty(x::Styled, name::Symbol) = hasfield(typeof(x), name) ? getfield(x, name) : get!(() -> follow(nothing), x.attributes, name)
Base.setproperty!(x::Styled, name::Symbol, value) = value isa Observable ? (x.attributes[name] = follow(value)) : (getproperty(x, name)[] = value)
Base.show(io::IO, x::Styled) = print(io, nameof(typeof(x)), "()")

setting(x::Styled, name::Symbol, default=nothing) = something(getproperty(x, name)[], Some(default))

struct Figure <: Styled
    axes::Vector{Any}
    labels::Vector{Observable{Any}}
    attributes::Attributes
end

# `path` has the rows and columns in the figure's grid, then in the grid nested there, and so on.
struct GridPosition
    figure::Figure
    path::Vector{Tuple{Any,Any}}
end

const Span = Union{Integer,UnitRange,Colon}

Base.getindex(figure::Figure, rows::Span, columns::Span) = GridPosition(figure, [(rows, columns)])
Base.getindex(outer::GridPosition, rows::Span, columns::Span) = GridPosition(outer.figure, [outer.path; (rows, columns)])

Base.lastindex(figure::Figure, dim::Integer) =
    maximum(span -> span isa Colon ? 1 : last(span), (axis.position.path[1][dim] for axis in figure.axes); init=1)

struct Axis <: Styled
    position::GridPosition
    plots::Vector{Any}
    attributes::Attributes
end

const CURRENT_FIGURE = Ref{Union{Figure,Nothing}}(nothing)

Figure(; given...) = CURRENT_FIGURE[] = Figure([], [], attributes_of(given))
current_figure() = CURRENT_FIGURE[]

function current_axis()
    figure = current_figure()
    figure === nothing || isempty(figure.axes) ? error("there is no current axis; make one with `Axis(figure[1, 1])`") : figure.axes[end]
end

Axis(position::GridPosition; given...) = last(push!(position.figure.axes, Axis(position, [], attributes_of(given))))
Axis3(position::GridPosition; given...) = Axis(position; given...)
Base.empty!(axis::Axis) = (empty!(axis.plots); axis)

struct DataAspect end

# A colour bar or legend is drawn beside or in the axis that it describes, and the labels in a row above the figure.
function Colorbar(position::GridPosition, plot=current_axis().plots[end]; label="", given...)
    plot.axis.colorbar = label
    return nothing
end

axislegend(axis::Axis=current_axis(), title=nothing; position=:rt, given...) = (axis.legend = (position, title); nothing)
axislegend(title::AbstractString; given...) = axislegend(current_axis(), title; given...)
Legend(::GridPosition, axis::Axis, title=nothing; given...) = axislegend(axis, title; position=:outside)
Label(position::GridPosition, text; given...) = (push!(position.figure.labels, follow(text)); nothing)

for (setter, name) in (:xlims! => :xlims, :ylims! => :ylims)
    @eval $setter(axis::Axis, low, high) = (axis.$name = (low, high); nothing)
    @eval $setter(axis::Axis, ends) = $setter(axis, ends...)
    @eval $setter(axis::Axis; low=nothing, high=nothing) = $setter(axis, low, high)
    @eval $setter(ends::Union{Real,Tuple,Nothing}...; given...) = $setter(current_axis(), ends...; given...)
end

limits!(axis::Axis, xs, ys) = (xlims!(axis, xs); ylims!(axis, ys))
limits!(axis::Axis, left, right, bottom, top) = limits!(axis, (left, right), (bottom, top))
autolimits!(axis::Axis=current_axis()) = limits!(axis, nothing, nothing, nothing, nothing)
hidedecorations!(axis::Axis=current_axis(); given...) = (axis.xticks = axis.yticks = false; nothing)
hidespines!(axis::Axis=current_axis()) = (axis.framestyle = :grid; nothing)
