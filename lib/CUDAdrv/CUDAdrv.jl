"The package that had CUDA.jl's devices, streams and events until 2020."
module CUDAdrv

import CUDA

for value in instances(CUDA.CUdevice_attribute)
    @eval const $(Symbol(chopprefix(string(value), "DEVICE_ATTRIBUTE_"))) = $value
end

CUDA.share_names(CUDAdrv, Symbol[CUDA.DRIVER_NAMES..., :CuArray, :Mem, :CuCurrentContext, :CuDefaultStream, :destroy!])

end
