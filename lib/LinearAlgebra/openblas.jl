# Calls to the Fortran interface of the system's OpenBLAS, which includes LAPACK.

const BlasReal = Union{Float32,Float64}
const BlasComplex = Union{ComplexF32,ComplexF64}
const BlasFloat = Union{BlasReal,BlasComplex}
const BlasInt = Int32

const OPENBLAS = "libopenblas.so.0"
const RTLD_LAZY = 1
const openblas_found = Ref{Union{Nothing,Bool}}(nothing)

function has_openblas()
    found = openblas_found[]
    found isa Bool && return found
    return openblas_found[] = load_openblas()
end

function require_openblas(what::String)
    has_openblas() && return nothing
    has_room(1) || error("$what needs $OPENBLAS, for which the limit on address space (`ulimit -v`) leaves no room")
    error("$what needs $OPENBLAS, which was not found; install it (Debian: libopenblas0)")
end

# OpenBLAS starts its threads when it is loaded. Each maps a buffer of 128 MiB, as the caller does at its first call,
# and retries for ever if that fails. So it gets only the threads that fit, and the caller's buffer is mapped at once.
function load_openblas()
    has_room(1) || return false
    has_room(ccall(:get_nprocs_conf, Cint, ())) ||
        ccall(:setenv, Cint, (Cstring, Cstring, Cint), "OPENBLAS_NUM_THREADS", "1", 1)
    ccall(:dlopen, Ptr{Cvoid}, (Cstring, Cint), OPENBLAS, RTLD_LAZY) == C_NULL && return false
    lapack(Val(:getrf), Float64, 1, 1, [1.0], 1, BlasInt[0])
    return true
end

const LIBRARY_BYTES = 64 << 20
const THREAD_BYTES = 144 << 20  # a buffer and a stack
const PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x3, 0x4022

# Whether the address space can take the library and that many of its threads.
function has_room(threads::Integer)
    bytes = LIBRARY_BYTES + threads * THREAD_BYTES
    start = ccall(:mmap, Ptr{Cvoid}, (Ptr{Cvoid}, Csize_t, Cint, Cint, Cint, Clong), C_NULL, bytes, PROT_READ_WRITE,
        MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0)
    return start != Ptr{Cvoid}(typemax(UInt)) && ccall(:munmap, Cint, (Ptr{Cvoid}, Csize_t), start, bytes) == 0
end

type_letter(::Type{T}) where {T<:BlasFloat} = T === Float32 ? :s : T === Float64 ? :d : T === ComplexF32 ? :c : :z

by_reference(x::Integer) = Ref(BlasInt(x))
by_reference(x::AbstractChar) = Ref(UInt8(x))
by_reference(x::Number) = Ref(x)
by_reference(x) = x

# Calls `dname_` for Float64, and so on. Fortran takes every argument by reference, and then each character's length.
@generated function fortran(::Type{R}, ::Val{name}, ::Type{T}, args...) where {R,name,T}
    types, values = Expr(:tuple), Any[]
    for k in 1:length(args)
        push!(types.args, Ptr{Cvoid})
        push!(values, :(by_reference(args[$k])))
    end
    for k in 1:length(args)
        args[k] <: AbstractChar && (push!(types.args, Csize_t); push!(values, 1))
    end
    return Expr(:call, :ccall, Expr(:tuple, QuoteNode(Symbol(type_letter(T), name, :_)), OPENBLAS), R, types, values...)
end

# Gives LAPACK's `info`, which is its last argument.
function lapack(name::Val, ::Type{T}, args...) where {T}
    info = Ref{BlasInt}(0)
    fortran(Cvoid, name, T, args..., info)
    info[] >= 0 || throw(ArgumentError("invalid argument #$(-info[]) to LAPACK call"))
    return Int(info[])
end

# Calls `routine(work, length)` twice: with length -1 LAPACK only says how much work space it wants.
function with_workspace(routine, ::Type{T}) where {T}
    work = Vector{T}(undef, 1)
    routine(work, -1)
    resize!(work, max(1, ceil(Int, nextfloat(real(work[1])))))
    info = routine(work, length(work))
    info == 0 || throw(LAPACKException(info))
    return nothing
end

# Whether the elements are BLAS's, each column is contiguous, and the sizes fit BLAS's integers.
has_blas_layout(A) = false
has_blas_layout(A::StridedVecOrMat{<:BlasFloat}) =
    stride(A, 1) == 1 && (size(A, 2) <= 1 || stride(A, 2) >= size(A, 1)) && fits_blas(leading_dimension(A), size(A, 2))
fits_blas(sizes::Int...) = max(sizes...) <= typemax(BlasInt)
leading_dimension(A::AbstractVecOrMat) = max(1, size(A, 1), size(A, 2) > 1 ? stride(A, 2) : 0)

suits_openblas(A, rest...) = all(X -> has_blas_layout(X) && eltype(X) === eltype(A), (A, rest...)) && has_openblas()
@device suits_openblas(A, rest...) = false

# A matrix as BLAS takes it: the array that holds it, and what to do to that.
blas_operand(A) = (A, 'N')
blas_operand(A::Transpose) = (A.parent, 'T')
blas_operand(A::Adjoint) = (A.parent, 'C')
