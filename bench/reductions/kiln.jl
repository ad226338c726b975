# Reductions of Float32 that are small enough for overheads to count, or that run along short or odd dimensions.
include("../common/measure.jl")

const SHAPES = [
    (3, 1_000_000) => (1, 2),
    (1_000_000, 3) => (1, 2),
    (33, 100_003) => (1, 2),
    (1001, 997) => (1, 2),
    (101, 103, 107) => (2,),
    (7, 1001, 129) => (2,),
]

function main()
    for power in 4:7
        x = noisy(Float32, power, 10^power)
        measure(() -> sum(x), "sum of 10^$power"; seconds=0.1)
        measure(() -> maximum(x), "maximum of 10^$power"; seconds=0.1)
    end
    for (shape, reduced) in SHAPES, dims in reduced
        a = noisy(Float32, 0, shape...)
        measure(() -> sum(a; dims), "sum of $(join(shape, '×')), dims=$dims"; seconds=0.1)
    end
end

main()
