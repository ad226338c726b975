"Lets a portable script load AMDGPU and find that it is not functional. Kiln has no backend for AMD's GPUs."
module AMDGPU

import KernelAbstractions

export ROCArray, ROCVector, ROCMatrix, ROCBackend, @roc, has_rocm_gpu

functional(args...) = false
has_rocm_gpu() = false

unavailable() = error("AMDGPU is not functional: Kiln runs kernels on NVIDIA GPUs and on the CPU. Use CUDA, or test AMDGPU.functional() first")

# No value has these types, but methods may mention them.
abstract type ROCArray{T,N} <: DenseArray{T,N} end
const ROCVector{T} = ROCArray{T,1}
const ROCMatrix{T} = ROCArray{T,2}
(::Type{<:ROCArray})(args...) = unavailable()

abstract type ROCBackend <: KernelAbstractions.GPU end
ROCBackend(; options...) = unavailable()

for name in (:zeros, :ones, :fill, :rand, :randn, :synchronize, :device, :device!, :devices, :allowscalar, :versioninfo)
    @eval $name(args...; options...) = unavailable()
end

for name in (:roc, :sync, :elapsed, :allowscalar)
    @eval macro $name(args...)
        return :(unavailable())
    end
end

end
