# Copying a value with everything that it refers to. `seen` maps objects to their copies, so sharing and cycles survive.

deepcopy(x) = isbits(x) ? x : deepcopy_internal(x, IdDict())::typeof(x)

const NeverCopied = Union{Symbol,String,Type,TypeVar,Core.TypeName,Core.TypeofVararg,Method,Core.Code,Core.Resource}

deepcopy_internal(x::NeverCopied, seen::IdDict) = x
deepcopy_internal(::Module, seen::IdDict) = error("deepcopy of Modules not supported")

function deepcopy_internal(x, seen::IdDict)
    isbits(x) && return x
    ismutable(x) && return haskey(seen, x) ? seen[x] : deepcopy_mutable(x, seen)
    fields = Any[]
    for i in 1:nfields(x)
        isdefined(x, i) || break
        push!(fields, deepcopy_internal(getfield(x, i), seen))
    end
    return Core.new(typeof(x), fields...)
end

function deepcopy_mutable(x, seen::IdDict)
    result = seen[x] = Core.new(typeof(x))
    for i in 1:nfields(x)
        isdefined(x, i) && Core.init_field!(result, i, deepcopy_internal(getfield(x, i), seen))
    end
    return result
end

function deepcopy_internal(mem::Memory, seen::IdDict)
    haskey(seen, mem) && return seen[mem]
    result = seen[mem] = duplicate(mem)
    return deepcopy_elements!(result, seen)
end

# Arrays that share their memory, as `reshape` and `vec` make them do, share its copy.
function deepcopy_internal(a::Array, seen::IdDict)
    haskey(seen, a) && return seen[a]
    length(a) > length(a.mem) && return seen[a] = copy(a)  # plain bits in foreign memory
    is_new = !haskey(seen, a.mem)
    mem = is_new ? (seen[a.mem] = duplicate(a.mem)) : seen[a.mem]
    result = seen[a] = Core.new(typeof(a), isempty(a) ? mem.ptr : mem.ptr + (a.ptr - a.mem.ptr), mem, size(a))
    is_new && deepcopy_elements!(mem, seen)
    return result
end

function duplicate(mem::Memory)
    result = Core.memory_new(typeof(mem), length(mem))
    GC.@preserve mem Core.memory_copy!(result.ptr, mem.ptr, length(mem))
    return result
end

function deepcopy_elements!(mem::Memory{T}, seen::IdDict) where {T}
    for i in 1:(isbitstype(T) ? 0 : length(mem))
        isassigned(mem, i) && (mem[i] = deepcopy_internal(mem[i], seen))
    end
    return mem
end

# A copied key may hash differently, so the table is built again.
function deepcopy_internal(d::HashDict, seen::IdDict)
    haskey(seen, d) && return seen[d]
    result = seen[d] = typeof(d)()
    for (key, x) in d
        result[deepcopy_internal(key, seen)] = deepcopy_internal(x, seen)
    end
    return result
end
