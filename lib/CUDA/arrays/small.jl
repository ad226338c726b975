# Small operations on the CPU backend run as host code on the same memory, which spares a wait for the C compiler.
#
# Only those that are made wholly of the library's own pure functions and types do: a program's code may mean
# something else in a kernel, or be refused there. Where host code throws, as `sqrt(-1)` does, the kernel runs after all.

# The most elements that count as small. Zero makes every operation a kernel.
const SMALL = Ref(4096)

const PURE_MODULES = (:Core, :Base, :CUDA, :LinearAlgebra, :Statistics)
const ImpureFunction = Union{map(typeof, (rand, randn, print, println, show, display, time, time_ns, sleep))...}

is_library_made(other) = true
is_library_made(T::Union) = is_library_made(T.a) && is_library_made(T.b)
is_library_made(T::UnionAll) = is_library_made(T.body)

function is_library_made(T::DataType)
    (T === DataType || T === UnionAll || T === Function) && return false  # a field that may hold anyone's
    nameof(Base.moduleroot(parentmodule(T))) in PURE_MODULES || return false
    return !(T <: ImpureFunction) && all(is_library_made, T.parameters)
end

@generated has_library_type(x) = is_library_made(x)

# A graph, a profile or a code listing has to see a kernel.
is_watched() = CUDA.PROCESS.on_compile !== nothing || CUDA.PROCESS.profile !== nothing || CUDA.is_capturing()

struct HostAdaptor end
Adapt.adapt_storage(::HostAdaptor, a::CuArray) = unsafe_wrap(Array, CUDA.address_on(stream(), a), size(a))

# Whether `work(args...)` was run on the host, to its end. If it throws, it must have changed nothing that it reads.
@inline function ran_on_host(work::F, count::Int, args...) where {F}
    return !is_wide() && count <= SMALL[] && has_library_type(args) && !is_watched() && try_on_host(work, args)
end

@noinline function try_on_host(work::F, args::Tuple) where {F}
    try
        GC.@preserve args work(Adapt.adapt(HostAdaptor(), args)...)
        return true
    catch e
        e isa InterruptException && rethrow()
        return false
    end
end

function store_on_host!(dest::AbstractArray{T}, tree::Broadcasted) where {T}
    Base.copy_elements!(dest, Broadcast.run_loop!(Array{T}(undef, size(dest)), tree))
end

function fold_on_host!(dest::AbstractArray, fold::Fold, init, lines::Lines)
    totals = Base.copy_elements!(Vector{eltype(dest)}(undef, length(dest)), dest)
    for k in 0:(lines.after-1), i in 0:(lines.before-1)
        total = fold_run(fold, linear_index(lines, i, 0, k), lines.before, lines.along, Val(8))
        deliver!(totals, i + k * lines.before + 1, fold, init, total)
    end
    Base.copy_elements!(dest, totals)
end

function scan_on_host!(dest, fold::Fold{T}, init, lines::Lines) where {T}
    for position in 0:(lines.before*lines.after-1)
        scan_chunk!(dest, fold, init, T[], Chunked(lines, lines.along), position)
    end
end

sort_on_host!(items::Vector, order, segment::Int) =
    copyto!(items, Base.sort_lines!(reshape(copy(items), segment, :), 1, order))
