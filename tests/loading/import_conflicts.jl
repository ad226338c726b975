# An import of a name that is taken only warns, and the name keeps its meaning.
module First f() = 1; g() = 1 end
module Second f() = 2 end
g() = 3
using .First: f
using .Second: f
import .First: g
println((f(), g()))
