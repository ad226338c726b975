# Graphs: work that is recorded once and launched many times.

is_capturing(s::CuStream=stream()) = @native stream_is_capturing(s::Handle)::Bool

"""
    capture(f)

Record the work that `f()` gives the task's stream, without running it. The graph keeps the arrays that the work uses.
With `throw_error=false`, work that cannot be recorded gives `nothing`.
"""
function capture(f::Function; flags=nothing, throw_error::Bool=true)
    s = stream()
    checked(@native stream_begin_capture(s::Handle)::Bool)
    try
        f()
    catch e
        abandoned = @native stream_end_capture(s::Handle)::Handle
        abandoned == C_NULL || @native graph_free(abandoned::Handle)::Cvoid
        !throw_error && e isa CuError && return nothing
        rethrow()
    end
    return CuGraph(owning(:graph_free, @native stream_end_capture(s::Handle)::Handle))
end

instantiate(graph::CuGraph) = CuGraphExec(owning(:replay_free, @native replay_new(graph::Handle)::Handle))

launch(exec::CuGraphExec, s::CuStream=stream()) = checked(@native replay_launch(exec::Handle, s::Handle)::Bool)

"Give `exec` the arguments of a graph that has the same shape, and say whether that worked."
function update(exec::CuGraphExec, graph::CuGraph; throw_error::Bool=true)
    ok = @native replay_update(exec::Handle, graph::Handle)::Bool
    ok || (!throw_error && last_error_code() == ERROR_GRAPH_EXEC_UPDATE_FAILURE) || throw_device_error()
    return ok
end

function run_captured(f::Function, previous::Ref{Union{Nothing,CuGraphExec}})
    graph = capture(f)
    if previous[] === nothing || !update(previous[], graph; throw_error=false)
        previous[] = instantiate(graph)
    end
    launch(previous[])
end

"""
    @captured expression

Record the expression's work and launch it as one graph, which is updated in place each time round.
"""
macro captured(ex)
    return :(run_captured(() -> $(esc(ex)), $(Ref{Union{Nothing,CuGraphExec}}(nothing))))
end
