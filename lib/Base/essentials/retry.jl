# Calling a function again after it throws.

# `n` delays in seconds, each about `factor` times the one before.
struct ExponentialBackOff
    n::Int
    first_delay::Float64
    max_delay::Float64
    factor::Float64
    jitter::Float64
end

function ExponentialBackOff(; n=1, first_delay=0.05, max_delay=10.0, factor=5.0, jitter=0.1)
    min(n, first_delay, max_delay, factor, jitter) >= 0 || error("all inputs must be non-negative")
    return ExponentialBackOff(n, first_delay, max_delay, factor, jitter)
end

length(delays::ExponentialBackOff) = delays.n
eltype(::Type{ExponentialBackOff}) = Float64

function iterate(delays::ExponentialBackOff, (left, delay)=(delays.n, min(delays.first_delay, delays.max_delay)))
    left < 1 && return nothing
    return (delay, (left - 1, min(delays.max_delay, delay * delays.factor * (1 + delays.jitter * (2 * rand() - 1)))))
end

function retry(f; delays=ExponentialBackOff(), check=nothing)
    return function (args...; keywords...)
        next = iterate(delays)
        while next !== nothing
            delay, state = next
            try
                return f(args...; keywords...)
            catch e
                verdict = check === nothing ? true : check(state, e)
                verdict isa Tuple && (state = verdict[1])
                last(verdict) || rethrow()
            end
            sleep(delay)
            next = iterate(delays, state)
        end
        return f(args...; keywords...)
    end
end
