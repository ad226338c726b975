# Copying between the host and the device, and filling. Dense arrays of one element type need no kernel.

function copy_bytes(s::CuStream, to::Ptr, from::Ptr, bytes::Int, label::String)
    timer = begin_activity(s)
    checked(@native stream_copy(s::Handle, to::Handle, from::Handle, bytes::Csize_t)::Bool)
    end_activity(timer, label)
end

# These copy all of `from` to the start of `to`.
function copy_dense!(to::CuArray{T}, from::CuArray{T}) where {T}
    s = stream()
    GC.@preserve to from copy_bytes(s, address_on(s, to), address_on(s, from), sizeof(from), "[copy device to device]")
    return to
end

function copy_dense!(to::Array{T}, from::CuArray{T}) where {T}
    s = host_copy_stream()
    GC.@preserve to from begin
        copy_bytes(s, getfield(to, :ptr), address_on(s, from), sizeof(from), "[copy device to host]")
        synchronize(s)
    end
    return to
end

# The driver has read ordinary host memory by the time that it returns, but reads page-locked memory later.
function copy_dense!(to::CuArray{T}, from::Array{T}) where {T}
    s = host_copy_stream()
    GC.@preserve to from begin
        copy_bytes(s, address_on(s, to), getfield(from, :ptr), sizeof(from), "[copy host to device]")
        isempty(PINS) && is_device(to) || checked(@native stream_synchronize(s::Handle)::Bool)
    end
    return to
end

function host_copy_stream()
    s = stream()
    is_capturing(s) && throw(CuError(900, "a graph cannot record a copy to or from an Array: make it before or after the capture"))
    return s
end

for (To, From) in ((CuArray, CuArray), (CuArray, Array), (Array, CuArray))
    @eval begin
        Base.copy_elements!(to::$To{T}, from::$From{T}) where {T} = copy_dense!(to, from)

        function Base.unsafe_copyto!(to::$To{T}, at::Integer, from::$From{T}, start::Integer, n::Integer) where {T}
            target, source = stretch(to, Int(at), Int(n)), stretch(from, Int(start), Int(n))
            copy_dense!(target, Base.unalias(target, source))
            return to
        end
    end
end

# `n` elements from `start`, as a dense vector on the same memory.
stretch(a::CuArray{T}, start::Int, n::Int) where {T} = derive(a, T, (n,), (start - 1) * sizeof(T))
stretch(a::Array{T}, start::Int, n::Int) where {T} =
    Core.new(Vector{T}, getfield(a, :ptr) + (start - 1) * sizeof(T), getfield(a, :mem), (n,))

function Base.fill!(a::CuArray{T}, value) where {T}
    x, s = convert(T, value), stream()
    if sizeof(T) in (1, 2, 4, 8) && UInt(a.address) % sizeof(T) == 0
        pattern = UInt64(bitcast(word_type(T), x))
        # A GPU sets 8-byte patterns quickly only if their halves are alike.
        (sizeof(T) < 8 || !PROCESS.is_gpu || pattern % UInt32 == pattern >> 32) && return fill_dense!(s, a, pattern)
    end
    Base.fill_elements!(Base.residence(a), a, x)
    return a
end

function fill_dense!(s::CuStream, a::CuArray{T}, pattern::UInt64) where {T}
    timer = begin_activity(s)
    GC.@preserve a checked(
        @native stream_fill(s::Handle, address_on(s, a)::Handle, pattern::UInt64, sizeof(T)::Cint, length(a)::Csize_t)::Bool)
    end_activity(timer, "[fill]")
    return a
end

raw_address(p::Ptr) = p
raw_address(p::CuPtr) = p.address

for (To, From) in ((CuPtr, Ptr), (Ptr, CuPtr), (CuPtr, CuPtr))
    @eval function Base.unsafe_copyto!(to::$To{T}, from::$From{T}, n::Integer; stream::CuStream=stream(), async::Bool=false) where {T}
        n >= 0 || throw(ArgumentError("tried to copy n=$n elements, but n should be non-negative"))
        copy_bytes(stream, raw_address(to), raw_address(from), Int(n) * sizeof(T), "[copy]")
        async || synchronize(stream)
        return to
    end
end
