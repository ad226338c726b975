# How results print.

function prettytime(nanoseconds::Real)
    power = nanoseconds < 1e3 ? 0 : nanoseconds < 1e6 ? 1 : nanoseconds < 1e9 ? 2 : 3
    string(fixed_text(nanoseconds / 1000^power, 3), ' ', ("ns", "μs", "ms", "s")[power+1])
end

prettymemory(bytes::Real) = Base.scaled_text(round(Int, bytes), (" bytes", " KiB", " MiB", " GiB"), 1024, 2)
prettypercent(fraction::Real) = fixed_text(100fraction, 2) * '%'
prettydiff(ratio::Real) = (ratio >= 1 ? "+" : "") * prettypercent(ratio - 1)
counted(n::Integer, noun::String) = "$n $noun$(n == 1 ? "" : "s")"

Base.show(io::IO, t::Trial) = print(io, "Trial(", prettytime(time(t)), ')')
Base.show(io::IO, t::TrialEstimate) = print(io, "TrialEstimate(", prettytime(t.time), ')')
Base.show(io::IO, t::TrialRatio) = print(io, "TrialRatio(", prettypercent(t.time), ')')
Base.show(io::IO, t::TrialJudgement) = print(io, "TrialJudgement(", prettydiff(t.ratio.time), " => ", t.time, ')')
Base.show(io::IO, b::Benchmark) =
    print(io, "Benchmark(evals=", b.params.evals, ", seconds=", b.params.seconds, ", samples=", b.params.samples, ')')

function print_fields(io::IO, name::String, fields::Pair...)
    print(io, "BenchmarkTools.", name, ": ")
    width = maximum(field -> length(field.first), fields) + 2
    foreach(((label, text),) -> print(io, "\n  ", rpad(label * ':', width), text), fields)
end

Base.show(io::IO, ::MIME"text/plain", t::TrialEstimate) =
    print_fields(io, "TrialEstimate", "time" => prettytime(t.time),
                 "gctime" => "$(prettytime(t.gctime)) ($(prettypercent(t.gctime / t.time)))",
                 "memory" => prettymemory(t.memory), "allocs" => t.allocs)

Base.show(io::IO, ::MIME"text/plain", t::TrialRatio) =
    print_fields(io, "TrialRatio", "time" => t.time, "gctime" => t.gctime, "memory" => t.memory, "allocs" => t.allocs)

function Base.show(io::IO, ::MIME"text/plain", t::TrialJudgement)
    verdict(ratio, word, tolerance) = "$(prettydiff(ratio)) => $word ($(prettypercent(tolerance)) tolerance)"
    print_fields(io, "TrialJudgement", "time" => verdict(t.ratio.time, t.time, params(t).time_tolerance),
                 "memory" => verdict(t.ratio.memory, t.memory, params(t).memory_tolerance))
end

const BARS = collect(" ▁▂▃▄▅▆▇█")

# Two rows of bars for the times up to the 99th percentile, and the axis under them.
function print_histogram(io::IO, times::Vector{Float64}, width::Int)
    shown = sort(times)[1:max(1, round(Int, 0.99length(times)))]
    low, high = first(shown), last(shown)
    counts = zeros(width)
    foreach(t -> counts[high == low ? 1 : min(width, 1 + floor(Int, width * (t - low) / (high - low)))] += 1, shown)
    is_log = count(>(maximum(counts) / 16), counts) < width ÷ 4
    heights = is_log ? log1p.(counts) : counts
    levels = ceil.(Int, 16 .* heights ./ maximum(heights))
    println(io, "  ", join(BARS[clamp(level - 8, 0, 8)+1] for level in levels))
    println(io, "  ", join(BARS[clamp(level, 1, 8)+1] for level in levels))
    left, right, title = prettytime(low), prettytime(high) * " <",
        "Histogram: $(is_log ? "log(frequency)" : "frequency") by time"
    println(io, "  ", rpad(left, (width - length(title)) ÷ 2), title,
            lpad(right, cld(width - length(title), 2) + 2), '\n')
end

function Base.show(io::IO, ::MIME"text/plain", t::Trial)
    println(io, "BenchmarkTools.Trial: ", counted(length(t), "sample"), " with ",
            counted(t.params.evals, "evaluation"), " per sample.")
    if length(t) == 1
        print(io, " Single result which took ", prettytime(t.times[1]), " (0.00% GC) to evaluate,\n")
        return print(io, " with a memory estimate of ", prettymemory(t.memory), ", over ", t.allocs, " allocations.")
    end
    texts = [prettytime(f(t.times)) for f in (minimum, maximum, median, mean, std)]
    low, high, middle, average, spread = lpad.(texts, maximum(length, texts))
    println(io, " Range (min … max):  ", low, " … ", high, "  ┊ GC (min … max): 0.00% … 0.00%")
    println(io, " Time  (median):     ", middle, ' '^(length(high) + 3), "  ┊ GC (median):    0.00%")
    println(io, " Time  (mean ± σ):   ", average, " ± ", spread, "  ┊ GC (mean ± σ):  0.00% ± 0.00%\n")
    print_histogram(io, t.times, 42 + 2length(low))
    print(io, " Memory estimate: ", prettymemory(t.memory), ", allocs estimate: ", t.allocs, '.')
end

function Base.show(io::IO, group::BenchmarkGroup, indent::String="")
    print(io, length(group), "-element BenchmarkTools.BenchmarkGroup:\n", indent, "  tags: [",
          join(map(repr, group.tags), ", "), ']')
    for (key, entry) in sort!(collect(group.data); by=entry -> string(entry.first))
        print(io, '\n', indent, "  ", repr(key), " => ")
        entry isa BenchmarkGroup ? show(io, entry, indent * '\t') : show(io, entry)
    end
end
