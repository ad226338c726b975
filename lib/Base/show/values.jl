# Structs, types, modules and other single values.

show(io::IO, x) = show_default(io, x)

is_compact(io::IO) = get(io, :compact, false)::Bool
is_limited(io::IO) = get(io, :limit, false)::Bool

# Each level looks through those around it, so the work grows with the square of this.
const DEEPEST_SHOWN = 5000

function shown_depth(io::IOContext)
    entry, depth = io.properties, 0
    while entry !== nothing
        depth += entry.key === :SHOWN_SET
        entry = entry.older
    end
    depth < DEEPEST_SHOWN || throw(ArgumentError("a value that is nested more than $DEEPEST_SHOWN deep cannot be shown"))
    depth
end

# Marks `x` if it is being shown already, further out. A cycle passes through something mutable; in a long chain that
# does not, `===` would walk the rest at each level.
function show_circular(io::IO, x)
    io isa IOContext || return false
    entry, depth, may_recur = io.properties, 1, shown_depth(io) < 8 || ismutable(x)
    while entry !== nothing
        if entry.key === :SHOWN_SET
            may_recur && entry.value === x && (print(io, "#= circular reference @-", depth, " =#"); return true)
            may_recur = may_recur || ismutable(entry.value)
            depth += 1
        end
        entry = entry.older
    end
    false
end

@noinline function show_default(io::IO, x)
    T = typeof(x)
    show(io, T)
    print(io, '(')
    if isprimitivetype(T)
        print(io, "0x", bytes2hex(reverse(Core.bitcast(NTuple{sizeof(T),UInt8}, x))))
    elseif !show_circular(io, x)
        inner = IOContext(io, :SHOWN_SET => x, :typeinfo => Any)
        for i in 1:nfields(x)
            i > 1 && print(io, ", ")
            isdefined(x, i) ? show(inner, getfield(x, i)) : print(io, "#undef")
        end
    end
    print(io, ')')
end

show(io::IO, T::Union{Type,TypeVar,Core.TypeofVararg}) = print(io, Core.type_text(T))
show(io::IO, ::Nothing) = print(io, "nothing")
show(io::IO, ::Missing) = print(io, "missing")
show(io::IO, ::Colon) = print(io, "Colon()")
print(io::IO, ::Colon) = print(io, "Colon()")
show(io::IO, ::PlainText, ::UndefInitializer) = print(io, "UndefInitializer(): array initializer with undefined values")
show(io::IO, p::Ptr) = print(io, typeof(p), "(0x", hex_text(UInt(p), 16), ')')
show(io::IO, descriptor::RawFD) = print(io, "RawFD(", descriptor.number, ')')
show(io::IO, stream::CStream) = print(io, "IOStream(", stream.name, ')')
show(io::IO, context::IOContext) = print(io, "IOContext(", context.io, ')')

function show(io::IO, b::IOBuffer)
    print(io, "IOBuffer(data=UInt8[...], readable=", b.readable, ", writable=", b.writable, ", seekable=", b.seekable,
          ", append=", b.append, ", size=", b.size, ", maxsize=", b.maxsize == typemax(Int) ? "Inf" : b.maxsize,
          ", ptr=", b.offset + 1, ", mark=", b.mark, ')')
end

# An alias is followed by what it stands for.
function show(io::IO, ::PlainText, T::Type)
    show(io, T)
    body = unwrap_unionall(T)
    body isa DataType && !is_compact(io) && !haskey(io, :typeinfo) || return
    body <: Function && issingletontype(body) && is_named_function(body.instance) &&
        return print(io, " (singleton type of function ", body.instance, ", subtype of Function)")
    spelled = spell_without_alias(T)
    spelled === nothing || print(io, " (alias for ", spelled, ')')
end

const ALIASED_TYPES = ("Vector", "Matrix", "AbstractVector", "AbstractMatrix", "DenseVector", "DenseMatrix",
                       "BitVector", "BitMatrix", "ComplexF64", "ComplexF32", "ComplexF16")

function spell_without_alias(T::Type)
    first(split(string(T), '{')) in ALIASED_TYPES || return nothing
    body = unwrap_unionall(T)
    is_anonymous(var::TypeVar) = startswith(String(var.name), '#')
    parameters =
        join((!(p isa TypeVar) ? repr(p) : is_anonymous(p) ? "<:$(p.ub)" : p.name for p in body.parameters), ", ")
    string(nameof(body), '{', parameters, '}', T isa UnionAll && !is_anonymous(T.var) ? " where $(T.var)" : "")
end

show(io::IO, m::Module) = join(io, fullname(m), '.')

function show(io::IO, some::Some)
    get(io, :typeinfo, Any) == typeof(some) && return show(io, some.value)
    show_call(io, "Some", some.value)
end

function show_call(io::IO, name, args...)
    print(io, name)
    show_items(io, args, '(', ", ", ')')
end
