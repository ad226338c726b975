# How much memory a value holds on to.

# The bytes in `x` and in everything that it refers to, counting each object once.
function summarysize(x)
    seen, pending, total = IdSet{Any}(), Any[x], 0
    while !isempty(pending)
        item = pop!(pending)
        item isa Union{Type,Module,Symbol,Method,TypeVar} && continue
        ismutable(item) && in!(item, seen) && continue
        total += Core.sizeof(item)
        push_references!(pending, item)
    end
    return total
end

function push_references!(pending::Vector{Any}, x)
    for i in 1:nfields(x)
        isdefined(x, i) && !isbitstype(fieldtype(typeof(x), i)) && push!(pending, getfield(x, i))
    end
    return pending
end

function push_references!(pending::Vector{Any}, mem::Memory{T}) where {T}
    for i in 1:(isbitstype(T) ? 0 : length(mem))
        isassigned(mem, i) && push!(pending, mem[i])
    end
    return pending
end
