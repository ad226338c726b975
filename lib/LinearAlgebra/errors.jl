# Exceptions, and the checks that several files share.

for Name in (:SingularException, :PosDefException, :ZeroPivotException, :LAPACKException)
    @eval struct $Name <: Exception
        info::Int
    end
end

showerror(io::IO, e::PosDefException) =
    print(io, "PosDefException: matrix is not ", e.info == -1 ? "Hermitian" : "positive definite",
        "; Factorization failed.")
showerror(io::IO, ::ZeroPivotException) = print(io,
    "ZeroPivotException: factorization encountered one or more zero pivots. Consider switching to a pivoted LU factorization.")

function checksquare(A)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch("matrix is not square: dimensions are $(size(A))"))
    return size(A, 1)
end
checksquare(A, B, rest...) = [checksquare(X) for X in (A, B, rest...)]

function check_same_length(x, y)
    length(x) == length(y) ||
        throw(DimensionMismatch("the first array has length $(length(x)), but the second has length $(length(y))"))
    return nothing
end

function check_rows(B, n::Integer)
    size(B, 1) == n || throw(DimensionMismatch("the right-hand side has $(size(B, 1)) rows, but needs $n"))
    return nothing
end

check_finite(A) = all(isfinite, A) || throw(ArgumentError("matrix contains Infs or NaNs"))

function uplo_char(uplo::Union{Symbol,AbstractChar})
    (uplo === :U || uplo === 'U') && return 'U'
    (uplo === :L || uplo === 'L') && return 'L'
    throw(ArgumentError("uplo argument must be either :U (upper) or :L (lower)"))
end
