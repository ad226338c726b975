# Values that are computed at their first use: once for the process, for each task, or for each thread.

mutable struct OncePerProcess{T,F} <: Function
    value::Union{Nothing,Some{T}}
    const initializer::F
    const lock::ReentrantLock
end
OncePerProcess{T}(initializer::F) where {T,F} = OncePerProcess{T,F}(nothing, initializer, ReentrantLock())

function (once::OncePerProcess{T})() where {T}
    once.value === nothing && @lock once.lock once.value === nothing && (once.value = Some{T}(once.initializer()))
    return something(once.value)
end

mutable struct OncePerTask{T,F} <: Function
    const initializer::F
end
OncePerTask{T}(initializer::F) where {T,F} = OncePerTask{T,F}(initializer)
(once::OncePerTask{T})() where {T} = get!(once.initializer, task_local_storage(), once)::T

struct OncePerThread{T,F} <: Function
    values::Dict{Int,T}
    initializer::F
end
OncePerThread{T}(initializer::F) where {T,F} = OncePerThread{T,F}(Dict{Int,T}(), initializer)
(once::OncePerThread)() = once[Threads.threadid()]
getindex(once::OncePerThread, thread::Integer) = get!(once.initializer, once.values, thread)

for Once in (:OncePerProcess, :OncePerTask, :OncePerThread)
    @eval $Once(initializer) = $Once{Core.return_type(initializer, Tuple{})}(initializer)
end
