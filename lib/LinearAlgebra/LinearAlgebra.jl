# Dense linear algebra. Products and factorisations of BLAS's four element types go to OpenBLAS, and the rest
# to generic code. Everything is built from broadcasts, reductions, routines.jl and spectral_routines.jl, so
# a package that gives those methods for its `Base.Residence` gets all of it.
module LinearAlgebra

import Base: +, -, *, /, \, ^, ==, adjoint, transpose, conj, real, imag, inv, kron, kron!, muladd, isapprox, size,
    axes, length, ndims, eltype, getindex, setindex!, parent, similar, copy, copyto!, convert, one, oneunit, zero,
    iszero, isone, iterate, getproperty, propertynames, show, showerror, exp, log, sqrt, sin, cos, hash, promote_rule,
    residence, dataids, Array, AbstractArray
using Base: Adjoint, Transpose, AdjOrTrans, AdjOrTransAbsVec, AdjOrTransAbsMat, AdjointAbsVec, TransposeAbsVec, Local,
    OneTo, is_local, leading_array, flip_of, copy_as, promote_op, mightalias, require_one_based_indexing,
    @propagate_inbounds, @device

export BLAS, LAPACK, Adjoint, Transpose, Diagonal, UpperTriangular, LowerTriangular, UnitUpperTriangular,
    UnitLowerTriangular, Symmetric, Hermitian, Tridiagonal, SymTridiagonal, Bidiagonal, UniformScaling, I,
    Factorization, LU, Cholesky, QR, QRPivoted, SVD, Eigen, NoPivot, RowMaximum, ColumnNorm, SingularException,
    PosDefException, ZeroPivotException, LAPACKException, adjoint, adjoint!, transpose, transpose!, mul!, lmul!, rmul!,
    ldiv!, rdiv!, axpy!, axpby!, rotate!, reflect!, dot, ⋅, cross, ×, norm, opnorm, normalize, normalize!, tr, diag,
    diagind, diagm, diagview, kron, kron!, triu, triu!, tril, tril!, copytrito!, isdiag, istriu, istril, issymmetric,
    ishermitian, hermitianpart, isposdef, det, logdet, logabsdet, rank, cond, pinv, nullspace, factorize, issuccess,
    lu, lu!, cholesky, cholesky!, qr, qr!, svd, svd!, svdvals, svdvals!, eigen, eigen!, eigvals, eigvals!, eigvecs,
    eigmax, eigmin, Schur, schur, schur!, sylvester, lyap, LDLt, ldlt, ldlt!, givens, isposdef!, lowrankupdate,
    lowrankupdate!, lowrankdowndate, lowrankdowndate!

include("errors.jl")
include("openblas.jl")
include("generic_routines.jl")
include("routines.jl")
include("spectral_routines.jl")
include("vectors.jl")
include("norms.jl")
include("matrices.jl")
include("structured.jl")
include("diagonal.jl")
include("triangular.jl")
include("symmetric.jl")
include("tridiagonal.jl")
include("structured_broadcast.jl")
include("products.jl")
include("uniform_scaling.jl")
include("factorization.jl")
include("lu.jl")
include("cholesky.jl")
include("qr.jl")
include("svd.jl")
include("eigen.jl")
include("schur.jl")
include("banded_factors.jl")
include("rotations.jl")
include("solve.jl")
include("matrix_functions.jl")
include("BLAS.jl")
include("LAPACK.jl")
include("refused.jl")

end
