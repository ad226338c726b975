# Prints assertions in the terms of agree.h.

c_type(::Type{T}) where {T<:Integer} = "int$(8 * sizeof(T))_t"
c_type(::Type{Float32}) = "float"
c_type(::Type{Float64}) = "double"
c_type(::Type{Nothing}) = "void"
c_type(::Type{<:Ptr}) = "void *"
c_type(::Type{T}) where {T<:Union{AbstractArray,Base.RefValue}} = "PointerTo<$(sizeof(eltype(T)))>"

const PRINTED = Set{String}()

function called_as(name, result::Type, arguments)
    line = "CALLED_AS($name, $(c_type(result))($(join(arguments, ", "))))"
    line in PRINTED || println(line)
    return push!(PRINTED, line)
end

equal(theirs, ours) = println("EQUAL($theirs, $(Int(ours)))")

const BLAS_TYPES = (Float32, Float64, ComplexF32, ComplexF64)
