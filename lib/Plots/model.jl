# A plot as data. Nothing is drawn until it is saved or displayed.

# `z` is indexed [y, x], for fields.
struct Series
    x::Vector{Float64}
    y::Vector{Float64}
    z::Union{Nothing,Matrix{Float64}}
    attributes::Attributes
end

# Text used as a coordinate gets the next whole place on its axis.
mutable struct Subplot
    const series::Vector{Series}
    const attributes::Attributes
    const categories::NTuple{3,Vector{String}}
    owner::Any
end

mutable struct Plot
    const subplots::Vector{Subplot}
    const attributes::Attributes
    layout::Layout
    series_count::Int
end

Base.getindex(item::Union{Series,Subplot,Plot}, name::Symbol) = item.attributes[name]
Base.getindex(p::Plot, i::Integer) = p.subplots[i]
Base.length(p::Plot) = length(p.subplots)
Base.lastindex(p::Plot) = length(p)
Base.show(io::IO, p::Plot) =
    print(io, "Plot{Plots.GRBackend() n=", sum(sub -> length(sub.series), p.subplots; init=0), '}')
Base.show(io::IO, sub::Subplot) = print(io, "Subplot{", findfirst(s -> s === sub, sub.owner.subplots), '}')

Subplot(owner::Plot) =
    Subplot(Series[], merge(starting_attributes(SUBPLOT_DEFAULTS), starting_attributes(AXES_DEFAULTS)),
            (String[], String[], String[]), owner)
Subplot(sub::Subplot, owner::Plot) = Subplot(copy(sub.series), copy(sub.attributes), map(copy, sub.categories), owner)

is_twin(sub::Subplot) = sub[:twin_of] !== nothing
is_polar(sub::Subplot) = Symbol(sub[:projection]) === :polar

function cell_of(sub::Subplot)
    hosts = filter(!is_twin, sub.owner.subplots)
    sub.owner.layout.cells[findfirst(host -> host === something(sub[:twin_of], sub), hosts)]
end

function copies(subplots::Vector{Subplot}, owner::Plot)
    copied = [Subplot(sub, owner) for sub in subplots]
    for twin in filter(is_twin, copied)
        twin.attributes[:twin_of] = copied[findfirst(sub -> sub === twin[:twin_of], subplots)]
    end
    copied
end

function Plot(given::Attributes, subplots::Vector{Subplot}=Subplot[])
    needed = max(1, count(!is_twin, subplots))
    layout = to_layout(something(get(given, :layout, nothing), needed), needed)
    length(layout.cells) >= needed ||
        throw(ArgumentError("the layout has room for $(length(layout.cells)) subplots, not $needed"))
    p = Plot(Subplot[], starting_attributes(PLOT_DEFAULTS), layout, 0)
    append!(p.subplots, isempty(subplots) ? [Subplot(p) for _ in layout.cells] : copies(subplots, p))
    p
end

function Base.copy(p::Plot)
    copied = Plot(Subplot[], copy(p.attributes), p.layout, p.series_count)
    append!(copied.subplots, copies(p.subplots, copied))
    copied
end

const CURRENT = Ref{Union{Plot,Nothing}}(nothing)

current() = CURRENT[] === nothing ? error("there is no current plot; make one with `plot` first") : CURRENT[]
current(p::Plot) = CURRENT[] = p
closeall() = CURRENT[] = nothing

# An annotation is `(x, y, label)`, or `((x, y), label)` in fractions of the data area.
is_annotation(given) = given isa Tuple && !isempty(given) && (!(given[1] isa Tuple) || given[1] isa Tuple{Real,Real})
annotation_list(given) = is_annotation(given) ? spread_annotation(given...) : collect(given)
spread_annotation(x, y, label) =
    x isa AbstractVector ? collect(zip(x, y, label isa AbstractVector ? label : fill(label, length(x)))) :
    [(x, y, label)]
spread_annotation(place::Tuple, label) = [(place, label)]

const AUTOMATIC_STYLES = (markershape=(:circle, :rect, :utriangle, :diamond, :dtriangle, :star5, :hexagon, :xcross), linestyle=LINE_STYLES)

# `:auto` gives each series of a subplot the next style.
function choose_styles!(attributes::Attributes, number::Int)
    for (name, styles) in pairs(AUTOMATIC_STYLES)
        attributes[name] === :auto && (attributes[name] = styles[mod1(number, end)])
    end
end

function add_series!(p::Plot, target::Union{Subplot,Nothing}, all_data::Vector, given::Attributes)
    parts = [(data, label, points) for data in all_data for (label, points) in groups(on_host(get(given, :group, nothing)))]
    for (i, (data, label, points)) in enumerate(parts)
        attributes = apply!(starting_attributes(SERIES_DEFAULTS), given, i)
        sub = target !== nothing ? target : p[something(attributes[:subplot], mod1(p.series_count + 1, count(!is_twin, p.subplots)))]
        p.series_count += 1
        attributes[:label] === :auto && (attributes[:label] = label === :auto ? "y$(p.series_count)" : label)
        choose_styles!(attributes, length(sub.series) + 1)
        push!(sub.series, make_series(sub, (points isa Colon ? data : keep_points!(attributes, data, points))..., attributes))
    end
end

# Adds the series that `data` describes, and sets the attributes, on one subplot or else on all.
function update!(p::Plot, target::Union{Subplot,Nothing}, data::Tuple, given::Attributes)
    recipe = recipe_for(get(given, :seriestype, nothing), data)
    recipe === nothing || return recipe(something(target, p), data...; delete!(given, :seriestype)...)
    chosen = get(given, :subplot, nothing)
    chosen isa Integer && (target = p[chosen])
    apply!(p.attributes, given)
    for (i, sub) in enumerate(target === nothing ? filter(!is_twin, p.subplots) : [target])
        earlier = sub[:annotations]
        apply!(sub.attributes, given, i)
        haskey(given, :annotations) &&
            (sub.attributes[:annotations] = Any[earlier..., annotation_list(given[:annotations])...])
    end
    add_series!(p, target, series_data(data, given, something(target, p[1])), given)
    current(p)
    get(given, :show, p[:show]) === true && display(p)
    p
end
