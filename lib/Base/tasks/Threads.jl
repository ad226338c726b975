# Threaded loops and atomics. A spawned task is an ordinary one, which takes turns with the others.
module Threads

import ..Base: getindex, setindex!, eltype, unsafe_convert, lock, unlock, trylock, islocked, assert_havelock,
    unlockall, relockall
using ..Base: AbstractLock, AtomicScalar, Event, GenericCondition, isexpr, start_expression, task_expression, throw_failures

export @threads, @spawn, nthreads, nthreadpools, threadid, threadpool, Atomic, SpinLock, Event, atomic_cas!, atomic_xchg!,
    atomic_add!, atomic_sub!, atomic_and!, atomic_nand!, atomic_or!, atomic_xor!, atomic_max!, atomic_min!, atomic_fence

const Condition = GenericCondition{ReentrantLock}

nthreads() = Core.thread_count()
maxthreadid() = nthreads()
threadpoolsize(pool::Symbol=:default) = nthreads(pool)
nthreadpools() = 2
ngcthreads() = 1
threadid(task::Task) = task.thread
threadid() = (k = Core.pool_thread(); k === nothing ? threadid(current_task()) : k)
threadpool(_=nothing) = :default

function nthreads(pool::Symbol)
    pool in (:default, :interactive) || throw(ArgumentError("invalid threadpool `$pool`"))
    return pool === :default ? nthreads() : 0
end

# Calls `body(k)` for `k` in `1:n`, each as thread `k`, and waits for them all.
function run_parallel(body, n::Int)
    failures = Core.run_on_pool(body, n)
    failures === nothing && return run_as_tasks(body, 1:n)
    isempty(failures) || run_as_tasks(k -> throw_failure(failures, k), failures[1:3:end])
    return nothing
end

function throw_failure(failures, k::Int)
    at = 3 * findfirst(==(k), failures[1:3:end])
    Core.throw_with_trace(failures[at-1], failures[at])
end

function run_as_tasks(body, threads)
    tasks = [Task(() -> body(k)) for k in threads]
    for (k, task) in zip(threads, tasks)
        task.thread = k
        schedule(task)
    end
    Base.foreach(task -> wait(task; throw=false), tasks)
    throw_failures(tasks)
end

# The `k`th of `n` nearly equal parts of a collection's indices.
function share(items, k::Int, n::Int)
    size, extra = divrem(length(items), n)
    start = firstindex(items) + (k - 1) * size + min(k - 1, extra)
    return start:start+size-(k > extra)
end

function threaded_loop(loop, is_greedy::Bool)
    isexpr(loop, :for) || throw(ArgumentError("@threads requires a `for` loop expression"))
    isexpr(loop.args[1], :(=)) || throw(ArgumentError("nested outer loops are not currently supported by @threads"))
    variable, source = map(esc, loop.args[1].args)
    return :(let items = $(is_greedy ? :(collect($source)) : source), n = nthreads()
        run_parallel(n) do k
            for index in share(items, k, n)
                local $variable = @inbounds items[index]
                $(esc(loop.args[2]))
            end
        end
    end)
end

macro threads(loop)
    return threaded_loop(loop, false)
end

macro threads(kind, loop)
    is_known = kind isa QuoteNode && kind.value in (:static, :dynamic, :greedy)
    is_known || throw(ArgumentError("unsupported schedule argument in @threads"))
    return threaded_loop(loop, kind.value === :greedy)
end

macro spawn(ex)
    return start_expression(task_expression(ex))
end

macro spawn(pool, ex)
    return Expr(:block, esc(pool), start_expression(task_expression(ex)))
end

function foreach(f, channel::Channel; schedule=nothing, ntasks::Integer=nthreads())
    @sync for _ in 1:ntasks
        @spawn Base.foreach(f, channel)
    end
end

mutable struct Atomic{T<:Union{AtomicScalar,Float16,Int128,UInt128}}
    value::T
    Atomic{T}(value=zero(T)) where {T} = new(value)
end
Atomic() = Atomic{Int}()

eltype(::Type{Atomic{T}}) where {T} = T
unsafe_convert(::Type{Ptr{T}}, x::Atomic{T}) where {T} = Core.bitcast(Ptr{T}, Core.data_pointer(x))
getindex(x::Atomic) = Base.load_field(x, :value)
getindex(x::Atomic{T}) where {T<:Base.BitInteger64} = atomic_or!(x, zero(T)) # which native code does without a call
setindex!(x::Atomic{T}, value) where {T} = (atomic_xchg!(x, convert(T, value)); x)

# Each of these gives the old value.
atomic_cas!(x::Atomic{T}, expected::T, desired::T) where {T} = Base.exchange_field!(x, :value, expected, desired)

for (name, op) in ((:add, :+), (:sub, :-), (:and, :&), (:or, :|), (:xor, :xor), (:max, :max), (:min, :min),
                   (:nand, :nand), (:xchg, :((_, new) -> new)))
    f = Symbol(:atomic_, name, :!)
    @eval $f(x::Atomic{T}, value::T) where {T} = first(modifyproperty!(x, :value, $op, value))
    name === :nand && continue
    @eval $f(x::Atomic{T}, value::T) where {T<:Base.BitInteger64} =
        GC.@preserve x Core.atomic!($(QuoteNode(name)), unsafe_convert(Ptr{T}, x), value)
end

atomic_fence() = (atomic_add!(Atomic(), 0); nothing)

struct SpinLock <: AbstractLock
    owned::Atomic{Int}
    SpinLock() = new(Atomic())
end

islocked(l::SpinLock) = l.owned[] != 0
trylock(l::SpinLock) = atomic_xchg!(l.owned, 1) == 0
unlock(l::SpinLock) = atomic_xchg!(l.owned, 0) == 1 ? nothing : error("unlock count must match lock count")
assert_havelock(l::SpinLock) = islocked(l) ? nothing : throw(ConcurrencyViolationError("lock must be held"))
unlockall(l::SpinLock) = unlock(l)
relockall(l::SpinLock, _) = lock(l)

function lock(l::SpinLock)
    while !trylock(l)
        yield()
    end
end

end
