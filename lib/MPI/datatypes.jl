# Element types and reduction operators.

struct Datatype
    handle::Handle
end

word(type::Datatype) = word(type.handle)

const BYTE = Datatype(Handle(:ompi_mpi_byte, 0x4c00010d))

for (T, name, number) in (
    (Int8, :INT8_T, 0x4c000137), (Int16, :INT16_T, 0x4c000238), (Int32, :INT32_T, 0x4c000439), (Int64, :INT64_T, 0x4c00083a),
    (UInt8, :UINT8_T, 0x4c00013b), (UInt16, :UINT16_T, 0x4c00023c), (UInt32, :UINT32_T, 0x4c00043d),
    (UInt64, :UINT64_T, 0x4c00083e), (Float32, :FLOAT, 0x4c00040a), (Float64, :DOUBLE, 0x4c00080b),
    (Bool, :C_BOOL, 0x4c00013f), (ComplexF32, :C_FLOAT_COMPLEX, 0x4c000840), (ComplexF64, :C_DOUBLE_COMPLEX, 0x4c001041),
)
    @eval const $name = Datatype(Handle($(QuoteNode(Symbol(:ompi_mpi_, lowercase(String(name))))), $number))
    @eval Datatype(::Type{$T}) = $name
end

const byte_blocks = Dict{Int,Datatype}()

# Any other plain-bits type travels as its bytes.
function Datatype(::Type{T}) where {T}
    isbitstype(T) || throw(ArgumentError("MPI can only send elements of a plain-bits type, not $T"))
    return get!(byte_blocks, Base.elsize(Vector{T})) do
        handle = read_handle(:MPI_Type_contiguous, Base.elsize(Vector{T}), BYTE)
        call(:MPI_Type_commit, Ref(handle.value))
        Datatype(handle)
    end
end

struct Op
    handle::Handle
end

word(op::Op) = word(op.handle)
is_predefined(op::Op) = op.handle.variable !== :none

for (i, name) in enumerate((:MAX, :MIN, :SUM, :PROD, :LAND, :BAND, :LOR, :BOR, :LXOR, :BXOR))
    @eval const $name = Op(Handle($(QuoteNode(Symbol(:ompi_mpi_op_, lowercase(String(name))))), $(UInt32(0x58000000 + i))))
end

const MPIInteger = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64}
const MPINumber = Union{MPIInteger,Float32,Float64,ComplexF32,ComplexF64}
const MPISigned = Union{Int8,Int16,Int32,Int64,Float32,Float64} # MPICH 4.0 compares unsigned integers as if they had signs

Op(op::Op, ::Type; iscommutative::Bool=false) = op

for (f, Operand, op) in (
    (+, MPINumber, SUM), (*, MPINumber, PROD), (min, MPISigned, MIN), (max, MPISigned, MAX), (&, MPIInteger, BAND),
    (|, MPIInteger, BOR), (xor, MPIInteger, BXOR), (&, Bool, LAND), (|, Bool, LOR), (xor, Bool, LXOR),
)
    @eval Op(::typeof($f), ::Type{<:$Operand}; iscommutative::Bool=true) = $op
end

const custom_ops = Dict{Any,Op}()

"""
    Op(f, T; iscommutative=false)

The reduction of elements of type `T` by the associative function `f`.
"""
function Op(f, ::Type{T}; iscommutative::Bool=false) where {T}
    function combine(left::Ptr{T}, right::Ptr{T}, count::Ptr{Cint}, _)
        for i in 1:unsafe_load(count)
            unsafe_store!(right, f(unsafe_load(left, i), unsafe_load(right, i)), i)
        end
    end
    return get!(custom_ops, (f, T, iscommutative)) do
        callback = Core.foreign_callback(combine, Cvoid, Tuple{Ptr{T},Ptr{T},Ptr{Cint},Ptr{Cvoid}})
        Op(read_handle(:MPI_Op_create, callback, iscommutative))
    end
end
