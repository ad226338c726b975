# Locks, events and atomics.
guard, log = ReentrantLock(), Int[]
@sync for i in 1:3
    Threads.@spawn @lock guard lock(guard) do
        push!(log, i)
        yield()
        push!(log, i)
    end
end
println(log[1:2:end] == log[2:2:end], " ", islocked(guard), " ", try unlock(guard) catch e typeof(e) end)

ready, flag = Threads.Condition(), Ref(false)
waiter = @async @lock ready while !flag[]
    wait(ready)
end
yield()
@lock ready (flag[] = true; notify(ready))
wait(waiter)
println(try notify(ready) catch e typeof(e) end)

event, slots, inside, most = Base.Event(), Base.Semaphore(2), Ref(0), Ref(0)
@sync begin
    for _ in 1:5
        @async Base.acquire(slots) do
            most[] = max(most[], inside[] += 1)
            wait(event)
            inside[] -= 1
        end
    end
    yield()
    notify(event)
end
println(most[])

a, f = Threads.Atomic{Int}(5), Threads.Atomic{Float64}(1)
println((Threads.atomic_add!(a, 2), Threads.atomic_cas!(a, 7, 1), Threads.atomic_max!(a, 4), Threads.atomic_nand!(a, 6), a[]))
println((Threads.atomic_sub!(f, 0.5), Threads.atomic_xchg!(f, 3.0), f[]))

mutable struct Tally
    @atomic count::Int
    @atomic label::String
end
t = Tally(1, "a")
println((@atomic(t.count += 2), @atomic(max(t.count, 10)), @atomic(t.count), @atomicswap(t.label = "b")))
println((@atomic(t.label = "b"), swapfield!(t, 1, 10, :monotonic), modifyfield!(t, :count, +, 0, :monotonic)))
println(@atomicreplace(t.count, 10 => 0), @atomicreplace(t.label, "x" => "y"))
