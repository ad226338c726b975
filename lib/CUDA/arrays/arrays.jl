# The array operations of CuArray and its wrappers. Base routes them through the hooks in its residence.jl, and
# each is answered here by kernels that are generic in element type and operator.
#
# Most operations have two kinds of kernel. Wide ones give each of many threads a few elements, and share memory
# within a block, as a GPU likes. Loop ones give a block of one thread a long vectorisable loop, as a CPU likes.
# Positions inside kernels count from 0, and indices from 1.
module ArrayOperations

using ..CUDA
using ..CUDA: Adapt
using Base: NoInit, Local, OneTo, tail, residence, is_local, reduce_first, with_entry
using Base.Broadcast: Broadcasted, Constant, TypeConstant, element

struct OnDevice <: Base.Residence end
Base.residence(::Type{<:CuArray}) = OnDevice()

include("launch.jl")
include("trees.jl")
include("elementwise.jl")
include("transpose.jl")
include("broadcast.jl")
include("copy.jl")
include("fold_kernels.jl")
include("reduce.jl")
include("scan_kernels.jl")
include("look_back.jl")
include("tile_kernels.jl")
include("scan.jl")
include("find.jl")
include("merge_sort.jl")
include("radix_sort.jl")
include("sort.jl")
include("vector.jl")
include("small.jl")

end

using .ArrayOperations: CuArrayStyle
