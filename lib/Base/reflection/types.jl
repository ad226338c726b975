# What kind of type a type is, and how types relate.

isconcretetype(T) = Core.type_is(T, :concrete)
isabstracttype(T) = Core.type_is(T, :abstract)
isprimitivetype(T) = Core.type_is(T, :primitive)
isstructtype(T) = Core.type_is(T, :struct)
ismutabletype(T) = Core.type_is(T, :mutable)
isbitstype(T) = Core.type_is(T, :bits)
issingletontype(T) = Core.type_is(T, :singleton)
has_free_typevars(T) = Core.type_is(T, :open)
allocatedinline(T::Type) = isbitstype(T)
datatype_haspadding(T::DataType) = Core.type_is(T, :padded)
datatype_alignment(T::DataType) = Core.property(T, :alignment)

isbits(x) = Core.type_is(typeof(x), :bits)
ismutable(x) = Core.type_is(typeof(x), :mutable)
isimmutable(x) = !ismutable(x)

sizeof(x) = isbits(x) ? Core.sizeof(typeof(x)) : Core.sizeof(x)
sizeof(r::AbstractRange) = Core.sizeof(r)
aligned_sizeof(T::Type) = Core.stride_of(T)

(==)(A::Type, B::Type) = A <: B && B <: A

@foldable unwrap_unionall(T) = T isa UnionAll ? unwrap_unionall(Core.property(T, :body)) : T
@foldable rewrap_unionall(T, like) = like isa UnionAll ? UnionAll(like.var, rewrap_unionall(T, like.body)) : T

isvarargtype(T) = T isa Core.TypeofVararg
unwrapva(T) = isvarargtype(T) ? T.T : T
@foldable isType(T) = T isa DataType && T.name === typename(Type)

@foldable function isvatuple(T)
    body = unwrap_unionall(T)
    body isa DataType || return false
    params = Core.property(body, :parameters)
    return nfields(params) > 0 && isvarargtype(last(params))
end

@foldable function isdispatchtuple(T)
    T isa DataType && T <: Tuple && !has_free_typevars(T) || return false
    return all(P -> isType(P) || (isconcretetype(P) && !(P <: Type)), Core.property(T, :parameters))
end

@foldable function typename(T::Type)
    body = unwrap_unionall(T)
    body isa DataType && return body.name
    body isa Union && typename(body.a) === typename(body.b) && return typename(body.a)
    error("typename does not apply to ", T)
end

supertype(T::DataType) = Core.property(T, :super)
@foldable supertype(T::UnionAll) = UnionAll(T.var, supertype(T.body))
@foldable supertypes(T::Type) = T === Any ? (Any,) : (T, supertypes(supertype(T))...)

typeintersect(A, B) = Core.type_intersect(A, B)

typejoin() = Union{}
typejoin(T) = T
typejoin(A, B) = Core.type_join(A, B)
typejoin(A, B, C, others...) = typejoin(typejoin(A, B), C, others...)

# Like `typejoin`, but Nothing and Missing stay apart in a union.
@foldable function promote_typejoin(A, B)
    joined = typejoin(present_type(A), present_type(B))
    return Union{joined,absent_type(A),absent_type(B)}
end

# `T` without those of its members that are subtypes of `S`.
@foldable function typesplit(T, S)
    T <: S && return Union{}
    return T isa Union ? Union{typesplit(T.a, S),typesplit(T.b, S)} : T
end

uniontypes(T) = T === Union{} ? Any[] : T isa Union ? pushfirst!(uniontypes(T.b), T.a) : Any[T]

@foldable tuple_type_head(T::Type) = fieldtype(T, 1)

@foldable function tuple_type_tail(T::Type)
    T isa UnionAll && return UnionAll(T.var, tuple_type_tail(T.body))
    T isa Union && return Union{tuple_type_tail(T.a),tuple_type_tail(T.b)}
    params = Core.property(T, :parameters)
    return nfields(params) == 1 && isvarargtype(params[1]) ? Tuple{Vararg{params[1].T}} : Tuple{tail(params)...}
end

@foldable tuple_type_cons(S::Type, T::Type) = Tuple{S,T.parameters...}

function subtypes(T::Type)
    found = Any[]
    isabstracttype(T) || return found
    for m in reachable_modules(), name in names(m; all=true)
        isconst(m, name) && isdefined(m, name) || continue
        S = getglobal(m, name)
        declares(m, name, S) && S !== Any && typename(supertype(S)) === typename(T) || continue
        common = typeintersect(S, T)
        common === Union{} || push!(found, common)
    end
    return sort!(found; by=string)
end

# Whether `m.name` is the declaration of the type `S`, and not another name for it.
function declares(m::Module, name::Symbol, S)
    S isa Type && unwrap_unionall(S) isa DataType || return false
    return typename(S).module === m && typename(S).name === name
end
