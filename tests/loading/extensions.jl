# An extension is loaded once all the packages that it names are.
# backend: cpu
push!(LOAD_PATH, joinpath(@__DIR__, "files"))
using Extended
println(Base.get_extension(Extended, :ExtendedCUDAExt) === nothing, " ", mean([1, 3]), " ", place([1]))
using CUDA
println(place(CUDA.ones(1)), " ", Base.get_extension(Extended, :ExtendedCUDAExt), " ", Base.get_extension(Extended, :ExtendedBothExt))
