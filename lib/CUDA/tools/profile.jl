# @profile: the time of each kernel, copy and fill, from events recorded around it.

struct Activity
    name::String
    start::CuEvent
    stop::CuEvent
end

# These two stand around each piece of work, and do nothing unless a profile is being taken.
@inline begin_activity(s::CuStream) = PROCESS.profile === nothing ? nothing : start_timer(s)
@inline end_activity(::Nothing, name) = nothing

@noinline function start_timer(s::CuStream)
    (is_capturing(s) || s.device != device()) && return nothing
    start, stop = CuEvent(), CuEvent()
    record(start, s)
    return s, start, stop
end

@noinline function end_activity((s, start, stop)::Tuple{CuStream,CuEvent,CuEvent}, name)
    record(stop, s)
    push!(PROCESS.profile, Activity(name isa AbstractString ? name : string(name isa Function ? nameof(name) : nameof(typeof(name))), start, stop))
    return nothing
end

"What `CUDA.@profile` gives. `activities` has a name and the seconds for each piece of work, in order."
struct ProfileResults
    seconds::Float64
    activities::Vector{Pair{String,Float64}}
    trace::Bool
end

function profile(f; trace::Bool=false, external::Bool=false, raw::Bool=false, concurrent::Bool=true)
    external && return f() # a profiler that started the process sees all of it
    device_synchronize()
    outer, activities = PROCESS.profile, Activity[]
    PROCESS.profile = activities
    start = time_ns()
    try
        f()
        device_synchronize()
    finally
        PROCESS.profile = outer
    end
    seconds = (time_ns() - start) / 1e9
    return ProfileResults(seconds, Pair{String,Float64}[a.name => elapsed(a.start, a.stop) for a in activities], trace)
end

function format_time(seconds::Real)
    scale, unit = seconds >= 1 ? (1.0, "s") : seconds >= 1e-3 ? (1e3, "ms") : (1e6, "µs")
    return Base.fixed_text(seconds * scale, 2) * " " * unit
end

print_row(io::IO, name::String, cells...) = print(io, "\n", join(lpad(cell, 11) for cell in cells), "  ", name)

function print_summary(io::IO, results::ProfileResults, busy::Float64)
    times = Dict{String,Vector{Float64}}()
    foreach(((name, seconds),) -> push!(get!(Vector{Float64}, times, name), seconds), results.activities)
    print_row(io, "Name", "Share", "Total", "Calls", "Mean", "Min", "Max")
    for (name, each) in sort!(collect(times); by=entry -> -sum(entry.second))
        share = Base.fixed_text(100 * sum(each) / max(busy, eps()), 1) * "%"
        print_row(io, name, share, format_time(sum(each)), length(each), map(format_time, (sum(each) / length(each), extrema(each)...))...)
    end
end

function Base.show(io::IO, results::ProfileResults)
    busy = sum(last, results.activities; init=0.0)
    print(io, "Profiled ", format_time(results.seconds), ", in which the device worked for ", format_time(busy), ".")
    isempty(results.activities) && return
    results.trace || return print_summary(io, results, busy)
    print_row(io, "Name", "ID", "Time")
    for (number, (name, seconds)) in enumerate(results.activities)
        print_row(io, name, number, format_time(seconds))
    end
end

"""
    CUDA.@profile [trace=false] expression

Time each kernel and copy of the expression. Showing the result gives a table by kernel, or with `trace=true` by launch.
"""
macro profile(args...)
    return :(profile(() -> $(esc(args[end])); $(keyword_arguments(Base.front(args))...)))
end

function profile_repeatedly(f; time::Real=1.0, options...)
    f() # compiles it
    return profile(; options...) do
        deadline = time_ns() + time * 1e9
        while (f(); synchronize(); time_ns() < deadline)
        end
    end
end

"As `@profile`, but repeats the expression for `time` seconds, one by default."
macro bprofile(args...)
    return :(profile_repeatedly(() -> $(esc(args[end])); $(keyword_arguments(Base.front(args))...)))
end
