"The AMD backend of KernelAbstractions before 0.9. It loads, and like AMDGPU is not functional."
module ROCKernels

using AMDGPU: ROCBackend as ROCDevice

export ROCDevice

end
