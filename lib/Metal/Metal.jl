"Lets a portable script load Metal and find that it is not functional. Kiln has no backend for Apple's GPUs."
module Metal

import KernelAbstractions

export MtlArray, MtlVector, MtlMatrix, MetalBackend, @metal

functional(args...) = false

unavailable() = error("Metal is not functional: Kiln runs kernels on NVIDIA GPUs and on the CPU. Use CUDA, or test Metal.functional() first")

# No value has these types, but methods may mention them.
abstract type MtlArray{T,N} <: DenseArray{T,N} end
const MtlVector{T} = MtlArray{T,1}
const MtlMatrix{T} = MtlArray{T,2}
(::Type{<:MtlArray})(args...) = unavailable()

abstract type MetalBackend <: KernelAbstractions.GPU end
MetalBackend(; options...) = unavailable()

for name in (:zeros, :ones, :fill, :rand, :randn, :synchronize, :device, :device!, :devices, :allowscalar, :versioninfo)
    @eval $name(args...; options...) = unavailable()
end

for name in (:metal, :sync, :elapsed, :allowscalar)
    @eval macro $name(args...)
        return :(unavailable())
    end
end

end
