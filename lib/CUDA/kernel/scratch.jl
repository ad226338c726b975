# Temporary arrays in kernels: slices, dotted results, `zeros` and `similar`.
#
# Each thread has scratch memory of its own. The compiler tells the allocator which temporaries are still in use, so a
# loop that makes one each time round needs room for only two.

const DEFAULT_SCRATCH_BYTES = 4096
const MAX_SCRATCH_BYTES = 500_000 # a GPU thread has 512 KiB of local memory in all

struct ScratchMemoryError <: Exception
    needed::Int
    size::Int
end

function Base.showerror(io::IO, e::ScratchMemoryError)
    print(io, "ScratchMemoryError: a temporary array of ", e.needed, e.needed == FAR_TOO_MANY ? " or more" : "",
          " bytes does not fit beside the others in the thread's ", e.size, " bytes of scratch memory. ")
    if max(e.needed, e.size) < MAX_SCRATCH_BYTES
        more = min(nextpow(2, 2 * max(e.needed, e.size)), MAX_SCRATCH_BYTES)
        print(io, "Launch with more, as in `@cuda scratch=", more, " ...`, or avoid the copy with `@views`")
    else
        print(io, "No launch can give it more than ", MAX_SCRATCH_BYTES, ": pass it a CuArray, or avoid the copy with `@views`")
    end
end

# A product that stops here cannot wrap round to a size that fits.
const FAR_TOO_MANY = 2^31
@inline capped_product(a::Int, b::Int) = min(a * min(b, FAR_TOO_MANY), FAR_TOO_MANY)

@device @inline function Base.new_array(::Type{T}, dims::Dims) where {T}
    all(>=(0), dims) || throw(ArgumentError("invalid array dimensions $dims"))
    bytes = foldl(capped_product, dims; init=sizeof(T))
    address = Core.device_call(:scratch_new, Ptr{UInt8}, bytes)
    address == C_NULL && throw(ScratchMemoryError(bytes, Core.device_call(:scratch_size, Int)))
    return device_array(Val(AS.Local), Ptr{T}(address), dims)
end

# A thread sorts by insertion, which is stable and needs no second array.
@device Base.sort_span!(v::AbstractVector, low::Int, high::Int, order::Base.Ordering) = Base.insertion_sort!(v, low, high, order)
