"""
MPI.jl's interface over the system's Open MPI or MPICH, which is opened at run time.
Start a program with `mpirun -n 4 kiln program.jl`. Any array can be a buffer, a `CuArray` too.
"""
module MPI

import Libdl

export mpiexec, UBuffer, VBuffer

include("library.jl")
include("environment.jl")
include("datatypes.jl")
include("buffers.jl")
include("communicators.jl")
include("requests.jl")
include("point_to_point.jl")
include("collectives.jl")
include("objects.jl")
include("legacy.jl")

end
