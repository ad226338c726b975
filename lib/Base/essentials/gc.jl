# Object lifetimes. An object is freed at its last use, so only cycles wait for a collection.

function finalizer(f, x)
    ismutable(x) || error("objects of type ", typeof(x), " cannot be finalized because they are not mutable")
    Core.finalizer_add(f, x)
    return x
end

finalize(x) = (Core.finalize(x); nothing)

module GC

const ENABLED = Ref(true)

gc(full::Bool=true) = (ENABLED[] && Core.collect_cycles(); nothing)
safepoint() = nothing

# Gives the previous setting. It governs `gc` alone, since counted objects need no collection.
function enable(on::Bool)
    previous = ENABLED[]
    ENABLED[] = on
    return previous
end

# Whether some path through `ex` visibly never gets to its end.
function may_leave(ex)
    ex isa Expr || return ex === :throw || ex === :error || ex === Symbol("@assert") || ex === Symbol("@goto")
    (ex.head === :return || ex.head === :break || ex.head === :continue) && return true
    for part in ex.args
        may_leave(part) && return true
    end
    return false
end

# A use after the body keeps the objects only on the paths that reach it. If there are others, they are kept for longer.
macro preserve(args...)
    kept = map(esc, Base.front(args))
    exposures = may_leave(args[end]) ? map(x -> :(Core.expose($x)), kept) : ()
    return quote
        $(exposures...)
        local result = $(esc(args[end]))
        Core.keep_alive($(kept...))
        result
    end
end

end
