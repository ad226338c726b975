# Timing an expression, and counting what it allocates.

allocation_totals() = Core.allocation_totals()::Tuple{Int,Int}
gc_bytes() = allocation_totals()[1]

struct GC_Diff
    allocd::Int
    objects::Int
end

# What has been allocated so far. Kiln doesn't measure the rest of what Julia's has.
struct GC_Num
    allocd::Int
    objects::Int
end

gc_num() = GC_Num(allocation_totals()...)
GC_Diff(new::GC_Num, old::GC_Num) = GC_Diff(new.allocd - old.allocd, new.objects - old.objects)
gc_alloc_count(stats::GC_Diff) = stats.objects

fixed_text(x::Real, decimals::Int) = Core.float_format("%*.*f", 0, decimals, Float64(x))

# `amount` in the largest of `units` that keeps it at one or more.
function scaled_text(amount::Integer, units::Tuple, factor::Int, decimals::Int)
    power = 0
    while power + 1 < length(units) && amount >= factor^(power + 1)
        power += 1
    end
    (power == 0 ? string(amount) : fixed_text(amount / factor^power, decimals)) * units[power+1]
end

format_bytes(bytes::Integer) =
    scaled_text(bytes, (bytes == 1 ? " byte" : " bytes", " KiB", " MiB", " GiB", " TiB", " PiB"), 1024, 3)

function print_timing(label, timing::NamedTuple)
    seconds, count = fixed_text(timing.time, 6), gc_alloc_count(timing.gcstats)
    print(label === nothing ? lpad(seconds, 10) : "$label: $seconds", " seconds")
    count > 0 && print(" (", scaled_text(count, ("", " k", " M", " G", " T"), 1000, 2),
                       count == 1 ? " allocation: " : " allocations: ", format_bytes(timing.bytes), ')')
    println()
    timing.value
end

function print_detailed_timing(label, timing::NamedTuple)
    print_timing(label, timing)
    println("elapsed time (ns):  ", round(Int, timing.time * 1e9))
    println("bytes allocated:    ", timing.bytes)
    println("allocations:        ", gc_alloc_count(timing.gcstats))
    timing.value
end

# Objects are freed as they die and code is compiled in the background, so neither has a time of its own.
function timing_result(value, nanoseconds::UInt64, allocated::Tuple{Int,Int})
    gcstats = GC_Diff(allocated...)
    (; value, time=nanoseconds / 1e9, bytes=gcstats.allocd, gctime=0.0, gcstats, lock_conflicts=0,
     compile_time=0.0, recompile_time=0.0)
end

# Reading the totals allocates their tuple, which must not be counted.
function allocated_since(before::Tuple{Int,Int})
    after = allocation_totals()
    again = allocation_totals()
    2after[1] - again[1] - before[1], 2after[2] - again[2] - before[2]
end

function timed_expression(ex)
    quote
        local before = allocation_totals()
        local start = time_ns()
        local value = $(esc(ex))
        timing_result(value, time_ns() - start, allocated_since(before))
    end
end

macro timed(ex)
    timed_expression(ex)
end

macro elapsed(ex)
    quote
        local start = time_ns()
        $(esc(ex))
        (time_ns() - start) / 1e9
    end
end

counted_allocations(ex, which::Int) = :(local before = allocation_totals(); $(esc(ex)); allocated_since(before)[$which])

macro allocated(ex)
    counted_allocations(ex, 1)
end

macro allocations(ex)
    counted_allocations(ex, 2)
end

macro time(label, ex)
    :(print_timing($(esc(label)), $(timed_expression(ex))))
end

macro time(ex)
    :(print_timing(nothing, $(timed_expression(ex))))
end

macro timev(label, ex)
    :(print_detailed_timing($(esc(label)), $(timed_expression(ex))))
end

macro timev(ex)
    :(print_detailed_timing(nothing, $(timed_expression(ex))))
end

macro showtime(ex)
    :(print_timing($(sprint(show_unquoted, ex)), $(timed_expression(ex))))
end
