"Makie's names. Figures are drawn and displayed as Plots's are."
module CairoMakie

using Makie

Core.eval(CairoMakie, Expr(:export, names(Makie)...))

activate!(; options...) = nothing # there is one backend

end
