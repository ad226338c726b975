# BLAS's routines by name. They take any arrays that the operators take, and reach OpenBLAS the same way.
module BLAS

using ..LinearAlgebra: LinearAlgebra, Symmetric, Hermitian, UpperTriangular, LowerTriangular, UnitUpperTriangular,
    UnitLowerTriangular, BlasFloat, BlasInt, has_openblas, has_room, uplo_char, mul!, lmul!, rmul!, ldiv!, rdiv!,
    copytrito!, norm

get_num_threads() = has_openblas() ? Int(ccall((:openblas_get_num_threads, "libopenblas.so.0"), Cint, ())) : 1

function set_num_threads(n::Integer)
    has_openblas() || return nothing
    added = n - get_num_threads()
    added <= 0 || has_room(added) || throw(OutOfMemoryError())
    ccall((:openblas_set_num_threads, "libopenblas.so.0"), Cvoid, (Cint,), n)
end

## Vectors

# The `n` elements that are `step` apart; a negative step starts at the far end.
spaced(n::Integer, x::AbstractArray, step::Integer) = view(x, range(step < 0 ? 1 - (n - 1) * step : 1; step, length=n))

abs1(x::Number) = abs(real(x)) + abs(imag(x))

axpy!(α::Number, x::AbstractArray, y::AbstractArray) = LinearAlgebra.axpy!(α, x, y)
axpby!(α::Number, x::AbstractArray, β::Number, y::AbstractArray) = LinearAlgebra.axpby!(α, x, β, y)
scal!(α::Number, x::AbstractArray) = rmul!(x, α)
scal(α::Number, x::AbstractArray) = scal!(α, copy(x))
dot(x::AbstractArray{<:Real}, y::AbstractArray{<:Real}) = LinearAlgebra.dot(x, y)
dotc(x::AbstractArray, y::AbstractArray) = LinearAlgebra.dot(x, y)
dotu(x::AbstractArray, y::AbstractArray) = LinearAlgebra.dot(conj(x), y)
nrm2(x::AbstractArray) = norm(x)
asum(x::AbstractArray) = sum(abs1, x; init=abs1(zero(eltype(x))))
iamax(x::AbstractArray) = isempty(x) ? 0 : findmax(abs1, vec(x))[2]

axpy!(n::Integer, α::Number, x::AbstractArray, incx::Integer, y::AbstractArray, incy::Integer) =
    (axpy!(α, spaced(n, x, incx), spaced(n, y, incy)); y)
scal!(n::Integer, α::Number, x::AbstractArray, incx::Integer) = (scal!(α, spaced(n, x, incx)); x)
scal(n::Integer, α::Number, x::AbstractArray, incx::Integer) = scal!(n, α, copy(x), incx)
blascopy!(n::Integer, x::AbstractArray, incx::Integer, y::AbstractArray, incy::Integer) =
    (copyto!(spaced(n, y, incy), spaced(n, x, incx)); y)

for name in (:dot, :dotc, :dotu)
    @eval $name(n::Integer, x::AbstractArray, incx::Integer, y::AbstractArray, incy::Integer) =
        $name(spaced(n, x, incx), spaced(n, y, incy))
end
for name in (:nrm2, :asum, :iamax)
    @eval $name(n::Integer, x::AbstractArray, incx::Integer) = $name(spaced(n, x, incx))
end

## Products

function operand(op::AbstractChar, A::AbstractVecOrMat)
    op in ('N', 'T', 'C') || throw(ArgumentError("a transpose flag must be 'N', 'T' or 'C', got $(repr(op))"))
    return op == 'N' ? A : op == 'T' ? transpose(A) : adjoint(A)
end

function is_left(side::AbstractChar)
    side in ('L', 'R') || throw(ArgumentError("a side must be 'L' or 'R', got $(repr(side))"))
    return side == 'L'
end

gemv!(op::AbstractChar, α::Number, A::AbstractVecOrMat, x::AbstractVector, β::Number, y::AbstractVector) =
    mul!(y, operand(op, A), x, α, β)
gemv(op::AbstractChar, α::Number, A::AbstractMatrix, x::AbstractVector) =
    gemv!(op, α, A, x, false, similar(x, size(operand(op, A), 1)))
gemv(op::AbstractChar, A::AbstractMatrix, x::AbstractVector) = gemv(op, true, A, x)

gemm!(opa::AbstractChar, opb::AbstractChar, α::Number, A::AbstractVecOrMat, B::AbstractVecOrMat, β::Number,
    C::AbstractVecOrMat) =
    mul!(C, operand(opa, A), operand(opb, B), α, β)
gemm(opa::AbstractChar, opb::AbstractChar, α::Number, A::AbstractMatrix, B::AbstractMatrix) =
    gemm!(opa, opb, α, A, B, false, similar(B, size(operand(opa, A), 1), size(operand(opb, B), 2)))
gemm(opa::AbstractChar, opb::AbstractChar, A::AbstractMatrix, B::AbstractMatrix) = gemm(opa, opb, true, A, B)

ger!(α::Number, x::AbstractVector, y::AbstractVector, A::AbstractMatrix) = mul!(A, x, y', α, true)
geru!(α::Number, x::AbstractVector, y::AbstractVector, A::AbstractMatrix) = mul!(A, x, transpose(y), α, true)

for (Wrapper, flip, mv, mm, rk) in ((:Symmetric, :transpose, :symv, :symm, :syrk),
    (:Hermitian, :adjoint, :hemv, :hemm, :herk))
    mv!, mm!, rk! = Symbol(mv, :!), Symbol(mm, :!), Symbol(rk, :!)
    @eval begin
        $mv!(uplo::AbstractChar, α::Number, A::AbstractMatrix, x::AbstractVector, β::Number, y::AbstractVector) =
            mul!(y, $Wrapper(A, Symbol(uplo)), x, α, β)
        $mv(uplo::AbstractChar, α::Number, A::AbstractMatrix, x::AbstractVector) =
            $mv!(uplo, α, A, x, false, similar(x))
        $mv(uplo::AbstractChar, A::AbstractMatrix, x::AbstractVector) = $mv(uplo, true, A, x)

        $mm!(side::AbstractChar, uplo::AbstractChar, α::Number, A::AbstractMatrix, B::AbstractMatrix, β::Number,
            C::AbstractMatrix) =
            is_left(side) ? mul!(C, $Wrapper(A, Symbol(uplo)), B, α, β) : mul!(C, B, $Wrapper(A, Symbol(uplo)), α, β)
        $mm(side::AbstractChar, uplo::AbstractChar, α::Number, A::AbstractMatrix, B::AbstractMatrix) =
            $mm!(side, uplo, α, A, B, false, similar(B))
        $mm(side::AbstractChar, uplo::AbstractChar, A::AbstractMatrix, B::AbstractMatrix) = $mm(side, uplo, true, A, B)

        function $rk!(uplo::AbstractChar, op::AbstractChar, α::Number, A::AbstractVecOrMat, β::Number,
            C::AbstractMatrix)
            left = op == 'N' ? A : $flip(A)
            return copytrito!(C, mul!(copy(C), left, $flip(left), α, β), uplo)
        end
        $rk(uplo::AbstractChar, op::AbstractChar, α::Number, A::AbstractVecOrMat) =
            (n = size(A, op == 'N' ? 1 : 2); $rk!(uplo, op, α, A, false, fill!(similar(A, n, n), 0)))
        $rk(uplo::AbstractChar, op::AbstractChar, A::AbstractVecOrMat) = $rk(uplo, op, true, A)
    end
end

## Triangles

function triangle(uplo::AbstractChar, op::AbstractChar, diag::AbstractChar, A::AbstractMatrix)
    diag in ('N', 'U') || throw(ArgumentError("a diagonal flag must be 'N' or 'U', got $(repr(diag))"))
    upper = uplo_char(uplo) == 'U'
    Kind = diag == 'U' ? (upper ? UnitUpperTriangular : UnitLowerTriangular) :
        (upper ? UpperTriangular : LowerTriangular)
    return operand(op, Kind(A))
end

for (vector, matrix, left!, right!) in ((:trmv, :trmm, :lmul!, :rmul!), (:trsv, :trsm, :ldiv!, :rdiv!))
    vector!, matrix! = Symbol(vector, :!), Symbol(matrix, :!)
    @eval begin
        $vector!(uplo, op, diag, A::AbstractMatrix, b::AbstractVector) = $left!(triangle(uplo, op, diag, A), b)
        $vector(uplo, op, diag, A::AbstractMatrix, b::AbstractVector) = $vector!(uplo, op, diag, A, copy(b))
        $matrix!(side, uplo, op, diag, α::Number, A::AbstractMatrix, B::AbstractMatrix) =
            rmul!(is_left(side) ? $left!(triangle(uplo, op, diag, A), B) : $right!(B, triangle(uplo, op, diag, A)), α)
        $matrix(side, uplo, op, diag, α::Number, A::AbstractMatrix, B::AbstractMatrix) =
            $matrix!(side, uplo, op, diag, α, A, copy(B))
    end
end

end
