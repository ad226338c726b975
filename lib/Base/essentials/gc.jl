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

macro preserve(args...)
    kept = map(esc, Base.front(args))
    return quote
        local result = $(esc(args[end]))
        Core.keep_alive($(kept...))
        result
    end
end

end
