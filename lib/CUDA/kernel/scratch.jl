# Temporary arrays in kernels: slices, dotted results, `zeros` and `similar`.
#
# Each thread has scratch memory of its own. The compiler tells the allocator which temporaries are still in use, so a
# loop that makes one each time round needs room for only two.

const DEFAULT_SCRATCH_BYTES = 4096

struct ScratchMemoryError <: Exception
    needed::Int
    size::Int
end

function Base.showerror(io::IO, e::ScratchMemoryError)
    print(io, "ScratchMemoryError: a temporary array of ", e.needed, " bytes does not fit beside the others in the thread's ",
          e.size, " bytes of scratch memory. Launch with more, as in `@cuda scratch=", nextpow(2, 2 * max(e.needed, e.size)),
          " ...`, or avoid the copy with `@views`")
end

@device @inline function Base.new_array(::Type{T}, dims::Dims) where {T}
    all(>=(0), dims) || throw(ArgumentError("invalid array dimensions $dims"))
    bytes = prod(dims) * sizeof(T)
    address = Core.device_call(:scratch_new, Ptr{UInt8}, bytes)
    address == C_NULL && throw(ScratchMemoryError(bytes, Core.device_call(:scratch_size, Int)))
    return device_array(Val(AS.Local), Ptr{T}(address), dims)
end

# A thread sorts by insertion, which is stable and needs no second array.
@device Base.sort_span!(v::AbstractVector, low::Int, high::Int, order::Base.Ordering) = Base.insertion_sort!(v, low, high, order)
