# Tasks take turns in a fixed order.
log = Any[]
@sync for name in (:a, :b)
    @async for i in 1:2
        push!(log, (name, i))
        yield()
    end
end
println(log)

empty!(log)
sleepers = [@async (sleep(delay); push!(log, delay)) for delay in (3600.0, 0.0, 0.03)]
foreach(wait, sleepers[2:3])
println(log)

condition = Condition()
waiters = [@async wait(condition) for _ in 1:3]
yield()
println(notify(condition, :one; all=false), " ", notify(condition, :all), " ", fetch.(waiters))

stuck = @async wait(Condition())
yield()
schedule(stuck, ErrorException("stop"); error=true)
println(try fetch(stuck) catch e e.task.exception end, " ", istaskfailed(stuck))

sleeper = @async sleep(3600)
yield()
@async Base.throwto(sleeper, InterruptException())
println(try wait(sleeper) catch e e.task.exception end)

x = 1
early, late = @async($x + 0), @async(x)
x = 2
println(fetch(early), " ", fetch(late))

task_local_storage(:key, 1)
println(fetch(@async haskey(task_local_storage(), :key)), " ", task_local_storage(() -> task_local_storage(:key), :key, 2))

ticks = Channel{Int}(Inf)
timer = Timer(_ -> put!(ticks, 1), 0; interval=0.001)
println(sum(take!(ticks) for _ in 1:3), " ", timedwait(() -> true, 1), " ", timedwait(() -> false, 0.002; pollint=0.001))
close(timer)

endless(n) = endless(n + 1) + 1
println(fetch(@async try endless(0) catch e typeof(e) end))
println(sum(fetch, [@async (yield(); i) for i in 1:500]), " ", asyncmap(x -> (yield(); 2x), [1, 2, 3]; ntasks=2))
never = @async wait(Condition())
done, pending = waitany([never, @async 1])
println(length(done), " ", length(pending))

using Base.ScopedValues
const level = ScopedValue(0)
println(with(() -> fetch(@async level[]), level => 3), " ", level[])
