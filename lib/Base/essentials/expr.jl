# The constructors of syntax trees, and the few macros that vectors need. They use primitives alone.

# An array over the whole of `mem`.
array_over(mem::Memory{T}, dims::Dims{N}) where {T,N} = Core.new(Array{T,N}, getfield(mem, :ptr), mem, dims)

function Expr(head::Symbol, args...)
    count = nfields(args)
    mem = Core.memory_new(Memory{Any}, count)
    items = getfield(mem, :ptr)
    i = 0
    while lt_int(i, count)
        Core.store!(mem, items, i, getfield(args, add_int(i, 1)))
        i = add_int(i, 1)
    end
    return Core.new(Expr, head, Core.new(Vector{Any}, items, mem, (count,)), 0x0000000000000000)
end

QuoteNode(value) = Core.new(QuoteNode, value)
LineNumberNode(line::Int, file::Union{Symbol,Nothing}=nothing) = Core.new(LineNumberNode, line, file)
LineNumberNode(line::Int, file::String) = LineNumberNode(line, Symbol(file))
GlobalRef(mod::Module, name::Symbol) = Core.new(GlobalRef, mod, name)

esc(ex) = Expr(:escape, ex)

isexpr(ex, head::Symbol) = ex isa Expr && ex.head === head
isexpr(ex, heads) = ex isa Expr && ex.head in heads
isexpr(ex, heads, count::Int) = isexpr(ex, heads) && length(ex.args) == count

macro inline()
    return Expr(:meta, :inline)
end

macro noinline()
    return Expr(:meta, :noinline)
end

macro inbounds(body)
    return Expr(:inbounds, esc(body))
end

macro boundscheck(check)
    return Expr(:if, Expr(:boundscheck), esc(check))
end

macro isdefined(name::Symbol)
    return esc(Expr(:isdefined, name))
end
