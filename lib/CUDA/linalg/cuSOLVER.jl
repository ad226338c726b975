"The commonest of cuSOLVER's dense routines by name."
module cuSOLVER

using LinearAlgebra: LAPACK
using LinearAlgebra.LAPACK: getrs!, potrf!, potrs!, geqrf!
using ..CUDA: CuArray, VendorError

const CUSOLVERError = VendorError

function getrf!(A::AbstractMatrix)
    _, swaps, info = LAPACK.getrf!(A)
    return A, CuArray{Cint}(swaps), info
end

function gesvd!(job_u::Char, job_vt::Char, A::AbstractMatrix)
    job_u == job_vt || throw(ArgumentError("Kiln's `gesvd!` needs the same job for U and Vt"))
    return LAPACK.gesdd!(job_u, A)
end

syevd!(job::Char, uplo::Char, A::AbstractMatrix{<:Real}) = LAPACK.syev!(job, uplo, A)
heevd!(job::Char, uplo::Char, A::AbstractMatrix{<:Complex}) = LAPACK.syev!(job, uplo, A)

end
