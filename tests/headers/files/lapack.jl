# The calls that LinearAlgebra makes to BLAS and LAPACK, which are recorded instead of being made.
using LinearAlgebra
include("record.jl")

function LinearAlgebra.fortran(::Type{R}, ::Val{name}, ::Type{T}, args...) where {R,name,T}
    T <: Complex && name in (:gemm, :trsm) && return  # the header declares their matrices as arrays of reals
    references = map(x -> c_type(typeof(LinearAlgebra.by_reference(x))), args)
    lengths = ["size_t" for x in args if x isa AbstractChar]
    called_as(Symbol(LinearAlgebra.type_letter(T), name, :_), R, (references..., lengths...))
end
LinearAlgebra.with_workspace(routine, ::Type{T}) where {T} = routine(zeros(T, 1), 1)
LinearAlgebra.has_openblas() = true

# cblas_f77.h reaches `dot`, which is a function, only through wrappers of its own.
println("#include <lapack.h>\n#include <cblas.h>\n#include <cblas_f77.h>")
for T in BLAS_TYPES
    A, place = ones(T, 10, 10), Base.Local()
    A * A, A * A[:, 1]
    LinearAlgebra.solve_triangular!(place, A, true, false, A)
    LinearAlgebra.factor_lu!(place, A)
    inv(LU(A, collect(1:10), 0))
    LinearAlgebra.factor_cholesky!(place, A, 'U')
    LinearAlgebra.apply_q!(place, A, LinearAlgebra.factor_qr!(place, A), true, A)
    LinearAlgebra.factor_svd!(place, A, 'S')
    LinearAlgebra.factor_hermitian!(place, A, 'U', true)
    LinearAlgebra.factor_general!(place, A, false)
    schur!(A)
    T <: Real && LinearAlgebra.factor_tridiagonal!(ones(T, 10), ones(T, 9), 1:10, true)
end
