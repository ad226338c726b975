# Kernel objects, and how a range is cut into groups.

# `workgroupsize` and `ndrange` are each a StaticSize, or `nothing` if the launch gives them.
struct Kernel{B<:Backend,Group,Range,F}
    backend::B
    workgroupsize::Group
    ndrange::Range
    f::F
end

as_size(::Nothing) = nothing
as_size(n::Integer) = (Int(n),)
as_size(dims::Tuple{Vararg{Integer}}) = map(Int, dims)
as_size(x) = throw(ArgumentError("ndrange and workgroupsize are integers or tuples of them, not $(repr(x))"))

static_size(size) = size === nothing ? nothing : StaticSize{as_size(size)}()

function Kernel(f, runs_on_cpu::Bool, backend::Backend, workgroupsize=nothing, ndrange=nothing)
    runs_on_cpu || backend isa GPU || error("This kernel is unavailable for backend CPU")
    return Kernel(backend, static_size(workgroupsize), static_size(ndrange), f)
end

backend(kernel::Kernel) = kernel.backend
workgroupsize(kernel::Kernel) = size_type(kernel.workgroupsize)
ndrange(kernel::Kernel) = size_type(kernel.ndrange)
size_type(size) = size === nothing ? DynamicSize : typeof(size)

chosen_size(::Nothing, given, what::String) = given
function chosen_size(fixed::StaticSize{Size}, given, what::String) where {Size}
    given === nothing || given == Size || error("Static $what $Size and launch $what $given differ")
    return fixed
end

const DEFAULT_GROUP = 256

# The first dimensions get as many work-items as they can use.
spread(::Int, ::Tuple{}) = ()
function spread(items::Int, range::Dims)
    here = clamp(range[1], 1, items)
    return (here, spread(items ÷ here, tail(range))...)
end

padded(::Nothing, range::Dims) = spread(DEFAULT_GROUP, range)
@generated padded(::StaticSize{Size}, ::Dims{N}) where {Size,N} = StaticSize{padded(Size, ntuple(one, N))}()

function padded(group::Dims{M}, ::Dims{N}) where {M,N}
    M <= max(N, 1) || error("the workgroup size $group has more dimensions than the range")
    all(>(0), group) || throw(ArgumentError("the workgroup size $group must be positive"))
    return ntuple(d -> d <= M ? group[d] : 1, Val(N))
end

function (kernel::Kernel)(args...; ndrange=nothing, workgroupsize=nothing, dependencies=nothing, progress=nothing)
    range = chosen_size(kernel.ndrange, as_size(ndrange), "NDRange")
    range === nothing && error("a kernel needs `ndrange`, either when it is made or when it is launched")
    all(>=(0), extent(range)) || throw(ArgumentError("the ndrange $(extent(range)) is negative"))
    group = padded(chosen_size(kernel.workgroupsize, as_size(workgroupsize), "WorkgroupSize"), extent(range))
    dependencies === nothing || wait(kernel.backend, MultiEvent(dependencies))
    prod(extent(range)) == 0 || launch(kernel.backend, kernel.f, range, group, args)
    return gives_events ? Event(kernel.backend) : nothing
end

const MAX_GRID_HEIGHT, MAX_BLOCK_DEPTH = 65_535, 64

fits_grid(blocks::Dims{N}, threads::Dims{N}) where {N} =
    1 <= N <= 3 && all(<=(MAX_GRID_HEIGHT), tail(blocks)) && (N < 3 || threads[3] <= MAX_BLOCK_DEPTH)

function launch_on_device(f, range::Range, group::Group, args::Tuple, scratch::Int) where {Range,Group}
    threads = extent(group)
    blocks, N = map(cld, extent(range), threads), length(threads)
    if fits_grid(blocks, threads)
        CUDA.@cuda blocks threads scratch f(DeviceItem{N,false,Range,Group}(range, group), args...)
    else
        CUDA.@cuda blocks=prod(blocks) threads=prod(threads) scratch f(DeviceItem{N,true,Range,Group}(range, group), args...)
    end
    return nothing
end

launch(::CUDABackend, f, range, group, args::Tuple) = launch_on_device(f, range, group, args, CUDA.DEFAULT_SCRATCH_BYTES)
