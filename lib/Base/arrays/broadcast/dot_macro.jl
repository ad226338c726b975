# `@.`, which puts a dot on every call, operator and assignment.

dotted(x) = x

function dotted(ex::Expr)
    head = ex.head
    head === :$ && return ex.args[1]
    head === :quote && return ex
    result = if head === :call
        dotted_call(ex)
    elseif head === :comparison
        Expr(head, map(k -> iseven(k) ? dotted_operator(ex.args[k]) : dotted(ex.args[k]), 1:length(ex.args))...)
    elseif head === :let || head === :for
        Expr(head, undotted_bindings(ex.args[1]), dotted(ex.args[2]))
    elseif head === :generator || head === :filter
        Expr(head, dotted(ex.args[1]), map(undotted_bindings, ex.args[2:end])...)
    elseif head in (:(=), :function, :macro) && is_signature(ex.args[1])
        Expr(head, ex.args[1], dotted(ex.args[2]))
    elseif head === :<: || head === :>:
        Expr(:call, dotted_operator(head), map(dotted, ex.args)...)
    elseif head === :&& || head === :|| || is_assignment(head)
        Expr(dotted_operator(head), map(dotted, ex.args)...)
    else
        map_args(dotted, ex)
    end
    result.span = ex.span
    return result
end

dotted_operator(op) = op isa Symbol && !startswith(String(op), '.') ? Symbol('.', op) : op

function dotted_call(ex::Expr)
    f, args = ex.args[1], map(dotted, ex.args[2:end])
    isexpr(f, :$) && return Expr(:call, f.args[1], args...)
    f isa GlobalRef && f.mod === Base && return Expr(:call, f, args...)     # what `@views` made of an indexing
    if f isa Symbol && Base.isoperator(f)
        f === :(:) && return Expr(:call, f, args...)
        f !== :.. && startswith(String(f), '.') && return Expr(:call, f, args...)
    end
    return Expr(:., dotted(f), Expr(:tuple, args...))
end

# The `=` of `let` and `for` binds a name.
function undotted_bindings(x)
    isexpr(x, :block) && return map_args(undotted_bindings, x)
    return isexpr(x, :(=)) ? Expr(:(=), x.args[1], dotted(x.args[2])) : dotted(x)
end

macro __dot__(ex)
    return esc(dotted(ex))
end
