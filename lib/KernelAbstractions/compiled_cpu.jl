# Where `@cuda` kernels run on the CPU, a large launch on `CPU()` goes the same way, and so uses all cores and vectors.
# It falls back on host code if its arguments are not plain data, or if it does what a compiled kernel cannot.

const LEAST_COMPILED = 2^14 # work-items; fewer are done before a compiler would be
const MOST_IN_BLOCK = 1024

const needs_host_code = Set{Type}() # of (f, args...)

# The device is the CPU, so it can use an Array's memory where it is.
struct InPlace
    wrapped::Vector{Any} # while these live, `--check` knows the memory for an array's
end

function Adapt.adapt_storage(to::InPlace, a::Array{T,N}) where {T,N}
    isbitstype(T) || return a
    push!(to.wrapped, unsafe_wrap(CUDA.CuArray{T,N}, CUDA.CuPtr{T}(pointer(a)), size(a)))
    return CUDA.device_array(Val(CUDA.AS.Global), pointer(a), size(a))
end

is_plain(x) = isbits(x) || x isa Type

function run_compiled(f, range, group, args::Tuple)
    CUDA.is_cpu() || return false
    in_place = InPlace([])
    call = adapt(in_place, (f, args...))
    all(is_plain, call) && !(typeof(call) in needs_host_code) || return false
    try
        launch_on_device(call[1], range, group, tail(call), CUDA.MAX_SCRATCH_BYTES) # temporaries stand in for the heap
    catch e
        e isa Union{Core.KernelCompileError,MethodError} || rethrow()
        push!(needs_host_code, typeof(call))
        return false
    end
    GC.@preserve f args in_place synchronize()
    return true
end

function launch(::CPU, f, range, group, args::Tuple)
    is_suited = prod(extent(range)) >= LEAST_COMPILED && prod(extent(group)) <= MOST_IN_BLOCK
    is_suited && run_compiled(f, range, group, args) || run_as_host_code(f, range, group, args)
    return nothing
end
