# The bits of a value as another plain-bits type of the same size.

function reinterpret(::Type{T}, x) where {T}
    x isa T && return x
    check_reinterpret(T, typeof(x))
    return bitcast(T, x)
end
reinterpret(::Type{Signed}, x::BitInteger) = signed(x)
reinterpret(::Type{Signed}, x::BitSigned) = x
reinterpret(::Type{Unsigned}, x::BitSigned) = unsigned(x)
reinterpret(::Type{Unsigned}, x::BitUnsigned) = x
reinterpret(::Type{Unsigned}, x::IEEEFloat) = float_bits(x)
reinterpret(::Type{Signed}, x::IEEEFloat) = signed(float_bits(x))

@foldable function check_reinterpret(T::Type, S::Type)
    isbitstype(T) && isbitstype(S) || throw(ArgumentError("reinterpret needs plain-bits types"))
    is_padded = Core.type_is(T, :padded) || Core.type_is(S, :padded)
    is_padded && throw(ArgumentError("Kiln cannot reinterpret a type that has padding"))
    sizeof(T) == sizeof(S) || throw(ArgumentError(LazyString(S, " and ", T, " differ in size")))
    return nothing
end
