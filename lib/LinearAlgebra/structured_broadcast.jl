# A broadcast over banded and triangular matrices and scalars keeps their structure, if it maps zeros to zero.

const Patterned = Union{Diagonal,Tridiagonal,SymTridiagonal,Bidiagonal,AbstractTriangular}

struct StructuredStyle <: Broadcast.AbstractArrayStyle{2} end

Broadcast.BroadcastStyle(::Type{T}) where {T<:Patterned} =
    residence(T) isa Local ? StructuredStyle() : Broadcast.array_style(residence(T), Val(2))
Broadcast.BroadcastStyle(style::StructuredStyle, ::Broadcast.DefaultArrayStyle{0}) = style
Broadcast.BroadcastStyle(::StructuredStyle, other::Broadcast.AbstractArrayStyle) =
    other isa StructuredStyle ? other : Broadcast.result_style(Broadcast.DefaultArrayStyle{2}(), other)
Broadcast.BroadcastStyle(::StructuredStyle, ::Broadcast.Style{Tuple}) = Broadcast.DefaultArrayStyle{2}()

# The lowest and the highest diagonal that may have elements other than zero.
bands(::Diagonal) = (0, 0)
bands(::ThreeBands) = (-1, 1)
bands(A::Bidiagonal) = A.uplo == 'U' ? (0, 1) : (-1, 0)
bands(A::AbstractTriangular) = is_upper(A) ? (0, typemax(Int)) : (typemin(Int), 0)

# The same tree over what `f` makes of each matrix.
over_leaves(f, x) = x isa Patterned ? f(x) : x
over_leaves(f, bc::Broadcast.Broadcasted) = Broadcast.Broadcasted(bc.f, map(x -> over_leaves(f, x), bc.args))

function keeps_zeros(bc::Broadcast.Broadcasted, matrices::Tuple)
    all(A -> eltype(A) <: Number && size(A) == size(bc), matrices) || return false
    result = Broadcast.materialize(over_leaves(A -> zero(eltype(A)), bc))
    return result isa Number && iszero(result)
end

function copy(bc::Broadcast.Broadcasted{StructuredStyle})
    matrices = filter(x -> x isa Patterned, Broadcast.leaves_of(bc))
    dense() = copy(Broadcast.Broadcasted(Broadcast.DefaultArrayStyle{2}(), bc.f, bc.args, bc.axes))
    diagonal(k) = Broadcast.materialize(over_leaves(A -> diag(A, k), bc))
    keeps_zeros(bc, matrices) || return dense()
    low, high = minimum(A -> bands(A)[1], matrices), maximum(A -> bands(A)[2], matrices)
    low == high == 0 && return Diagonal(diagonal(0))
    all(A -> A isa Union{Diagonal,SymTridiagonal}, matrices) && return SymTridiagonal(diagonal(0), diagonal(1))
    (low, high) in ((0, 1), (-1, 0)) && return Bidiagonal(diagonal(0), diagonal(low + high), high == 1 ? 'U' : 'L')
    (low, high) == (-1, 1) && return Tridiagonal(diagonal(-1), diagonal(0), diagonal(1))
    return low == 0 ? UpperTriangular(dense()) : high == 0 ? LowerTriangular(dense()) : dense()
end

## Into a banded matrix, which takes time in proportion to its order if the result is banded too

const Banded = Union{Diagonal,ThreeBands}

function copyto!(dest::Banded, bc::Broadcast.Broadcasted{StructuredStyle})
    result = copy(bc)
    size(result) == size(dest) || throw(DimensionMismatch("cannot assign size $(size(result)) to size $(size(dest))"))
    return copyto!(dest, result)
end

function copyto!(dest::Banded, src::Banded)
    low, high = bands(dest)
    size(dest) == size(src) && low <= bands(src)[1] && bands(src)[2] <= high || return copyto!(dest, dense_copy(src))
    dest isa SymTridiagonal && diag(src, 1) != diag(src, -1) &&
        throw(ArgumentError("the source lacks the symmetry of the destination"))
    diagonals = map(k -> diag(src, k), low:high)    # read first, since `src` may be the transpose of `dest`
    foreach((k, values) -> copyto!(dest isa Diagonal ? dest.diag : band(dest, k), values), low:high, diagonals)
    return dest
end
