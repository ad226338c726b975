# The three kinds of meter, and how they advance.

struct BarGlyphs
    leftend::Char
    fill::Char
    front::Union{Char,Vector{Char}} # one for each fraction of a cell
    empty::Char
    rightend::Char
end

function BarGlyphs(glyphs::AbstractString)
    length(glyphs) == 5 || error("BarGlyphs takes a string of 5 characters, such as \"[=> ]\"")
    return BarGlyphs(glyphs...)
end

Base.@kwdef mutable struct Meter
    desc::String = "Progress: "
    dt::Float64 = 0.1
    color::Symbol = :green
    output::IO = stderr
    offset::Int = 0
    enabled::Bool = true
    showspeed::Bool = false
    safe_lock::Bool = true # tasks take turns, so there is nothing to lock
    counter::Int = 0
    tinit::Float64 = time()
    tlast::Float64 = tinit
    printed::Bool = false
    done::Bool = false
end

abstract type AbstractProgress end

# What all meters share is reached as their own properties.
holder(p::AbstractProgress, name::Symbol) = hasfield(typeof(p), name) ? p : getfield(p, :meter)
Base.getproperty(p::AbstractProgress, name::Symbol) = getfield(holder(p, name), name)
Base.setproperty!(p::AbstractProgress, name::Symbol, x) =
    setfield!(holder(p, name), name, convert(fieldtype(typeof(holder(p, name)), name), x))

"""
    Progress(n; desc="Progress: ", dt=0.1, barlen, barglyphs, color, output=stderr, enabled=true, showspeed=false, start=0)

A bar for `n` steps. Call `next!` after each.
"""
mutable struct Progress <: AbstractProgress
    const meter::Meter
    n::Int
    start::Int
    barlen::Union{Int,Nothing}
    barglyphs::BarGlyphs
end

const DEFAULT_GLYPHS = BarGlyphs('|', '█', collect("▏▎▍▌▋▊▉"), ' ', '|')

Progress(n::Integer; start::Integer=0, barlen=nothing, barglyphs::BarGlyphs=DEFAULT_GLYPHS, options...) =
    Progress(Meter(; counter=start, options...), n, start, barlen, barglyphs)
Progress(n::Integer, dt::Real, desc::AbstractString="Progress: ", barlen=nothing, color::Symbol=:green; options...) =
    Progress(n; dt, desc, barlen, color, options...)
Progress(n::Integer, desc::AbstractString, offset::Integer=0; options...) = Progress(n; desc, offset, options...)

"A meter for a value that has to fall to `thresh`. Call `update!(meter, value)`."
mutable struct ProgressThresh <: AbstractProgress
    const meter::Meter
    thresh::Float64
    val::Float64
end

ProgressThresh(thresh::Real, desc::AbstractString="Progress: "; options...) = ProgressThresh(Meter(; desc, options...), thresh, Inf)
ProgressThresh(thresh::Real, dt::Real, desc::AbstractString="Progress: "; options...) = ProgressThresh(thresh, desc; dt, options...)

"A count with no known end. Call `finish!` at the end."
mutable struct ProgressUnknown <: AbstractProgress
    const meter::Meter
    spinner::Bool
end

ProgressUnknown(desc::AbstractString="Progress: "; spinner::Bool=false, options...) = ProgressUnknown(Meter(; desc, options...), spinner)
ProgressUnknown(dt::Real, desc::AbstractString="Progress: "; options...) = ProgressUnknown(desc; dt, options...)

is_complete(p::Progress) = p.counter >= p.n
is_complete(p::ProgressThresh) = p.val <= p.thresh
is_complete(::ProgressUnknown) = false

"Count one more step. `showvalues` has `(name, value)` pairs to print below the bar, or is a function that gives them."
function next!(p::Union{Progress,ProgressUnknown}; step::Integer=1, options...)
    p.counter += step
    return refresh(p, is_complete(p); options...)
end

function update!(p::Union{Progress,ProgressUnknown}, counter::Integer=p.counter; options...)
    p.counter = counter
    return refresh(p, is_complete(p); options...)
end

function update!(p::ProgressThresh, value::Real=p.val; increment::Bool=true, options...)
    p.val = value
    p.counter += increment
    return refresh(p, is_complete(p); options...)
end

next!(p::AbstractProgress, color::Symbol; options...) = next!(p; color, options...)
update!(p::AbstractProgress, value::Real, color::Symbol; options...) = update!(p, value; color, options...)

finish!(p::Progress; options...) = update!(p, p.n; options...)
finish!(p::ProgressThresh; options...) = update!(p, p.thresh; options...)
finish!(p::ProgressUnknown; options...) = refresh(p, true; options...)

function cancel(p::AbstractProgress, message::AbstractString="Aborted before all tasks were completed", shade::Symbol=:red;
                color::Symbol=shade, _...)
    p.printed && !p.done && draw(p, message, (), color, :blue, true)
    p.done = true
    return nothing
end

"There is no notebook to adapt to."
ijulia_behavior(::Symbol) = nothing
