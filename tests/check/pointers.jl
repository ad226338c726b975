# flags: --check
# expect: outside every array
include("files/verdict.jl")

bump!(a, i) = CUDA.atomic_add!(pointer(a, i), Int32(1))
for i in (0, 1, 4, 5, 2^40)
    report("element $i of 4", bump!, ints(4), i)
end

poke!(a, bytes) = unsafe_store!(pointer(a) + bytes, 1)
for bytes in (2, 4)
    report("$bytes bytes in", poke!, ints(4), bytes)
end

host = zeros(Int32, 4)
report("wrapped memory", bump!, unsafe_wrap(CuArray, host), 4)
