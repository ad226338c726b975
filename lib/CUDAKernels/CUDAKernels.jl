"KernelAbstractions' interface from before 0.9. Once this is loaded, each launch gives an event."
module CUDAKernels

import KernelAbstractions
using CUDA: CUDABackend, CUDABackend as CUDADevice

export CUDADevice, CUDABackend

__init__() = KernelAbstractions.give_events()

end
