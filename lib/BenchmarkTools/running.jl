# Running a benchmark: warming it up, choosing how many evaluations make a sample, and sampling.

# `sampler(evals)` does the setup, that many evaluations and the teardown, and gives a Sample.
struct Benchmark
    sampler::Function
    params::Parameters
end

struct Sample
    nanoseconds::Float64
    allocated::Tuple{Int,Int}
    value::Any
end

params(b::Benchmark) = b.params

# The arguments are read through a reference that the call might change, so the optimiser can neither fold the
# work nor move it out of the loop.
@noinline evaluate(f::F, arguments::Base.RefValue) where {F} = f(arguments[]...)

function take_sample(f::F, arguments::Tuple, evals::Int) where {F}
    held = Ref(arguments)
    before = Base.allocation_totals()
    start = time_ns()
    value = evaluate(f, held)
    for _ in 2:evals
        value = evaluate(f, held)
        Core.keep_alive(value, held)
    end
    elapsed = time_ns() - start
    Sample(elapsed, Base.allocated_since(before), value)
end

# Takes a sample, and waits for the machine code that this asked for.
function sample_and_compile(b::Benchmark, evals::Int)
    sample = b.sampler(evals)::Sample
    Core.finish_compiles()
    sample
end

warmup(b::Benchmark; verbose::Bool=true) = run(b; samples=1, evals=1)

# A sample should last this long, for the clock's own cost and grain not to matter.
const SHORTEST_SAMPLE = 20e3
const MOST_EVALS = 1000

# Code is compiled only once it has run for a while, so tuning goes on for this long.
const TUNING_TIME = 60e6

function tuned_evals(b::Benchmark, seconds::Float64)
    evals, spent, deadline = 1, 0.0, time() + seconds
    while true
        nanoseconds = max(sample_and_compile(b, evals).nanoseconds, 1.0)
        wanted = clamp(ceil(Int, evals * SHORTEST_SAMPLE / nanoseconds), 1, MOST_EVALS)
        spent += min(nanoseconds, TUNING_TIME / 2)
        (spent >= TUNING_TIME || time() >= deadline) && return wanted
        evals = wanted
    end
end

function tune!(b::Benchmark; verbose::Bool=false, settings...)
    p = Parameters(b.params; settings...)
    b.params.evals = p.evals_set ? p.evals : tuned_evals(b, p.seconds / 4)
    b
end

function run_with_value(b::Benchmark; verbose::Bool=false, warmup::Bool=true, settings...)
    p = Parameters(b.params; settings...)
    warmup && sample_and_compile(b, 1)
    p.gctrial && GC.gc()
    trial, value = Trial(p, Float64[], Float64[], typemax(Int), typemax(Int)), nothing
    deadline = time() + p.seconds
    while length(trial) == 0 || (length(trial) < p.samples && time() < deadline)
        p.gcsample && GC.gc()
        sample = sample_and_compile(b, p.evals)
        length(trial) == 0 && (value = sample.value)
        push!(trial, max(sample.nanoseconds / p.evals - p.overhead, 0.001), 0.0, (sample.allocated .÷ p.evals)...)
    end
    trial, value
end

Base.run(b::Benchmark, p::Parameters=b.params; settings...) = run_with_value(Benchmark(b.sampler, p); settings...)[1]
const run_result = run_with_value

function loadparams!(b::Benchmark, source::Parameters, names::Symbol...)
    for name in (isempty(names) ? fieldnames(Parameters) : names)
        setfield!(b.params, name, getfield(source, name))
    end
    b
end
