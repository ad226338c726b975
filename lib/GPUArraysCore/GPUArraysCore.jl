"The types and switches that portable code uses for any device's arrays. Here, those are CUDA's."
module GPUArraysCore

using Adapt: WrappedArray
using CUDA: AbstractGPUArray, allowscalar, @allowscalar, assertscalar

export AbstractGPUArray, AbstractGPUVector, AbstractGPUMatrix, AbstractGPUVecOrMat, AnyGPUArray, AnyGPUVector, AnyGPUMatrix,
    allowscalar, @allowscalar, assertscalar

const AbstractGPUVector{T} = AbstractGPUArray{T,1}
const AbstractGPUMatrix{T} = AbstractGPUArray{T,2}
const AbstractGPUVecOrMat{T} = Union{AbstractGPUVector{T},AbstractGPUMatrix{T}}

const AnyGPUArray{T,N} = Union{AbstractGPUArray{T,N},WrappedArray{T,N,AbstractGPUArray,AbstractGPUArray}}
const AnyGPUVector{T} = AnyGPUArray{T,1}
const AnyGPUMatrix{T} = AnyGPUArray{T,2}

end
