module ExtendedCUDAExt

using CUDA, Extended

Extended.Places.place(::CuArray) = "device"

end
