push!(LOAD_PATH, joinpath(@__DIR__, "files"))
using Shapes
import Shapes
println(area(2, 3), " ", parentmodule(Shapes), " ", basename(pkgdir(Shapes)), " ", basename(pathof(Shapes)))
