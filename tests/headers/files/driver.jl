# The driver's numbers that the library holds.
using CUDA
include("record.jl")

println("#include <cuda.h>")
for kind in (CUDA.CUdevice_attribute, CUDA.CUfunction_attribute, CUDA.CUlimit, CUDA.CUmem_advise), x in instances(kind)
    println("#if CUDA_VERSION >= ", kind === CUDA.CUdevice_attribute && Int(x) > 129 ? 13000 : 12000)
    equal("CU_$(Symbol(x))", x)
    println("#endif")
end
for name in (:STREAM_DEFAULT, :STREAM_NON_BLOCKING, :EVENT_DEFAULT, :EVENT_BLOCKING_SYNC, :EVENT_DISABLE_TIMING)
    equal("CU_$name", getglobal(CUDA, name))
end
for name in (:ERROR_OUT_OF_MEMORY, :ERROR_GRAPH_EXEC_UPDATE_FAILURE)
    equal("CUDA_$name", getglobal(CUDA, name))
end
