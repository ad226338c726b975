# Whatever function or macro `using CUDA`, or using one of its modules, brings in has a docstring.
using CUDA
println(Symbol[name for m in (CUDA, CG, WMMA, CUDA.CUFFT) for name in names(m) if getglobal(m, name) isa Function && !Docs.hasdoc(m, name)])
print(@doc CUDA.isdone)
