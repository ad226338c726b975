"The package that told whether there was a GPU until 2020."
module CUDAapi

using CUDA: has_cuda, has_cuda_gpu

export has_cuda, has_cuda_gpu

end
