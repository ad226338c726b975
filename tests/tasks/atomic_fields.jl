# flags: -t 2
# Atomic reads are made afresh each time, in optimised code too, and no update is lost whatever the field's type.

mutable struct Counter{T}
    @atomic count::T
    name::String
end

function count_up(counter, times)
    for _ in 1:times
        @atomic counter.count += 1
    end
    return @atomic counter.count
end
println(count_up(Counter(0, "beside a reference"), 1000), " ", @atomic Counter(0, "gives what it stores").count = 3.0)

function count_together(counter)
    Threads.@threads for _ in 1:20_000
        @atomic counter.count += 1
    end
    return @atomic counter.count
end
println(count_together(Counter('\0', "a primitive")) - '\0', " ", count_together(Counter(Int128(0), "a wide one")))

# Where the loop runs on one thread, the first turn has given the signal before the second waits for it.
function hand_over(is_set, set)
    Threads.@threads for turn in 1:2
        if turn == 1
            set(sum(sin, 1:100_000) < 10)
        else
            while !is_set()
            end
        end
    end
    return is_set()
end

let flag = Threads.Atomic{Bool}(false), field = Counter(false, "a flag")
    println(hand_over(() -> flag[], x -> flag[] = x), " ", hand_over(() -> @atomic(field.count), x -> @atomic field.count = x))
end
