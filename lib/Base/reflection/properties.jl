# The properties of types and methods, which have no fields of their own.

# A list of a type's parameters or field types.
struct SimpleVector
    items::Tuple
end
svec(items...) = SimpleVector(items)

@foldable length(v::SimpleVector) = nfields(v.items)
@foldable getindex(v::SimpleVector, i::Int) = 1 <= i <= length(v) ? getfield(v.items, i) : throw(BoundsError(v, i))
getindex(v::SimpleVector, i::Integer) = v[Int(i)]
getindex(v::SimpleVector, indices::AbstractVector) = SimpleVector(v.items[indices])
firstindex(::SimpleVector) = 1
lastindex(v::SimpleVector) = length(v)
keys(v::SimpleVector) = OneTo(length(v))
eachindex(v::SimpleVector) = keys(v)
iterate(v::SimpleVector, i::Int=1) = i <= length(v) ? (v[i], i + 1) : nothing
@foldable splat_items(v::SimpleVector) = v.items
map(f, v::SimpleVector) = Any[f(x) for x in v]
(==)(a::SimpleVector, b::SimpleVector) = a.items == b.items
hash(v::SimpleVector, h::UInt) = hash(v.items, hash(:svec, h))

getproperty(x::Union{TypeVar,Core.TypeofVararg,Core.TypeName}, name::Symbol) = Core.property(x, name)

@foldable function getproperty(T::Type, name::Symbol)
    T isa DataType || return Core.property(T, name)
    name === :parameters && return SimpleVector(Core.property(T, name))
    name === :types && return SimpleVector(fieldtypes(T))
    name === :hash && return objectid(T) % Int32
    return Core.property(T, name)
end

function getproperty(m::Method, name::Symbol)
    name === :file && return Symbol(functionloc(m)[1])
    name === :line && return functionloc(m)[2]
    return Core.property(m, name)
end

TypeVar(name::Symbol) = Core.typevar(name, Union{}, Any)
TypeVar(name::Symbol, upper) = Core.typevar(name, Union{}, upper)
TypeVar(name::Symbol, lower, upper) = Core.typevar(name, lower, upper)
UnionAll(var::TypeVar, body) = Core.where_type(var, body)

propertynames(x) = fieldnames(typeof(x))
propertynames(x, private::Bool) = propertynames(x)
propertynames(m::Module, private::Bool=false) = names(m; all=private)
propertynames(::DataType) = (:name, :super, :parameters, :types, :instance, :hash)
propertynames(::Union) = (:a, :b)
propertynames(::UnionAll) = (:var, :body)
propertynames(::TypeVar) = (:name, :lb, :ub)
propertynames(::Core.TypeName) = (:name, :module, :singletonname, :names, :wrapper)
propertynames(::Method) = (:name, :module, :file, :line, :sig, :nargs, :isva)

hasproperty(x, name::Symbol) = name in propertynames(x)
