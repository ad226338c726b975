# Pointers to device memory: `CuPtr` on the host, `LLVMPtr` in kernels.

"The address spaces, as they appear in the types of device arrays and pointers."
module AS
const Generic = 0
const Global = 1
const Shared = 3
const Constant = 4
const Local = 5
end

"An address on the device, which the host cannot read through."
struct CuPtr{T}
    address::Ptr{T}
    CuPtr{T}(address::Ptr) where {T} = new{T}(Ptr{T}(address))
end

"A kernel's pointer into the address space `A`."
struct LLVMPtr{T,A} <: Ref{T}
    address::Ptr{T}
    LLVMPtr{T,A}(address::Ptr) where {T,A} = new{T,A}(Ptr{T}(address))
end
Core.eval(Core, :(const LLVMPtr = $LLVMPtr))

const DevicePointer{T} = Union{CuPtr{T},LLVMPtr{T}}

(::Type{P})(p::DevicePointer) where {P<:DevicePointer} = P(p.address)
(::Type{P})(address::Union{Int,UInt}=0) where {P<:DevicePointer} = P(Handle(address))
(::Type{T})(p::DevicePointer) where {T<:Union{Int,UInt}} = T(p.address)

const CU_NULL = CuPtr{Cvoid}(C_NULL)

Base.eltype(::Type{CuPtr{T}}) where {T} = T
Base.convert(::Type{CuPtr{T}}, p::Union{CuPtr,Int,UInt}) where {T} = CuPtr{T}(p)
Base.convert(::Type{T}, p::DevicePointer) where {T<:Integer} = T(UInt(p))
Base.cconvert(::Type{<:CuPtr}, x) = x
Base.unsafe_convert(::Type{CuPtr{T}}, p::CuPtr) where {T} = CuPtr{T}(p)
Base.reinterpret(::Type{P}, p::DevicePointer) where {P<:DevicePointer} = P(p.address)

Base.:+(p::P, bytes::Integer) where {P<:DevicePointer} = P(p.address + bytes)
Base.:+(bytes::Integer, p::DevicePointer) = p + bytes
Base.:-(p::P, bytes::Integer) where {P<:DevicePointer} = P(p.address - bytes)
Base.:-(p::DevicePointer, q::DevicePointer) = p.address - q.address
Base.:(==)(p::DevicePointer, q::DevicePointer) = p.address == q.address
Base.isless(p::DevicePointer, q::DevicePointer) = p.address < q.address
Base.hash(p::DevicePointer, h::UInt) = hash(UInt(p), h)
Base.show(io::IO, p::DevicePointer) = print(io, typeof(p), "(", repr(UInt(p)), ")")

@kernel_only Base.unsafe_load(p::LLVMPtr, i::Integer=1, alignment::Val=Val(1)) = unsafe_load(p.address, i)
@kernel_only Base.unsafe_store!(p::LLVMPtr, x, i::Integer=1, alignment::Val=Val(1)) = (unsafe_store!(p.address, x, i); p)

# NVRTC picks the read-only cache by itself where it can show that this is safe.
@kernel_only unsafe_cached_load(p::LLVMPtr, i::Integer=1, alignment::Val=Val(1)) = unsafe_load(p.address, i)

# The bytes that an array covers, by which Base judges whether two arrays may overlap.
struct Extent
    start::UInt
    stop::UInt
end

Extent(start::Ptr{T}, count::Int) where {T} = Extent(UInt(start), UInt(start + count * sizeof(T)))
Base.same_memory(a::Extent, b::Extent) = (a.start < b.stop) & (b.start < a.stop)
