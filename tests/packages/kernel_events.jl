# With CUDAKernels loaded, a launch gives an event.
using CUDA, CUDAKernels, KernelAbstractions

@kernel function double!(a)
    a[@index(Global)] *= 2
end

for (device, a) in ((CPU(), [1, 2, 3]), (CUDADevice(), CuArray([1, 2, 3])))
    first_pass = double!(device, 2)(a; ndrange=3, dependencies=Event(device))
    wait(MultiEvent((first_pass, double!(device, 2)(a; ndrange=3, dependencies=first_pass))))
    println(first_pass isa Event, " ", Array(a))
end
