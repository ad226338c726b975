# flags: --native=forced
# A GPU variant does in 32 bits what fits them. An unsigned difference that wraps does not fit, though it is near zero.
using CUDA

function differences!(high, low)
    i = threadIdx().x
    wide = Int128(UInt(2) - i % UInt)
    high[i], low[i] = (wide >> 64) % Int, wide % UInt
    return
end

high, low = CUDA.ones(Int, 4), CUDA.zeros(UInt, 4)
@cuda threads=4 differences!(high, low)
println(Array(high), " ", Array(low))
