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

function deepcopy_internal(a::Union{Array,Memory}, seen::IdDict)
    haskey(seen, a) && return seen[a]
    result = seen[a] = copy(a)
    isbitstype(eltype(a)) && return result
    for i in 1:length(a)
        isassigned(a, i) && (result[i] = deepcopy_internal(a[i], seen))
    end
    return result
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
