# Finding methods.

struct MethodList <: AbstractVector{Method}
    ms::Vector{Method}
    f::Any
end
size(list::MethodList) = size(list.ms)
getindex(list::MethodList, i::Int) = list.ms[i]

to_tuple_type(T::Type) = T <: Tuple ? T : error("expected tuple type")

function to_tuple_type(types::Union{Tuple,AbstractArray,SimpleVector})
    all(T -> T isa Type || isvarargtype(T), types) || error("argument tuple type must contain only types")
    return Tuple{types...}
end

function signature_type(f, types)
    arguments = to_tuple_type(types)
    return rewrap_unionall(Tuple{Core.Typeof(f),unwrap_unionall(arguments).parameters...}, arguments)
end

morespecific(a::Type, b::Type) = Core.more_specific(a, b)
morespecific(a::Method, b::Method) = morespecific(a.sig, b.sig)

# No method comes after one that it is more specific than.
function by_specificity(candidates)
    ordered = Method[]
    for m in candidates
        at = findfirst(other -> morespecific(m, other), ordered)
        insert!(ordered, something(at, length(ordered) + 1), m)
    end
    return ordered
end

methods(f) = MethodList(by_specificity(Core.methods_of(Core.Typeof(f))), f)
methods(f, modules::Union{Module,AbstractArray{Module},AbstractSet{Module}}) = methods(f, Tuple, modules)

# The methods that some call with arguments of these types reaches.
function methods(f, types, modules=nothing)
    wanted = signature_type(f, types)
    found = filter(m -> typeintersect(m.sig, wanted) !== Union{}, Core.methods_of(Core.Typeof(f)))
    covering = filter(m -> wanted <: m.sig, found)
    filter!(m -> !any(other -> morespecific(other, m), covering), found)
    modules === nothing || filter!(m -> modules isa Module ? m.module === modules : m.module in modules, found)
    return MethodList(by_specificity(found), f)
end

# The one method that takes every call with arguments of these types, or `nothing`.
function covering_method(f, types)
    wanted = signature_type(f, types)
    covering = filter(m -> wanted <: m.sig, Core.methods_of(Core.Typeof(f)))
    at = findfirst(m -> all(other -> other === m || morespecific(m, other), covering), covering)
    return at === nothing ? nothing : covering[at]
end

hasmethod(f, types) = covering_method(f, types) !== nothing

function which(f, types)
    m = covering_method(f, types)
    m === nothing && error("no unique matching method found for the specified argument types")
    return m
end

function functionloc(m::Method)
    file, line = Core.span_place(m.span)
    return file, Int32(line)
end
functionloc(f, types) = functionloc(which(f, types))
functionloc(f) = functionloc(only(methods(f)))

# Code is compiled when it has run enough, so this only says whether the call has a method.
precompile(f, types) = hasmethod(f, types)

function precompile(signature::Type{<:Tuple})
    return any(m -> signature <: m.sig, Core.methods_of(fieldtype(signature, 1)))
end

infer_return_type(f, types) = Core.return_type(f, to_tuple_type(types))

function return_types(f, types=tuple_type_tail(only(methods(f)).sig))
    wanted = signature_type(f, types)
    return Any[infer_return_type(f, tuple_type_tail(typeintersect(wanted, m.sig))) for m in methods(f, types)]
end
