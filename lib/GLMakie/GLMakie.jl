"Makie's names. No window opens: figures are drawn and displayed as Plots's are."
module GLMakie

using Makie

Core.eval(GLMakie, Expr(:export, names(Makie)...))

activate!(; options...) = nothing # there is one backend

end
