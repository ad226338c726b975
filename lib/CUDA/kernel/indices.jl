# Where a thread is in its launch.

@noinline outside_kernel(name::Symbol) =
    error("`$name` works only inside a kernel. Launch the function with `@cuda threads=n f(args...)` instead of calling it")

targets_gpu() = Core.target() === :cuda

# Defines a method for kernels, and one with the same signature that tells host code so.
macro kernel_only(definition)
    signature = call = definition.args[1]
    while !isexpr(call, :call)
        call = call.args[1]
    end
    name = isexpr(call.args[1], :.) ? call.args[1].args[2].value : call.args[1]
    refusal = Expr(:(=), copy(signature), Expr(:call, GlobalRef(CUDA, :outside_kernel), QuoteNode(name)))
    return esc(Expr(:block, Base.pushmeta!(Base.pushmeta!(definition, :inline), :device), refusal))
end

"`1i32` is `Int32(1)`, which keeps index arithmetic in 32 bits."
struct Int32Suffix end
const i32 = Int32Suffix()
Base.:*(n::Number, ::Int32Suffix) = Int32(n)

const Index3 = NamedTuple{(:x, :y, :z),NTuple{3,Int32}}
const ONE = Int32(1)

@kernel_only threadIdx() = Core.new(Index3, add_int(Core.kernel_index(0), ONE), add_int(Core.kernel_index(1), ONE),
                                    add_int(Core.kernel_index(2), ONE))
@kernel_only blockIdx() = Core.new(Index3, add_int(Core.kernel_index(3), ONE), add_int(Core.kernel_index(4), ONE),
                                   add_int(Core.kernel_index(5), ONE))
@kernel_only blockDim() = Core.new(Index3, Core.kernel_index(6), Core.kernel_index(7), Core.kernel_index(8))
@kernel_only gridDim() = Core.new(Index3, Core.kernel_index(9), Core.kernel_index(10), Core.kernel_index(11))

# These count from 0, with x changing fastest.
@kernel_only thread_offset() =
    Core.kernel_index(0) + Core.kernel_index(6) * (Core.kernel_index(1) + Core.kernel_index(7) * Core.kernel_index(2))
@kernel_only block_offset() =
    Core.kernel_index(3) + Core.kernel_index(9) * (Core.kernel_index(4) + Core.kernel_index(10) * Int(Core.kernel_index(5)))

@kernel_only threads_in_block() = Core.kernel_index(6) * Core.kernel_index(7) * Core.kernel_index(8)
@kernel_only blocks_in_grid() = Int(Core.kernel_index(9)) * Core.kernel_index(10) * Core.kernel_index(11)

@kernel_only warpsize() = Int32(32)
@kernel_only laneid() = thread_offset() & Int32(31) + ONE

@kernel_only lanemask(::typeof(==)) = UInt32(1) << (thread_offset() & Int32(31))
@kernel_only lanemask(::typeof(<)) = lanemask(==) - UInt32(1)
@kernel_only lanemask(::typeof(<=)) = lanemask(<) | lanemask(==)
@kernel_only lanemask(::typeof(>)) = ~lanemask(<=)
@kernel_only lanemask(::typeof(>=)) = ~lanemask(<)

@kernel_only clock(::Type{T}) where {T<:Union{UInt32,UInt64}} = Core.device_call(:clock, UInt64) % T
@kernel_only nanosleep(nanoseconds::Integer) = Core.device_call(:sleep, Nothing, nanoseconds % UInt32)
