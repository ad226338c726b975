# How a program's arrays reach the library: directly where they are contiguous and it can address them, else by a copy.

"""
    Buffer(data[, count, datatype])

An array or `Ref`, with how much of it is a message.
"""
struct Buffer{A}
    data::A
    count::Cint
    datatype::Datatype
end

Buffer(data::Union{AbstractArray,Base.RefValue}) = Buffer(data, length(data), Datatype(eltype(data)))
Buffer(data, count::Integer, datatype::Datatype) = Buffer{typeof(data)}(data, c_int(count), datatype)
Buffer(buffer::Buffer) = buffer
Buffer(::Nothing) = Buffer(nothing, 0, BYTE)

Buffer_send(data) = Buffer(data)
Buffer_send(text::String) = Buffer(Vector{UInt8}(text))
Buffer_send(value::Union{Number,Char,Tuple,NamedTuple}) = Buffer(Ref(value))

"""
    UBuffer(data, count)

An array divided among the ranks in pieces of `count` elements.
"""
struct UBuffer{A}
    data::A
    count::Cint
end
UBuffer(data, count::Integer) = UBuffer{typeof(data)}(data, c_int(count))
UBuffer(::Nothing) = UBuffer(nothing, 0)

"""
    VBuffer(data, counts[, displs])

An array divided among the ranks in pieces of the given lengths, at the given offsets or one after another.
"""
struct VBuffer{A}
    data::A
    counts::Vector{Cint}
    displs::Vector{Cint}
end

function VBuffer(data, counts, displs=cumsum(vec(counts)) .- vec(counts))
    all(0 .<= vec(displs) .<= length(data) .- vec(counts)) || throw(ArgumentError("a VBuffer's pieces must lie in its array"))
    return VBuffer{typeof(data)}(data, c_ints(counts), c_ints(displs))
end
VBuffer(::Nothing) = VBuffer{Nothing}(nothing, Cint[], Cint[])

struct InPlace end

"Stands for the send buffer of a collective whose data is already in the receive buffer."
const IN_PLACE = InPlace()

Buffer(::InPlace) = Buffer(IN_PLACE, 0, BYTE)
datatype_of(data) = data isa Union{Nothing,InPlace} ? BYTE : Datatype(eltype(data))

# Memory that the library may use. If `storage` is a copy, `deliver` brings what was received back to `data`.
struct Exposed{S,A}
    address::Int
    storage::S
    data::A
end

word(memory::Exposed) = memory.address

expose(::Nothing) = Exposed(0, nothing, nothing)
expose(::InPlace) = Exposed(either(1, -1), nothing, nothing)
expose(data::Union{Array,Base.RefValue}) = Exposed(word(data), data, data)

is_contiguous(data) = data isa DenseArray
is_contiguous(data::SubArray) = parent(data) isa Array && data isa StridedArray && strides(data) == dense_strides(size(data))
dense_strides(dims::Dims) = ntuple(d -> prod(dims[1:d-1]), length(dims))

# A pointer that is no Ptr is CUDA's, so that package is loaded already.
function is_reachable(pointer)
    pointer isa Ptr && return true
    CUDA = Core.package_require(:CUDA)
    CUDA.synchronize()
    return is_cuda_aware || CUDA.backend() === :cpu
end

expose(data::AbstractArray) =
    is_contiguous(data) && is_reachable(pointer(data)) ? Exposed(Int(UInt(pointer(data))), data, data) : expose_copy(data)

# A receive buffer is copied too, since a message may fill only part of it.
expose_copy(data::AbstractArray) = (host = Array(data); Exposed(word(host), host, data))

# A Julia function that reduces cannot read a device's memory, even if the library can.
expose_to(op::Op, data) = is_predefined(op) || !(data isa AbstractArray) || Base.is_local(data) ? expose(data) : expose_copy(data)

deliver(memory::Exposed) = (memory.storage === memory.data || copyto!(memory.data, memory.storage); memory.data)
