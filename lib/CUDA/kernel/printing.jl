# Printing from kernels, through C's printf. The text appears at the next synchronisation.
#
# Literal text travels in a type, as `Literal{Symbol(text)}`, so that the format is a constant.

struct Literal{Text} end

literal_text(::Type{Literal{Text}}) where {Text} = String(Text)

# What C's rules for variable arguments make of a value.
@inline promoted(x::Union{Bool,Int8,Int16}) = Int32(x)
@inline promoted(x::Union{UInt8,UInt16}) = UInt32(x)
@inline promoted(x::Union{Int32,UInt32,Int64,UInt64,Float64,String,Symbol}) = x
@inline promoted(x::Union{Float16,Float32}) = Float64(x)
@inline promoted(x::Char) = UInt32(x)
@inline promoted(x::Union{Ptr,DevicePointer}) = UInt(x)

function conversion_for(T::Type)
    T <: Union{Bool,Int8,Int16,Int32} && return "%d"
    T <: Union{UInt8,UInt16,UInt32} && return "%u"
    T <: Base.IEEEFloat && return "%f"
    T <: Union{Ptr,DevicePointer} && return "0x%016llx"
    return T === Int64 ? "%lld" : T === UInt64 ? "%llu" : T === Char ? "%c" : T <: Union{String,Symbol} ? "%s" : nothing
end

as_literal(text::AbstractString) = replace(text, "%" => "%%")

# Adds the format and the arguments that print the expression `value`, whose type is T.
function add_printing!(format::IO, args::Vector{Any}, T::Type, value)
    if T <: Literal
        print(format, as_literal(literal_text(T)))
    elseif T <: Type
        print(format, as_literal(string(T.parameters[1])))
    elseif Base.issingletontype(T) && !(T <: Tuple)
        print(format, as_literal(string(T.instance)))
    elseif conversion_for(T) !== nothing
        print(format, conversion_for(T))
        push!(args, :(promoted($value)))
    elseif isbitstype(T) && isstructtype(T) && !(T <: CuDeviceArray)
        add_fields!(format, args, T, value)
    else
        throw(ArgumentError("a kernel cannot print a $T: print numbers, tuples, plain structs and literal text"))
    end
end

function add_fields!(format::IO, args::Vector{Any}, T::Type, value)
    is_tuple = T <: Union{Tuple,NamedTuple}
    print(format, is_tuple ? "" : as_literal(string(T)), "(")
    for i in 1:fieldcount(T)
        print(format, i > 1 ? ", " : "", T <: NamedTuple ? "$(as_literal(String(fieldname(T, i)))) = " : "")
        add_printing!(format, args, fieldtype(T, i), :(getfield($value, $i)))
    end
    print(format, is_tuple && fieldcount(T) == 1 ? ",)" : ")")
end

const MAX_PRINTED_VALUES = 32 # the GPU's printf drops any more

function printing_call(format::String, args::Vector{Any})
    length(args) <= MAX_PRINTED_VALUES ||
        throw(ArgumentError("a kernel can print up to $MAX_PRINTED_VALUES values at a time"))
    return :($(Expr(:meta, :inline)); Core.device_print($format, $(args...)); nothing)
end

@device @generated function print_values(values...)
    format, args = IOBuffer(), Any[]
    for (i, T) in enumerate(values)
        add_printing!(format, args, T, :(getfield(values, $i)))
    end
    return printing_call(String(take!(format)), args)
end

# A format that disagrees with its arguments would read the wrong bytes, so each conversion is given what it expects.
function formatted_argument(length_modifier::AbstractString, conversion::Char, T::Type, value)
    if conversion in "fFeEgGaA" && T <: Real
        return :(Float64($value))
    elseif conversion in "diuoxXc" && T <: Union{Integer,Char}
        return :(promoted($value) % $(any(in("ljzt"), length_modifier) ? Int64 : Int32))
    elseif (conversion == 's' && T <: Union{String,Symbol}) || (conversion == 'p' && T <: Union{Ptr,DevicePointer})
        return :(promoted($value))
    end
    throw(ArgumentError("@cuprintf cannot print a $T with %$length_modifier$conversion"))
end

# The length modifier and the conversion of each argument that a format takes.
function conversions_in(format::String)
    found = Tuple{String,Char}[]
    for m in eachmatch(r"%[-+ #0]*(\*|\d*)(?:\.(\*|\d*))?([hljzt]*)(.?)", format)
        m[4] == "%" && continue
        isempty(m[4]) && throw(ArgumentError("the format of @cuprintf ends in the middle of a conversion"))
        foreach(size -> size == "*" && push!(found, ("", 'd')), (m[1], m[2]))
        push!(found, (String(m[3]), m[4][1]))
    end
    return found
end

@device @generated function print_formatted(format::Literal, values...)
    text = literal_text(format)
    wanted = conversions_in(text)
    length(wanted) == length(values) ||
        throw(ArgumentError("the format of @cuprintf takes $(length(wanted)) values, and is given $(length(values))"))
    return printing_call(text, Any[formatted_argument(wanted[i]..., values[i], :(getfield(values, $i))) for i in eachindex(wanted)])
end

print_values(values...) = outside_kernel(Symbol("@cuprint"))
print_formatted(::Literal, values...) = outside_kernel(Symbol("@cuprintf"))

printed_parts(literal::Union{String,Number,Char}) = Any[Literal{Symbol(literal)}()]
printed_parts(ex) = isexpr(ex, :string) ? printed_parts(Tuple(ex.args)) : Any[esc(ex)]
printed_parts(parts::Tuple) = Any[piece for part in parts for piece in printed_parts(part)]

"""
    @cuprint(xs...)
    @cuprintln(xs...)

Print from a kernel. Strings may interpolate; floats print as with `%f`, and a `Bool` as 0 or 1.
"""
macro cuprint(parts...)
    return :(print_values($(printed_parts(parts)...)))
end

macro cuprintln(parts...)
    return :(print_values($(printed_parts((parts..., "\n"))...)))
end

"""
    @cuprintf(format, xs...)

Print from a kernel with a literal format, as C's `printf` does.
"""
macro cuprintf(format, values...)
    format isa String || throw(ArgumentError("the format of @cuprintf must be a literal string"))
    return :(print_formatted($(Literal{Symbol(format)}()), $(map(esc, values)...)))
end

"Print expressions and their values from a kernel, and give the last value."
macro cushow(expressions...)
    block = Expr(:block, nothing)
    for ex in expressions
        value = gensym(:value)
        label, ending = Literal{Symbol(ex, " = ")}(), Literal{Symbol("\n")}()
        push!(block.args, :(local $value = $(esc(ex))), :(print_values($label, $value, $ending)), value)
    end
    return block
end

"Throw an `AssertionError` from a kernel unless the condition holds."
macro cuassert(condition, message=string(condition))
    return :($(esc(condition)) ? nothing : throw(AssertionError($(esc(message)))))
end
