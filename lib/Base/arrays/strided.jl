# Where an array's elements lie in memory. The wrappers add their own `strides` and `elsize`.

elsize(A::AbstractArray) = elsize(typeof(A))
elsize(::Type{<:DenseArray{T}}) where {T} = Core.stride_of(T)

size_to_strides(stride) = ()
size_to_strides(stride, n, rest...) = (stride, size_to_strides(stride * n, rest...)...)
strides(A::DenseArray) = size_to_strides(1, size(A)...)

function stride(A::AbstractArray, d::Integer)
    d <= ndims(A) && return strides(A)[d]
    return ndims(A) == 0 ? 1 : strides(A)[end] * size(A)[end]
end

pointer(A::AbstractArray{T}) where {T} = unsafe_convert(Ptr{T}, cconvert(Ptr{T}, A))
pointer(A::AbstractArray, i::Integer) = pointer(A) + element_offset(A, Int(i)) * elsize(A)

# How many elements lie in memory between the first one and the one with linear index `i`.
element_offset(A::DenseArray, i::Int) = i - 1
element_offset(A::AbstractArray, i::Int) =
    sum(map((k, axis, step) -> (k - first(axis)) * step, subscripts(axes(A), i), axes(A), strides(A)); init=0)

sizeof(A::Union{DenseArray,ReinterpretArray,SubArray}) =
    length(A) * (isbitstype(eltype(A)) ? (A isa DenseArray ? Core.stride_of(eltype(A)) : sizeof(eltype(A))) : sizeof(Ptr{Nothing}))

## Arrays whose elements are a fixed distance apart in each dimension

const StridedParent = Union{DenseArray,FastContiguousSubArray{<:Any,<:Any,<:DenseArray}}
const StridedReinterpretArray{T,N} = ReinterpretArray{T,N,<:Any,<:StridedParent}
const StridedReshapedArray{T,N} = ReshapedArray{T,N,<:Union{StridedParent,StridedReinterpretArray}}
const StridedSubArray{T,N} =
    SubArray{T,N,<:Union{DenseArray,StridedReshapedArray,StridedReinterpretArray},<:Tuple{Vararg{RangeIndex}}}
const StridedArray{T,N} =
    Union{DenseArray{T,N},StridedSubArray{T,N},StridedReshapedArray{T,N},StridedReinterpretArray{T,N}}
const StridedVector{T} = StridedArray{T,1}
const StridedMatrix{T} = StridedArray{T,2}
const StridedVecOrMat{T} = Union{StridedVector{T},StridedMatrix{T}}
