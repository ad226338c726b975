# Measurements and what is concluded from them. Times are nanoseconds for one evaluation.

mutable struct Parameters
    seconds::Float64
    samples::Int
    evals::Int
    evals_set::Bool
    overhead::Float64
    gctrial::Bool
    gcsample::Bool
    time_tolerance::Float64
    memory_tolerance::Float64
end

const DEFAULT_PARAMETERS = Parameters(5.0, 10000, 1, false, 0.0, true, false, 0.05, 0.01)

Base.copy(p::Parameters) = Parameters(ntuple(i -> getfield(p, i), nfields(p))...)

function Parameters(defaults::Parameters=DEFAULT_PARAMETERS; settings...)
    p = copy(defaults)
    for (name, value) in settings
        hasfield(Parameters, name) ||
            throw(ArgumentError("`$name` is not a benchmark parameter; they are $(join(fieldnames(Parameters), ", "))"))
        setproperty!(p, name, value)
    end
    p.evals_set |= haskey(settings, :evals)
    p.samples >= 1 && p.evals >= 1 || throw(ArgumentError("`samples` and `evals` must be at least 1"))
    p
end

# Objects are freed as they die, so `gctimes` are all zero.
mutable struct Trial
    params::Parameters
    times::Vector{Float64}
    gctimes::Vector{Float64}
    memory::Int
    allocs::Int
end

mutable struct TrialEstimate
    params::Parameters
    time::Float64
    gctime::Float64
    memory::Int
    allocs::Int
end

struct TrialRatio
    params::Parameters
    time::Float64
    gctime::Float64
    memory::Float64
    allocs::Float64
end

# Each verdict is :invariant, :regression or :improvement.
struct TrialJudgement
    ratio::TrialRatio
    time::Symbol
    memory::Symbol
end

Base.length(t::Trial) = length(t.times)
Base.lastindex(t::Trial) = length(t)
Base.getindex(t::Trial, i) = Trial(t.params, vcat(t.times[i]), vcat(t.gctimes[i]), t.memory, t.allocs)
Base.copy(t::Trial) = t[:]
Base.sort!(t::Trial) = (sort!(t.times); t)
Base.sort(t::Trial) = sort!(copy(t))

function Base.push!(t::Trial, time::Real, gctime::Real, memory::Integer, allocs::Integer)
    push!(t.times, time), push!(t.gctimes, gctime)
    t.memory, t.allocs = min(t.memory, memory), min(t.allocs, allocs)
    t
end

estimate(statistic, t::Trial) = TrialEstimate(t.params, statistic(t.times), statistic(t.gctimes), t.memory, t.allocs)

Base.minimum(t::Trial) = estimate(minimum, t)
Base.maximum(t::Trial) = estimate(maximum, t)
mean(t::Trial) = estimate(mean, t)
median(t::Trial) = estimate(median, t)
std(t::Trial) = estimate(std, t)
var(t::Trial) = estimate(var, t)
Base.isless(a::TrialEstimate, b::TrialEstimate) = isless(a.time, b.time)

Base.time(t::Trial) = minimum(t.times)
Base.time(t::Union{TrialEstimate,TrialRatio,TrialJudgement}) = t.time
gctime(t::Trial) = minimum(t.gctimes)
gctime(t::Union{TrialEstimate,TrialRatio}) = t.gctime
memory(t::Union{Trial,TrialEstimate,TrialRatio,TrialJudgement}) = t.memory
allocs(t::Union{Trial,TrialEstimate,TrialRatio}) = t.allocs
params(t::Union{Trial,TrialEstimate,TrialRatio}) = t.params
params(t::TrialJudgement) = params(t.ratio)

"Drops the slowest samples until the mean is no more than the median."
function rmskew!(t::Trial)
    sort!(t)
    while mean(t.times) > median(t.times) && length(t) > 1
        pop!(t.times), pop!(t.gctimes)
    end
    t
end

rmskew(t::Trial) = rmskew!(copy(t))
trim(t::Trial, fraction::Real=0.1) = sort(t)[1:max(1, floor(Int, length(t) * (1 - fraction)))]

for T in (Parameters, Trial, TrialEstimate)
    @eval Base.:(==)(a::$T, b::$T) = all(i -> getfield(a, i) == getfield(b, i), 1:nfields(a))
end

ratio(a::Real, b::Real) = a == b ? 1.0 : a / b
ratio(t::TrialJudgement) = t.ratio
ratio(a::TrialEstimate, b::TrialEstimate) =
    TrialRatio(a.params, ratio(a.time, b.time), ratio(a.gctime, b.gctime), ratio(a.memory, b.memory),
               ratio(a.allocs, b.allocs))

judge(ratio::Real, tolerance::Real) =
    isnan(ratio) || ratio > 1 + tolerance ? :regression : ratio < 1 - tolerance ? :improvement : :invariant
judge(target::TrialEstimate, baseline::TrialEstimate; settings...) = judge(ratio(target, baseline); settings...)

function judge(r::TrialRatio; settings...)
    p = Parameters(r.params; settings...)
    TrialJudgement(TrialRatio(p, r.time, r.gctime, r.memory, r.allocs), judge(r.time, p.time_tolerance),
                   judge(r.memory, p.memory_tolerance))
end

isregression(t::TrialJudgement) = :regression in (t.time, t.memory)
isimprovement(t::TrialJudgement) = :improvement in (t.time, t.memory)
isinvariant(t::TrialJudgement) = t.time === t.memory === :invariant
