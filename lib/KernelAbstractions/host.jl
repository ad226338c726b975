# Runs a kernel as host code, so that it may do anything that a function may.
#
# A group's work-items run one after another. One that meets a barrier stays where it is, and a new task carries on with
# the rest, so a kernel without barriers is a plain loop.

mutable struct HostGroup
    const size::Int
    started::Int
    running::Int # started, and neither finished nor at the barrier
    const barrier::Condition
    const helpers::Vector{Task}
    const memory::Dict{Any,Any} # by call site of @localmem
    work::Any
end

const GROUP_KEY = :kernel_abstractions_group

current_group() = get(() -> error("this works only inside a @kernel"), task_local_storage(), GROUP_KEY)::HostGroup

function local_memory(::Type{T}, dims, site::Val) where {T}
    shape = CUDA.as_dims(dims)
    return get!(() -> Array{T}(undef, shape), current_group().memory, (site, T, shape))::Array{T,length(shape)}
end

function help(group::HostGroup)
    task_local_storage(GROUP_KEY, group)
    try
        group.work()
    catch e
        abandon(group, e)
        rethrow()
    end
end

function abandon(group::HostGroup, e)
    group.started = group.size
    notify(group.barrier, e; error=true)
end

function barrier()
    group = current_group()
    group.running -= 1
    if group.started < group.size
        push!(group.helpers, schedule(Task(() -> help(group))))
    elseif group.running == 0
        group.running = notify(group.barrier) + 1
        return nothing
    end
    wait(group.barrier)
    return nothing
end

function run_items(f::F, range::Range, size::Size, group_at::Dims{N}, args::Tuple, group::HostGroup) where {F,Range,Size,N}
    while group.started < group.size
        local_at = subscripts(group.started, extent(size))
        group.started += 1
        group.running += 1
        f(HostItem{N,Range,Size}(range, size, group_at, local_at), args...)
        group.running -= 1
    end
    group.running == 0 && !isempty(group.barrier) && (group.running = notify(group.barrier))
    return nothing
end

function join_helpers(group::HostGroup)
    while !isempty(group.helpers)
        helper = popfirst!(group.helpers)
        wait(helper; throw=false)
        istaskfailed(helper) && Core.throw_with_trace(helper.result, helper.backtrace)
    end
end

function run_groups(f, range, size, args::Tuple, group::HostGroup)
    for at in CartesianIndices(map(cld, extent(range), extent(size)))
        group.started = 0
        group.work = () -> run_items(f, range, size, Tuple(at), args, group)
        run_items(f, range, size, Tuple(at), args, group)
        join_helpers(group)
    end
end

function run_as_host_code(f, range, size, args::Tuple)
    group = HostGroup(prod(extent(size)), 0, 0, Condition(), Task[], Dict(), nothing)
    try
        task_local_storage(() -> run_groups(f, range, size, args, group), GROUP_KEY, group)
    catch e
        abandon(group, e)
        rethrow()
    finally
        group.work = nothing
    end
end
