# A deep copy shares within itself what the original does, and nothing with the original.
flat = zeros(4)
copies = deepcopy((flat, reshape(flat, 2, 2), view(flat, 1:2)))
copies[1][1] = 5
println((flat, copies))

queue = Any[[1], [2], [3]]
popfirst!(queue)
push!(queue, queue)
other = deepcopy(queue)
println((other[1:2], other[1] === queue[1], other[3] === other, length(push!(other, 4)), length(queue)))

foreign = GC.@preserve flat deepcopy(unsafe_wrap(Array, pointer(flat), 4))
foreign[1] = 1
println((flat[1], foreign, deepcopy(Int[]), isassigned(deepcopy(Vector{Any}(undef, 1)), 1)))
