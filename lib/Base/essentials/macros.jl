# The macros that annotate methods and control evaluation.

is_signature(ex) = isexpr(ex, :call) || ((isexpr(ex, :where) || isexpr(ex, :(::))) && is_signature(ex.args[1]))

# The method definition in `ex`, looking through other macros; `nothing` if it has none.
function find_definition(ex)
    ex isa Expr || return nothing
    head = ex.head
    if head === :function || head === :(->) || (head === :(=) && is_signature(ex.args[1]))
        return length(ex.args) == 2 ? ex : nothing
    end
    is_wrapper = head === :macrocall || head === :escape || head === :global || head === :local ||
                 (head === :block && length(ex.args) == 2 && ex.args[1] isa LineNumberNode)
    return is_wrapper ? find_definition(ex.args[end]) : nothing
end

# Marks the method that `ex` defines. On a call, an annotation is only a hint, and is dropped.
function pushmeta!(ex, name::Symbol)
    definition = find_definition(ex)
    definition === nothing && return ex
    body = definition.args[2]
    if isexpr(body, :block)
        body.args = Any[Expr(:meta, name), body.args...]
    else
        definition.args[2] = Expr(:block, Expr(:meta, name), body)
    end
    return ex
end

function mark_definition(ex, name::Symbol)
    find_definition(ex) === nothing && error("@", name, " must be followed by a method definition")
    return esc(pushmeta!(ex, name))
end

macro inline(ex)
    return esc(pushmeta!(ex, :inline))
end

macro noinline(ex)
    return esc(pushmeta!(ex, :noinline))
end

macro propagate_inbounds(ex)
    return mark_definition(pushmeta!(ex, :inline), :propagate_inbounds)
end

macro _propagate_inbounds_meta()
    return Expr(:block, Expr(:meta, :inline), Expr(:meta, :propagate_inbounds))
end

# A method that only kernels see, and that wins there.
macro device(ex)
    return mark_definition(ex, :device)
end

# A pure method that terminates, which inference may run when its arguments are constants.
macro foldable(ex)
    return mark_definition(ex, :foldable)
end

macro pure(ex)
    return mark_definition(ex, :foldable)
end

macro assume_effects(settings...)
    ex = settings[end]
    ex isa QuoteNode && return nothing
    for setting in settings
        if setting isa QuoteNode && (setting.value === :foldable || setting.value === :total)
            return esc(pushmeta!(ex, :foldable))
        end
    end
    return esc(ex)
end

macro constprop(setting, ex=nothing)
    return esc(ex)
end

macro generated(ex)
    return mark_definition(ex, :generated)
end

# `if @generated` offers two equivalent bodies, and the ordinary one is taken.
macro generated()
    return false
end

# Every method is specialised, so these only give back the argument that they annotate.
function plain_argument(args::Tuple)
    nfields(args) == 1 || return nothing
    arg = getfield(args, 1)
    return esc(isexpr(arg, :(=)) && !is_signature(arg.args[1]) ? Expr(:kw, arg.args...) : arg)
end

macro nospecialize(args...)
    return plain_argument(args)
end

macro specialize(args...)
    return plain_argument(args)
end

macro nospecializeinfer(ex)
    return esc(ex)
end

# The C compiler vectorises any loop that it can, but no sum is reordered, since every tier must give the same answer.
function simd_loop(loop)
    isexpr(loop, :for) || error("@simd must be followed by a `for` loop")
    return esc(loop)
end

macro simd(loop)
    return simd_loop(loop)
end

macro simd(option, loop)
    option === :ivdep || error("the only option of @simd is `ivdep`")
    return simd_loop(loop)
end

macro eval(ex)
    return esc(Expr(:call, GlobalRef(Core, :eval), __module__, Expr(:quote, ex)))
end

macro eval(mod, ex)
    return esc(Expr(:call, GlobalRef(Core, :eval), mod, Expr(:quote, ex)))
end

# The branch of a conditional that holds now.
function static_branch(mod::Module, ex::Expr)
    holds = Core.eval(mod, ex.args[1])::Bool
    ex.head === :&& && return holds ? ex.args[2] : false
    ex.head === :|| && return holds ? true : ex.args[2]
    holds && return ex.args[2]
    length(ex.args) == 2 && return nothing
    otherwise = ex.args[3]
    return isexpr(otherwise, :elseif) ? static_branch(mod, otherwise) : otherwise
end

macro static(ex)
    isexpr(ex, :if) || isexpr(ex, :&&) || isexpr(ex, :||) || throw(ArgumentError("@static needs a conditional"))
    return esc(static_branch(__module__, ex))
end

macro label(name::Symbol)
    return esc(Expr(:symboliclabel, name))
end

macro goto(name::Symbol)
    return esc(Expr(:symbolicgoto, name))
end

macro gensym(names::Symbol...)
    block = Expr(:block)
    for name in names
        push!(block.args, Expr(:(=), esc(name), Expr(:call, gensym, QuoteNode(name))))
    end
    push!(block.args, nothing)
    return block
end

macro __MODULE__()
    return __module__
end
