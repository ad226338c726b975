# flags: -t 3
# Each iteration runs once, and a static schedule gives each thread one stretch.
owner = zeros(Int, 10)
Threads.@threads :static for i in eachindex(owner)
    owner[i] += Threads.threadid()
end
println(Threads.nthreads(), " ", owner .- minimum(owner))
total = Threads.Atomic{Int}(0)
Threads.@threads for (a, b) in [(1, 2), (3, 4)]
    Threads.atomic_add!(total, a * b)
end
Threads.@threads :greedy for i in Iterators.filter(isodd, 1:9)
    Threads.atomic_add!(total, i)
end
println(total[])
