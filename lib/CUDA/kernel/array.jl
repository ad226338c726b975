# The array that kernels see. Its scalar indexing is the innermost code of nearly every kernel, so it is
# written directly on primitives.

"""
    CuDeviceArray{T,N,A}

What a `CuArray` becomes in a kernel: a pointer into the address space `A`, and a size.
"""
struct CuDeviceArray{T,N,A} <: DenseArray{T,N}
    address::Ptr{T}
    dims::Dims{N}
    reserved::Int # how many elements have memory behind them; only dynamic shared arrays may lack some
end

const CuDeviceVector{T,A} = CuDeviceArray{T,1,A}
const CuDeviceMatrix{T,A} = CuDeviceArray{T,2,A}

const ALL_RESERVED = typemax(Int)

@inline device_array(::Val{A}, address::Ptr{T}, dims::Dims{N}, reserved::Int=ALL_RESERVED) where {A,T,N} =
    Core.new(CuDeviceArray{T,N,A}, address, dims, reserved)

(::Type{D})(p::LLVMPtr{T,A}, dims::Union{Integer,Tuple}) where {D<:CuDeviceArray,T,A} =
    device_array(Val(A), p.address, as_dims(dims))::D

as_dims(n::Integer) = (Int(n),)
as_dims(dims::Tuple) = map(Int, dims)

Base.size(a::CuDeviceArray) = getfield(a, :dims)
Base.length(a::CuDeviceVector) = getfield(getfield(a, :dims), 1)
Base.sizeof(a::CuDeviceArray{T}) where {T} = length(a) * sizeof(T)
Base.IndexStyle(::Type{<:CuDeviceArray}) = IndexLinear()
Base.dataids(a::CuDeviceArray) = (Extent(a.address, length(a)),)
Base.pointer(a::CuDeviceArray{T,N,A}) where {T,N,A} = LLVMPtr{T,A}(a.address)
Base.pointer(a::CuDeviceArray{T}, i::Integer) where {T} = pointer(a) + (cast_number(Int, i) - 1) * sizeof(T)
Base.unsafe_convert(::Type{P}, a::CuDeviceArray) where {P<:LLVMPtr} = P(a.address)

@inline Base.loop_start(::CuDeviceArray) = 1
@inline Base.loop_more(a::CuDeviceArray, i::Int) = le_int(i, length(a))
@inline Base.loop_item(a::CuDeviceArray, i::Int) = @inbounds a[i]
@inline Base.loop_next(::CuDeviceArray, i::Int) = add_int(i, 1)

## Indexing

const ScalarIndex = Base.BitInteger64

@inline from_zero(i::ScalarIndex) = sub_int(cast_number(Int, i), 1)
@inline is_within(offset::Int, extent::Int) = lt_int(bitcast(UInt, offset), bitcast(UInt, extent))

# The position of an element, from 0.
@propagate_inbounds function offset_of(a::CuDeviceArray, i::ScalarIndex)
    @boundscheck is_within(from_zero(i), length(a)) || Base.throw_boundserror(a, (i,))
    return reserved_offset(a, from_zero(i))
end

@propagate_inbounds function offset_of(a::CuDeviceMatrix, i::ScalarIndex, j::ScalarIndex)
    rows, columns = getfield(getfield(a, :dims), 1), getfield(getfield(a, :dims), 2)
    @boundscheck is_within(from_zero(i), rows) & is_within(from_zero(j), columns) || Base.throw_boundserror(a, (i, j))
    return reserved_offset(a, add_int(from_zero(i), mul_int(rows, from_zero(j))))
end

@propagate_inbounds function offset_of(a::CuDeviceArray{T,3}, i::ScalarIndex, j::ScalarIndex, k::ScalarIndex) where {T}
    dims = getfield(a, :dims)
    rows, columns, layers = getfield(dims, 1), getfield(dims, 2), getfield(dims, 3)
    @boundscheck is_within(from_zero(i), rows) & is_within(from_zero(j), columns) & is_within(from_zero(k), layers) ||
                 Base.throw_boundserror(a, (i, j, k))
    return reserved_offset(a, add_int(from_zero(i), mul_int(rows, add_int(from_zero(j), mul_int(columns, from_zero(k))))))
end

@propagate_inbounds function offset_of(a::CuDeviceArray, indices...)
    I = to_indices(a, indices)
    @boundscheck checkbounds(a, I...)
    return reserved_offset(a, Base.linear_index(axes(a), I) - 1)
end

@inline reserved_offset(::CuDeviceArray, offset::Int) = offset

for (N, indices) in ((:N, (:i,)), (2, (:i, :j)), (3, (:i, :j, :k)))
    typed = Any[:($i::ScalarIndex) for i in indices]
    variables = N === :N ? (:T, :N) : (:T,)
    @eval begin
        @device @propagate_inbounds Base.getindex(a::CuDeviceArray{T,$N}, $(typed...)) where {$(variables...)} =
            Core.load(nothing, getfield(a, :address), offset_of(a, $(indices...)))

        @device @propagate_inbounds function Base.setindex!(a::CuDeviceArray{T,$N}, x, $(typed...)) where {$(variables...)}
            Core.store!(nothing, getfield(a, :address), offset_of(a, $(indices...)), x isa T ? x : convert(T, x)::T)
            return a
        end
    end
end

@noinline read_on_host() = error("a CuDeviceArray's elements can be used only inside a kernel; the host uses the CuArray")
Base.getindex(::CuDeviceArray, ::Int) = read_on_host()
Base.setindex!(::CuDeviceArray, x, ::Int) = read_on_host()
Base.show(io::IO, a::CuDeviceArray) = print(io, summary(a), " at ", repr(UInt(a.address)))
Base.show(io::IO, ::MIME"text/plain", a::CuDeviceArray) = show(io, a)

## Shapes

@inline function Base.reshape(a::CuDeviceArray{T,N,A}, dims::Dims) where {T,N,A}
    all(>=(0), dims) && prod(dims) == length(a) ||
        throw(DimensionMismatch("new dimensions $dims must be consistent with array length $(length(a))"))
    return device_array(Val(A), a.address, dims, a.reserved)
end

function Base.reinterpret(::Type{T}, a::CuDeviceArray{S,N,A}) where {T,S,N,A}
    reserved = a.reserved == ALL_RESERVED ? ALL_RESERVED : a.reserved * sizeof(S) ÷ sizeof(T)
    return device_array(Val(A), Ptr{T}(a.address), reinterpreted_size(T, S, size(a)), reserved)
end

function reinterpreted_size(::Type{T}, ::Type{S}, dims::Dims{N}) where {T,S,N}
    isbitstype(T) || throw(ArgumentError("cannot reinterpret `$S` as `$T`, which is not a bits type"))
    sizeof(T) == sizeof(S) && return dims
    N > 0 && sizeof(T) > 0 && dims[1] * sizeof(S) % sizeof(T) == 0 ||
        throw(ArgumentError("cannot reinterpret `$S` as `$T` in an array of size $dims: its columns would not be whole"))
    return (dims[1] * sizeof(S) ÷ sizeof(T), tail(dims)...)
end

## Errors

# Stands for an array in a kernel's BoundsError, which reaches the host after the array may be gone.
struct ArrayShape{T,N,Name} <: AbstractArray{T,N}
    dims::Dims{N}
end

Base.size(a::ArrayShape) = a.dims
Base.showarg(io::IO, ::ArrayShape{T,N,Name}, _) where {T,N,Name} = print(io, Name, "{", T, ", ", N, "}")
Base.show(io::IO, a::ArrayShape) = summary(io, a)
Base.show(io::IO, ::MIME"text/plain", a::ArrayShape) = summary(io, a)

@foldable short_name(::Type{A}) where {A} = nameof(A)
@inline shape_of(a::AbstractArray{T,N}) where {T,N} = ArrayShape{T,N,short_name(typeof(a))}(size(a))
@inline plain_index(i) = i isa AbstractArray && !(i isa AbstractRange) ? shape_of(i) : i

@device @inline Base.throw_boundserror(a::AbstractArray, I::Tuple) = throw(BoundsError(shape_of(a), map(plain_index, I)))

## Read-only arrays

"""
    CUDA.Const(a)

A view of a device array that promises that the kernel does not write to it.
"""
struct Const{T,N,A} <: DenseArray{T,N}
    a::CuDeviceArray{T,N,A}
end

Base.size(c::Const) = size(c.a)
Base.IndexStyle(::Type{<:Const}) = IndexLinear()
Base.dataids(c::Const) = Base.dataids(c.a)
@propagate_inbounds Base.getindex(c::Const, i::Int) = c.a[i]

@propagate_inbounds ldg(a::CuDeviceArray, i::Integer) = a[i]
