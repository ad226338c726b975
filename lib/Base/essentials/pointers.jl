# Pointers, references, and the conversions that `ccall` applies to its arguments.

const Cvoid = Nothing
const Cchar = Int8
const Cuchar = UInt8
const Cshort = Int16
const Cushort = UInt16
const Cint = Int32
const Cuint = UInt32
const Clong = Int64
const Culong = UInt64
const Clonglong = Int64
const Culonglong = UInt64
const Cintmax_t = Int64
const Cuintmax_t = UInt64
const Csize_t = UInt64
const Cssize_t = Int64
const Cptrdiff_t = Int64
const Coff_t = Int64
const Cwchar_t = Int32
const Cfloat = Float32
const Cdouble = Float64

Ptr{T}(address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
Ptr{T}() where {T} = bitcast(Ptr{T}, 0)
Int64(p::Ptr) = bitcast(Int64, p)
UInt64(p::Ptr) = bitcast(UInt64, p)
const C_NULL = Ptr{Nothing}(0)

convert(::Type{Ptr{T}}, p::Ptr{T}) where {T} = p
convert(::Type{Ptr{T}}, p::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, p)
convert(::Type{T}, p::Ptr) where {T<:Integer} = T(UInt(p))
eltype(::Type{<:Ref{T}}) where {T} = @isdefined(T) ? T : Any

(==)(p::Ptr, q::Ptr) = eq_int(UInt(p), UInt(q))
(<)(p::Ptr, q::Ptr) = lt_int(UInt(p), UInt(q))
(<=)(p::Ptr, q::Ptr) = le_int(UInt(p), UInt(q))
isless(p::Ptr, q::Ptr) = p < q
(-)(p::Ptr, q::Ptr) = sub_int(UInt(p), UInt(q))
(+)(p::Ptr, bytes::Integer) = add_ptr(p, cast_number(Int, bytes))
(+)(bytes::Integer, p::Ptr) = p + bytes
(-)(p::Ptr, bytes::Integer) = add_ptr(p, -cast_number(Int, bytes))

unsafe_load(p::Ptr, i::Integer=1) = Core.load(nothing, p, sub_int(cast_number(Int, i), 1))

function unsafe_store!(p::Ptr{T}, x, i::Integer=1) where {T}
    Core.store!(nothing, p, sub_int(cast_number(Int, i), 1), convert(T, x))
    return p
end

function unsafe_copyto!(destination::Ptr{T}, source::Ptr{T}, count::Integer) where {T}
    Core.memory_copy!(destination, source, convert(Int, count))
    return destination
end

function pointer_from_objref(x)
    ismutable(x) || error("pointer_from_objref cannot be used on immutable objects")
    Core.expose(x)
    return Ptr{Nothing}(Core.data_pointer(x))
end

mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new{T}()
    RefValue{T}(x) where {T} = new{T}(x)
end
RefValue(x::T) where {T} = RefValue{T}(x)

# Refers to one element of an array.
struct RefArray{T,A<:AbstractArray{T}} <: Ref{T}
    x::A
    i::Int
end

Ref(x) = RefValue(x)
Ref(a::AbstractArray{T}, i::Integer) where {T} = RefArray{T,typeof(a)}(a, i)
Ref(p::Ptr, i::Integer) = element_pointer(p, convert(Int, i) - 1)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

getindex(r::RefValue) = getfield(r, :x)
setindex!(r::RefValue{T}, x) where {T} = (setfield!(r, :x, x isa T ? x : convert(T, x)); r)
isassigned(r::RefValue) = isdefined(r, :x)
getindex(r::RefArray) = r.x[r.i]
setindex!(r::RefArray, x) = (r.x[r.i] = x; r)
isassigned(r::RefArray) = isassigned(r.x, r.i)

# A reference is a collection of one item with no dimensions, which makes it a scalar to broadcasting.
size(::Ref) = ()
axes(::Ref) = ()
length(::Ref) = 1
isempty(::Ref) = false
ndims(::Ref) = 0
ndims(::Type{<:Ref}) = 0
iterate(r::Ref) = (r[], nothing)
iterate(r::Ref, _) = nothing
IteratorSize(::Type{<:Ref}) = HasShape{0}()

convert(::Type{Ref{T}}, x) where {T} = RefValue{T}(x)
convert(::Type{Ref{T}}, r::Ref{T}) where {T} = r
convert(::Type{Ref{T}}, a::AbstractArray{T}) where {T} = Ref(a, 1)

# `ccall` keeps the result of `cconvert` alive, and passes what `unsafe_convert` makes of it.
cconvert(::Type{T}, x) where {T} = x isa T ? x : convert(T, x)
cconvert(::Type{<:Ptr}, x) = x
unsafe_convert(::Type{T}, x::T) where {T} = x
unsafe_convert(::Type{Ptr{T}}, p::Ptr) where {T} = bitcast(Ptr{T}, p)
unsafe_convert(::Type{Ptr{T}}, p::Ptr{T}) where {T} = p
unsafe_convert(::Type{Ptr{T}}, a::Union{Array,Memory}) where {T} = bitcast(Ptr{T}, getfield(a, :ptr))
unsafe_convert(::Type{Ptr{T}}, r::Union{RefValue,RefArray}) where {T} = bitcast(Ptr{T}, referent_address(r))
unsafe_convert(::Type{Ref{T}}, r::Ref{T}) where {T} = unsafe_convert(Ptr{T}, r)

# C sees the fields of a struct that is not stored in place, such as a mutable one, and not the reference to it.
is_stored_apart(::Type{T}) where {T} = Core.type_is(T, :concrete) && !Core.type_is(T, :bits)
referent_address(r::RefValue{T}) where {T} = Core.data_pointer(is_stored_apart(T) ? r[] : r)
referent_address(r::RefArray{T}) where {T} = is_stored_apart(T) ? Core.data_pointer(r[]) : pointer(r.x, r.i)

# A pointer to text that ends with a NUL.
primitive type Cstring 64 end
Cstring(p::Union{Ptr{UInt8},Ptr{Int8},Ptr{Nothing}}) = bitcast(Cstring, p)
Ptr{T}(s::Cstring) where {T} = bitcast(Ptr{T}, s)
pointer(s::Cstring) = bitcast(Ptr{Cchar}, s)
convert(::Type{Cstring}, p::Union{Ptr{UInt8},Ptr{Int8},Ptr{Nothing}}) = Cstring(p)
convert(::Type{Ptr{T}}, s::Cstring) where {T} = Ptr{T}(s)
unsafe_convert(::Type{Ptr{T}}, s::Cstring) where {T} = Ptr{T}(s)
(==)(s::Cstring, p::Ptr) = pointer(s) == p
(==)(p::Ptr, s::Cstring) = pointer(s) == p
