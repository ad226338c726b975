# The fields of a type.

@foldable function fieldcount(T::Type)
    T === Union{} && throw(ArgumentError("The empty type does not have a well-defined number of fields."))
    n = Core.field_count(T)
    n >= 0 || throw(ArgumentError("type does not have a definite number of fields"))
    return n
end

@foldable function fieldnames(T::Type)
    n = fieldcount(T)
    T <: Tuple && return ntuple(identity, n)
    known = Core.property(unwrap_unionall(T), :names)
    nfields(known) == n || throw(ArgumentError("type does not have definite field names"))
    return known
end

@foldable function fieldname(T::Type, i::Integer)
    n = fieldcount(T)
    i >= 1 || throw(ArgumentError("Field numbers must be positive integers. $i is invalid."))
    i <= n || throw(ArgumentError("Cannot access field $i since type $T only has $n field$(n == 1 ? "" : "s")."))
    return fieldnames(T)[i]
end

@foldable fieldtypes(T::Type) = ntuple(i -> fieldtype(T, i), fieldcount(T))
fieldoffset(T::DataType, i::Integer) = Core.field_offset(T, Int(i)) % UInt

# The position of a field. Without `must_exist`, 0 stands for none.
@foldable function fieldindex(T::Type, name::Symbol, must_exist::Bool=true)
    body = unwrap_unionall(T)
    known = body isa DataType ? Core.property(body, :names) : ()
    for i in 1:nfields(known)
        known[i] === name && return i
    end
    return must_exist ? throw(FieldError(T, name)) : 0
end

hasfield(T::Type, name::Symbol) = fieldindex(T, name, false) > 0

isconst(T::Type, name::Symbol) = hasfield(T, name) && isconst(T, fieldindex(T, name))
isconst(T::Type, i::Int) = !ismutabletype(T) || Core.field_is_const(T, i)
