# The functions that src/api and the Python package call.

const HOST = -1
const MAX_DIMS = 8

# In the order of kiln_type.
const ELEMENT_TYPES = (Bool, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64, Float16, Float32, Float64,
                       ComplexF32, ComplexF64)

# kiln_array
struct Description
    data::Ptr{Cvoid}
    type::Cint
    device::Cint
    ndims::Cint
    shape::Dims{MAX_DIMS}
    strides::Dims{MAX_DIMS}
    is_strided::Bool
    is_read_only::Bool
end

# What every view and reshape of an array shares.
storage(a::Array) = a.mem
storage(a::CuArray) = a.buffer

innermost(a::Union{Array,CuArray}) = a
innermost(w::Window) = w.memory
innermost(a::AbstractArray) = innermost(parent(a))

function check_device(ordinal::Int)
    current = CUDA.device().ordinal
    ordinal == current ||
        throw(ArgumentError("the array is on device $ordinal, but the context's work goes to device $current: set a stream first"))
end

# `owner` tells the caller when it dies. A finalizer that holds it ties it to the array's storage.
function wrap_dense(p::Ptr{T}, device::Int, owner::Core.Resource, dims::Dims) where {T}
    device == HOST || check_device(device)
    array = device == HOST ? unsafe_wrap(Array, p, dims) : unsafe_wrap(CuArray, CuPtr{T}(p), dims)
    owner.destroy == C_NULL || finalizer(Returns(owner), storage(array))
    return array
end

function wrap_strided(p::Ptr{T}, device::Int, owner::Core.Resource, dims::Dims, strides::Dims, is_writable::Bool) where {T}
    reaches = map((n, stride) -> prod(dims) == 0 ? 0 : (n - 1) * stride, dims, strides)
    below, above = sum(min.(reaches, 0); init=0), sum(max.(reaches, 0); init=0)
    memory = wrap_dense(p + below * sizeof(T), device, owner, (prod(dims) == 0 ? 0 : above - below + 1,))
    return Window{is_writable}(memory, 1 - below, dims, strides)
end

has_plain_elements(a::AbstractArray) = eltype(a) in ELEMENT_TYPES && ndims(a) <= MAX_DIMS
is_describable(a) = a isa AbstractArray && has_plain_elements(a) && has_strides(a)

# Names the form that the Python package gives a value.
python_kind(_) = "value"
python_kind(::Nothing) = "none"
python_kind(::Bool) = "bool"
python_kind(::Base.BitInteger) = "int"
python_kind(::Base.IEEEFloat) = "float"
python_kind(::Complex{<:Base.IEEEFloat}) = "complex"
python_kind(s::AbstractString) = '\0' in s ? "value" : "str"
python_kind(::Tuple) = "tuple"
python_kind(a::AbstractArray) = is_describable(a) ? "array" : has_plain_elements(a) && !is_on_device(a) ? "computed" : "value"

has_strides(a) = a isa Union{Array,CuArray,Window}
has_strides(a::Union{SubArray,Base.ReshapedArray}) = a isa StridedArray && has_strides(parent(a))

first_element(a::Array) = a.ptr
first_element(a::CuArray) = pointer(a).address  # which makes the current stream wait for the array's last use
first_element(a::Base.ReshapedArray) = first_element(parent(a))
first_element(v::SubArray) = first_element(parent(v)) + Base.first_element_bytes(v)
first_element(w::Window{T}) where {T} = first_element(w.memory) + (w.origin - 1) * sizeof(T)

is_on_device(a::AbstractArray) = !Base.is_local(a)
padded(numbers::Dims) = ntuple(d -> d <= length(numbers) ? numbers[d] : 0, MAX_DIMS)

# Gives what must stay alive for the description to stay true.
function describe(a, place::Ptr{UInt8})
    is_describable(a) ||
        throw(ArgumentError("a $(typeof(a)) is not a strided array of a kiln_type with up to $MAX_DIMS dimensions"))
    device = is_on_device(a) && CUDA.backend() === :cuda ? CUDA.device(innermost(a)).ordinal : HOST
    type = findfirst(==(eltype(a)), ELEMENT_TYPES) - 1
    steps = a isa Window ? a.strides : strides(a)
    unsafe_store!(Ptr{Description}(place), Description(first_element(a), type, device, ndims(a), padded(size(a)), padded(steps),
                                                       true, a isa Window{<:Any,<:Any,false}))
    return storage(innermost(a))
end

function set_stream(device::Int, handle::Ptr{UInt8})
    CUDA.device!(device)
    CUDA.stream!(CUDA.unsafe_stream(Ptr{Cvoid}(handle)))
    return nothing
end

# kiln_grid
struct Grid
    blocks::Dims{3}
    threads::Dims{3}
    shared_bytes::Int
end

grid_extents((x, y, z)::Dims{3}) = (x, y == 0 ? 1 : y, z == 0 ? 1 : z)

function launch(place::Ptr{UInt8}, kernel, args...)
    grid = unsafe_load(Ptr{Grid}(place))
    CUDA.@cuda blocks=grid_extents(grid.blocks) threads=grid_extents(grid.threads) shmem=grid.shared_bytes kernel(args...)
    return nothing
end

# Whether `x` reaches a kernel in the same form each time.
is_repeatable(x) = isbits(x) || x isa Union{CuArray,Window{<:Any,<:Any,<:Any,<:CuArray}}

# The arguments of `Core.kernel_launch` for a launch that can be repeated. Any other is made at once.
function plan_or_launch(place::Ptr{UInt8}, kernel, args...)
    all(is_repeatable, (kernel, args...)) || return launch(place, kernel, args...)
    grid, stream = unsafe_load(Ptr{Grid}(place)), CUDA.stream()
    shape = CUDA.launch_shape(grid_extents(grid.blocks), grid_extents(grid.threads), grid.shared_bytes, stream, false)
    call = CUDA.convert_arguments(CUDA.KernelAdaptor(stream), (kernel, args...))
    isbits(call) || return launch(place, kernel, args...)
    return (CUDA.compile_call(stream.device, CUDA.default_options(), call, kernel, args), shape, call...)
end

throw_refusal() = CUDA.checked(false)

synchronize() = (CUDA.synchronize(); nothing)
finish_writes(a) = is_on_device(a) ? (first_element(a); synchronize()) : nothing

function device_after_waiting(must_wait::Bool)
    must_wait && CUDA.device_synchronize()
    return CUDA.device().ordinal
end
