# Two threads that are known to run at once write one element, which TSan must report.
using Base.Threads

function race!(cell::Vector{Int})
    arrived = Atomic{Int}(0)
    @threads :static for i in 1:2
        atomic_add!(arrived, 1)
        while arrived[] < 2 end
        cell[1] = i
    end
end
race!([0])
