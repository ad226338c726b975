# Whatever function or macro `using CUDA` brings in has a docstring.
using CUDA
println(Symbol[name for name in names(CUDA) if getglobal(CUDA, name) isa Function && !Docs.hasdoc(CUDA, name)])
print(@doc CUDA.isdone)
