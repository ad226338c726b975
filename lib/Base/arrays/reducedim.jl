# Reductions along some dimensions, which keep those with size 1.

has_dim(::Colon, d::Int) = true
has_dim(dims, d::Int) = d in dims

function check_region(dims)
    for d in dims
        d isa Integer || throw(ArgumentError("reduced dimension(s) must be integers"))
        d >= 1 || throw(ArgumentError("region dimension(s) must be ≥ 1, got $d"))
    end
    return nothing
end

reduced_indices(A::AbstractArray, dims) = reduced_indices(axes(A), dims)
reduced_indices(axs::Tuple, dims) = ntuple(d -> has_dim(dims, d) ? first_only(axs[d]) : axs[d], Val(length(axs)))
first_only(::PlainAxis) = OneTo(1)
first_only(axis::AbstractUnitRange) = first(axis):first(axis)

# The elements of A that go into element `I` of the result.
reduced_slice(A::AbstractArray{T,N}, dims, I::CartesianIndex) where {T,N} =
    unsafe_view(A, ntuple(d -> has_dim(dims, d) ? unit_range(axes(A, d)) : (I[d]:I[d]), Val(N))...)

# Whether folding in the first element twice does no harm.
is_idempotent(op) = op === max || op === min || op === (&) || op === (|) || op === join_extrema

function reduce_dims(::Local, f::F, op::G, A::AbstractArray, dims, init) where {F,G}
    axs = reduced_indices(A, dims)
    init isa NoInit || return mapreducedim!(f, op, fill!(similar(A, typeof(init), axs), init), A)
    T = promote_op(x -> mapreduce_first(f, op, x), eltype(A))
    if isconcretetype(T) && promote_op(op, T, T) === T
        if T <: Number && (op === add_sum || op === (+) || op === mul_prod || op === (*))
            return mapreducedim!(f, op, fill!(similar(A, T, axs), reduce_empty(op, T)), A)
        elseif is_idempotent(op) && !isempty(A)
            return mapreducedim!(f, op, map!(f, similar(A, T, axs), unsafe_view(A, axs...)), A)
        end
    end
    R = collect_similar(A, Generator(I -> reduction(f, op, reduced_slice(A, dims, I), :, init), CartesianIndices(axs)))
    return isconcretetype(eltype(R)) || is_idempotent(op) ? R : promoted(R)
end

check_reduced_shape(R::AbstractArray, A::AbstractArray) =
    Broadcast.stretches_to(axes(A), axes(R)) ||
    throw(DimensionMismatch("cannot reduce an array of size $(size(A)) into one of size $(size(R))"))

function mapreducedim!(f::F, op::G, R::AbstractArray, A::AbstractArray) where {F,G}
    check_reduced_shape(R, A)
    isempty(A) || reduce_into!(residence(A), f, op, R, A)
    return R
end
reducedim!(op, R::AbstractArray, A::AbstractArray) = mapreducedim!(identity, op, R, A)

function reduce_into!(::Local, f::F, op::G, R::AbstractArray, A::AbstractArray) where {F,G}
    result = Broadcast.extrude(R)
    rows, columns = axes(A, 1), later_axes(axes(A))
    foreach_index(columns) do J
        @inline
        K = later_axes(Broadcast.stretched((first(rows), J...), result.keeps, result.defaults))
        if size(R, 1) == 1
            i = first(axes(R, 1))
            @inbounds R[i, K...] = reduce_column(f, op, R[i, K...], A, J)
        else
            for i in rows
                @inbounds R[i, K...] = op(R[i, K...], f(A[i, J...]))
            end
        end
    end
end

# A view would have to be put on the heap for each column, so it is made only where linear indices won't do.
@inline function reduce_column(f::F, op::G, acc, A::AbstractArray, J::Tuple) where {F,G}
    rows = axes(A, 1)
    column = walks_linearly(A) ? A : unsafe_view(A, Slice(rows), J...)
    low = walks_linearly(A) ? (@inbounds LinearIndices(A)[first(rows), J...]) : firstindex(column)
    high = low + length(rows) - 1
    keeps_type = promote_op(x -> mapreduce_first(f, op, x), eltype(A)) === typeof(acc)
    regroups = keeps_type && high - low >= 16 && (op === add_sum || op === (+) || is_idempotent(op))
    return regroups ? op(acc, reduce_span(f, op, column, low, high)) : fold_span(f, op, column, acc, low, high)
end

## Into an existing array

function start_reduction!(f::F, op::G, R::AbstractArray, A::AbstractArray) where {F,G}
    check_reduced_shape(R, A)
    op === (&) && return fill!(R, true)
    op === (|) && return fill!(R, false)
    is_idempotent(op) || return fill!(R, reduce_empty(op, eltype(R)))
    isempty(A) && !isempty(R) && throw_empty_reduction()
    return map!(f, R, view(A, ntuple(d -> axes(R, d), Val(ndims(A)))...))
end

for (name, op) in ((:sum!, :add_sum), (:prod!, :mul_prod), (:maximum!, :max), (:minimum!, :min), (:all!, :&),
    (:any!, :|))
    @eval begin
        $name(f, R::AbstractArray, A::AbstractArray; init::Bool=true) =
            mapreducedim!(f, $op, init ? start_reduction!(f, $op, R, A) : R, A)
        $name(R::AbstractArray, A::AbstractArray; init::Bool=true) = $name(identity, R, A; init)
    end
end

count!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = sum!(x -> f(x)::Bool, R, A; init)
count!(R::AbstractArray, A::AbstractArray; init::Bool=true) = count!(identity, R, A; init)

extrema!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) =
    mapreducedim!(ExtremaMap(f), join_extrema, init ? start_reduction!(ExtremaMap(f), join_extrema, R, A) : R, A)
extrema!(R::AbstractArray, A::AbstractArray; init::Bool=true) = extrema!(identity, R, A; init)
