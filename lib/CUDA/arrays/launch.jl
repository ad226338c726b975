# What the array kernels share: their launch shapes, and the types that they compute with.

const BLOCK = 256         # threads in a block of a wide kernel
const TASK = 16384        # elements for a block of a loop kernel
const LARGE = 8192        # below this many elements, a short kernel that compiles quickly is best
const WIDEST_ITEM = 88    # bytes; larger elements would not fit a block's shared memory

# Setting this runs the wide kernels on the CPU too, where they can be tested and checked.
const ALWAYS_WIDE = Ref(false)

is_wide() = CUDA.PROCESS.is_gpu || ALWAYS_WIDE[]  # the backend was chosen when the first array was made
is_wide(::Type{T}) where {T} = sizeof(T) <= WIDEST_ITEM && is_wide()

# The masks change no value. They show the compiler that 32-bit arithmetic is enough.
@inline small(n::Integer) = Int(n % UInt32 & 0x0000ffff)
@inline thread_position() = Int((threadIdx().x - Int32(1)) % UInt32 & 0x000003ff)
@inline block_position() = Int((blockIdx().x - Int32(1)) % UInt32)
@inline global_position() = block_position() * small(blockDim().x) + thread_position()

# A grid's second dimension is too short for some arrays, so it continues in the third.
function grid(across::Int, down::Int)
    layers = cld(down, 65535)
    return (across, cld(down, layers), layers)
end
@inline block_row() = small(blockIdx().z - Int32(1)) * small(gridDim().y) + small(blockIdx().y - Int32(1))

# The least power of two that reaches `n`, or `limit` if that is less.
width_for(n::Int, limit::Int) = n >= limit ? limit : n <= 1 ? 1 : 1 << (64 - leading_zeros(n - 1))

# For a positive divisor and no negative position, which spares the checks of `divrem`.
@inline function split_position(position::Int, n::Int)
    rest = n == 1 ? position : position < n ? 0 : Core.div_int(position, n)
    return position - rest * n, rest
end
@inline indices_at(dims::Dims, position::Int) = Base.split_offset(map(OneTo, dims), position)

@inline unrolled(body::F, ::Val{N}) where {F,N} = (ntuple(body, Val(N)); nothing)

# A kernel that uses one index gets a CuArray as a vector, so that one compiled form serves any number of dimensions.
flat(A::AbstractArray) = A
flat(A::CuArray{T}) where {T} = A isa CuVector ? A : CUDA.derive(A, T, (length(A),), 0)

converted(x) = Adapt.adapt(CUDA.KernelAdaptor(), x)

# The type that a kernel sees. Inference usually knows it, which saves converting `x`.
@inline function kernel_type(x)
    T = Core.return_type(converted, Tuple{typeof(x)})
    return isconcretetype(T) ? T : typeof(converted(x))
end

# What a kernel gets from calling `f` with these argument types.
@inline kernel_result(f, types::Type{<:Tuple}) = Core.return_type(isbits(f) ? f : converted(f), types, :cuda)

# An array seen as lines that run along its middle dimension.
struct Lines
    before::Int
    along::Int
    after::Int
end

function Lines(dims::Dims, low::Int, high::Int=low)
    before, along, after = 1, 1, 1
    for d in 1:length(dims)
        d < low ? (before *= dims[d]) : d <= high ? (along *= dims[d]) : (after *= dims[d])
    end
    return Lines(before, along, after)
end

Base.length(lines::Lines) = lines.before * lines.along * lines.after
@inline linear_index(lines::Lines, i::Int, j::Int, k::Int) = i + lines.before * (j + lines.along * k) + 1

# Lines cut into chunks, of which the last may be short. `chunks` has one element for each.
struct Chunked
    lines::Lines
    chunks::Lines
    size::Int
end

Chunked(lines::Lines, size::Int) = Chunked(lines, Lines(lines.before, cld(lines.along, size), lines.after), size)
@inline chunk_length(cut::Chunked, chunk::Int) = min(cut.size, cut.lines.along - chunk * cut.size)
@inline chunk_start(cut::Chunked, i::Int, chunk::Int, k::Int) = linear_index(cut.lines, i, chunk * cut.size, k)

# The (i, chunk, k) of a position, where `across` positions span the first dimension.
@inline function locate_chunk(cut::Chunked, position::Int, across::Int)
    i, rest = split_position(position, across)
    return (i, split_position(rest, cut.chunks.along)...)
end

# For a kernel in which each thread walks one chunk.
threads_for_chunks(cut::Chunked) = is_wide() ? BLOCK : width_for(TASK ÷ cut.size, BLOCK)

# A loop kernel that goes row by row takes this many neighbouring lines at once, and as many `k` as fill a task.
const STRIP = 2048
strips(cut::Chunked) = cld(cut.lines.before, STRIP)
slabs_per_task(cut::Chunked) = max(1, TASK ÷ (min(cut.lines.before, STRIP) * cut.size))
strip_tasks(cut::Chunked) = strips(cut) * cut.chunks.along * cld(cut.lines.after, slabs_per_task(cut))

# Calls `body(first line, number of lines, chunk, k)` for this block's share.
@inline function foreach_strip(body::F, cut::Chunked) where {F}
    strip, chunk, group = locate_chunk(cut, block_position(), strips(cut))
    i, slabs = strip * STRIP, slabs_per_task(cut)
    for k in (group*slabs):(min((group + 1) * slabs, cut.lines.after)-1)
        body(i, min(STRIP, cut.lines.before - i), chunk, k)
    end
end
