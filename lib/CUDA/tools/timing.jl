# Timing work on the device, and counting what it allocates.

"""
    CUDA.@elapsed expression

The seconds that the task's stream spends on the expression's work, measured with events.
"""
macro elapsed(args...)
    return quote
        local start, stop = CuEvent(), CuEvent()
        record(start)
        $(esc(args[end]))
        record(stop)
        synchronize(stop)
        elapsed(start, stop)
    end
end

"The bytes of device memory that an expression allocates."
macro allocated(ex)
    return quote
        local before = memory_use().allocated_bytes
        $(esc(ex))
        memory_use().allocated_bytes - before
    end
end

function begin_timing()
    synchronize()
    return memory_use(), Base.allocation_totals(), time_ns()
end

function end_timing(value, (before, (host_bytes, host_count), start))
    synchronize()
    time, host, after = (time_ns() - start) / 1e9, Base.allocation_totals(), memory_use()
    return (; value, time, cpu_bytes=host[1] - host_bytes, cpu_gctime=0.0, cpu_allocations=host[2] - host_count,
            gpu_bytes=after.allocated_bytes - before.allocated_bytes, gpu_memtime=0.0,
            gpu_allocations=after.allocation_count - before.allocation_count)
end

"As Base's `@timed`, but waits for the device and counts its allocations too."
macro timed(ex)
    return :(local start = begin_timing(); end_timing($(esc(ex)), start))
end

function print_timing(timing::NamedTuple)
    print(lpad(Base.fixed_text(timing.time, 6), 10), " seconds")
    for (side, count, bytes) in (("CPU", timing.cpu_allocations, timing.cpu_bytes), ("GPU", timing.gpu_allocations, timing.gpu_bytes))
        count > 0 && print(" (", count, " ", side, count == 1 ? " allocation: " : " allocations: ", Base.format_bytes(bytes), ")")
    end
    println()
    return timing.value
end

"As Base's `@time`, but waits for the device and counts its allocations too."
macro time(ex)
    return :(local start = begin_timing(); print_timing(end_timing($(esc(ex)), start)))
end
