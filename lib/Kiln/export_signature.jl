# From a signature on the command line to the types that a kernel is compiled for, and its launch function's parameters.

const C_TYPES = Dict{Type,String}(
    Bool => "bool", Float32 => "float", Float64 => "double", Float16 => "uint16_t", Char => "uint32_t",
    (T => lowercase(string(T)) * "_t" for T in (Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64))...)

# C's and C++'s keywords that Julia allows as names, and the names that the generated code has taken.
const RESERVED_NAMES = Set(split("""
    alignas alignof and asm auto bool case char class default delete double enum explicit extern float friend goto inline
    int long namespace new not operator or private protected public register restrict short signed sizeof static switch
    template this throw typedef typename typeof union unsigned virtual void volatile xor errno linux unix
    grid memcpy stdin stdout stderr i8 i16 i32 i64 u8 u16 u32 u64 f32 f64"""))

is_c_name(name::AbstractString) =
    occursin(r"^[A-Za-z][A-Za-z0-9_]*\z", name) && !(name in RESERVED_NAMES) && !startswith(lowercase(name), "kiln_")

# Capitals may be a macro in the caller's headers, as `EOF`, `M_PI` and `I` are.
parameter_name(name::String) = occursin(r"^(I|[A-Z][A-Z0-9_]{2,})\z", name) ? name * "_" : name

# A number or pointer at `offset` bytes in the kernel's argument number `argument`. C gives it, unless it is `fixed`.
struct Leaf
    argument::Int
    offset::Int
    type::String
    name::String
    fixed::Union{Nothing,String}
end

declaration(leaf::Leaf) = leaf.type * (endswith(leaf.type, '*') ? "" : " ") * leaf.name

function leaves(::Type{T}, name::String, argument::Int, offset::Int) where {T}
    haskey(C_TYPES, T) && return [Leaf(argument, offset, C_TYPES[T], name, nothing)]
    T <: Ptr && return [Leaf(argument, offset, get(C_TYPES, eltype(T), "void") * " *", name, nothing)]
    T <: Type && return Leaf[]
    T <: Enum && return leaves(Base.Enums.basetype(T), name, argument, offset)
    isbitstype(T) && !isprimitivetype(T) || throw(ArgumentError("C cannot pass `$name`, which is a $T"))
    field_name(i) = is_c_name("a_$(fieldname(T, i))") ? "$(name)_$(fieldname(T, i))" : "$(name)_$i"
    return Leaf[leaf for i in 1:fieldcount(T)
                for leaf in leaves(fieldtype(T, i), field_name(i), argument, offset + Int(fieldoffset(T, i)))]
end

function leaves(::Type{A}, name::String, argument::Int, offset::Int) where {T,N,A<:CUDA.CuDeviceArray{T,N}}
    at(field) = offset + Int(fieldoffset(A, field))
    size_name(d) = N == 1 ? "$(name)_length" : "$(name)_size$d"
    return Leaf[leaves(Ptr{T}, name, argument, at(1))...,
                (Leaf(argument, at(2) + sizeof(Int) * (d - 1), "int64_t", size_name(d), nothing) for d in 1:N)...,
                Leaf(argument, at(3), "int64_t", "kiln_$(name)_limit", "INT64_MAX")]
end

# The type with a CuDeviceArray for each CuArray in it.
function on_device(T)
    T isa Type && !(T <: Type) || return T
    if T <: Union{CuArray,CUDA.CuDeviceArray} && isconcretetype(eltype(T))
        dims = Base.unwrap_unionall(T).parameters[2]
        dims isa Int && return CUDA.CuDeviceArray{eltype(T),dims,CUDA.AS.Global}
    end
    return T isa DataType && !isempty(T.parameters) ? T.name.wrapper{map(on_device, Tuple(T.parameters))...} : T
end

function device_type(written)
    written isa Type || throw(ArgumentError("`$written` is not a type"))
    T = on_device(written)
    isconcretetype(T) || (T isa DataType && T <: Type && T.parameters[1] isa Type) ||
        throw(ArgumentError("a kernel is exported for concrete types, such as CuVector{Float32}, and $T is not one"))
    return T
end

struct Export
    text::String
    name::String
    signature::Type
    leaves::Vector{Leaf}
end

# `f(x::T, ::U)`, or `name = f(...)` to choose the C name.
function Export(text::String)
    call = Meta.parse(text)
    name = Meta.isexpr(call, :(=)) ? string(call.args[1]) : nothing
    name === nothing || (call = call.args[2])
    Meta.isexpr(call, :call) && all(arg -> Meta.isexpr(arg, :(::)), call.args[2:end]) ||
        throw(ArgumentError("a kernel is named as in 'f(x::CuVector{Float32}, n::Int)', not '$text'"))
    kernel = Core.eval(Main, call.args[1])
    Base.issingletontype(typeof(kernel)) || throw(ArgumentError("`$(call.args[1])` must be a function that captures nothing"))
    name = something(name, String(rstrip(string(nameof(kernel)), '!')))
    is_c_name(name * "_launch") || throw(ArgumentError("`$name` cannot be a name in C: choose one, as in 'name = $(call)'"))

    types = [device_type(Core.eval(Main, arg.args[end])) for arg in call.args[2:end]]
    names = [length(arg.args) == 2 && is_c_name(string(arg.args[1])) ? parameter_name(string(arg.args[1])) : "arg$i"
             for (i, arg) in enumerate(call.args[2:end])]
    parts = Leaf[leaf for i in eachindex(types) for leaf in leaves(types[i], names[i], i, 0)]
    allunique(leaf.name for leaf in parts) || throw(ArgumentError("the arguments of '$text' give two parameters one name"))
    return Export(string(call), name, Tuple{typeof(kernel),types...}, parts)
end
