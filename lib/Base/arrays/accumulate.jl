# Running reductions, and their inverse `diff`.

function accumulate(op, A::AbstractArray; dims=nothing, init=NoInit())
    T = joined_type(promote_op(x -> fold_step(op, init, x), eltype(A)))
    T = isconcretetype(T) ? promote_type(T, promote_op(op, T, eltype(A))) : Any
    (isconcretetype(T) || !is_local(A)) && return accumulate!(op, similar(A, T), A; dims, init)
    isempty(A) && return similar(A)
    B = accumulate!(op, similar(A, Any), A; dims, init)
    return isconcretetype(eltype(A)) ? promoted(B) : map(identity, B)
end
accumulate(op, itr; init=NoInit()) = accumulate(op, collect(itr); init)

# The elements of A, converted to their common type.
promoted(A::AbstractArray) = isempty(A) ? A : copy_as(mapreduce(typeof, promote_type, A), A)

accumulate(op, t::Tuple; init=NoInit()) = accumulate_items(op, init, t)
accumulate_items(op, acc, ::Tuple{}) = ()
function accumulate_items(op, acc, t::Tuple)
    next = fold_step(op, acc, t[1])
    return (next, accumulate_items(op, next, tail(t))...)
end

function accumulate!(op, B::AbstractArray, A::AbstractArray; dims::Union{Integer,Nothing}=nothing, init=NoInit())
    axes(B) == axes(A) || throw(DimensionMismatch("shape of B must match A: got $(size(B)) and $(size(A))"))
    dims === nothing || dims > 0 || throw(ArgumentError("dims must be a positive integer"))
    isempty(A) && return B
    if dims === nothing
        scan!(residence(A), op, vec(B), vec(A), 1, init)
    elseif dims > ndims(A)
        map!(x -> fold_step(op, init, x), B, A)
    else
        scan!(residence(A), op, B, A, Int(dims), init)
    end
    return B
end

function scan!(::Local, op::F, B::AbstractArray, A::AbstractArray, dim::Int, init) where {F}
    dim == 1 && return foreach_index(@inline(J -> scan_column!(op, B, A, J, init)), tail(axes(A)))
    start = first(axes(A, dim))
    foreach_index(axes(A)) do I
        @inline
        @inbounds B[I...] =
            I[dim] == start ? fold_step(op, init, A[I...]) : op(B[with_entry(I, I[dim] - 1, dim)...], A[I...])
    end
end

@inline function scan_column!(op::F, B::AbstractArray, A::AbstractArray, J::Tuple, init) where {F}
    low, high = first(axes(A, 1)), last(axes(A, 1))
    acc = fold_step(op, init, @inbounds A[low, J...])
    @inbounds B[low, J...] = acc
    if op === add_sum && ndims(A) == 1 && acc isa AbstractFloat
        low < high && running_sum!(B, A, acc, low + 1, high)
        return
    end
    for i in (low+1):high
        acc = op(acc, @inbounds A[i, J...])
        @inbounds B[i, J...] = acc
    end
end

# Stores `base` plus each partial sum of a span, and gives the span's sum. Halving limits the rounding error.
function running_sum!(B::AbstractArray, A::AbstractArray, base, low::Int, high::Int)
    high - low < 127 && return running_block!(B, A, base, low, high)
    middle = low + (high - low + 1) >> 1
    left = running_sum!(B, A, base, low, middle - 1)
    return left + running_sum!(B, A, base + left, middle, high)
end
@device running_sum!(B::AbstractArray, A::AbstractArray, base, low::Int, high::Int) =
    running_block!(B, A, base, low, high)

function running_block!(B::AbstractArray, A::AbstractArray, base, low::Int, high::Int)
    total = @inbounds A[low]
    @inbounds B[low] = base + total
    for i in (low+1):high
        total += @inbounds A[i]
        @inbounds B[i] = base + total
    end
    return total
end

for (name, in_place, op) in ((:cumsum, :cumsum!, :add_sum), (:cumprod, :cumprod!, :mul_prod))
    @eval begin
        $name(itr) = accumulate($op, itr)
        $name(A::AbstractArray; dims::Integer=only_dim(A)) = accumulate($op, A; dims)
        $in_place(B::AbstractArray, A::AbstractArray; dims::Integer=only_dim(A)) = accumulate!($op, B, A; dims)
    end
end

only_dim(A::AbstractArray) = ndims(A) == 1 ? 1 : throw(UndefKeywordError(:dims))

function diff(A::AbstractArray; dims::Integer=only_dim(A))
    1 <= dims <= ndims(A) || throw(ArgumentError("dimension $dims out of range (1:$(ndims(A)))"))
    low, high = Int(first(axes(A, dims))), Int(last(axes(A, dims)))
    later, earlier = view_along(A, dims, (low+1):high), view_along(A, dims, low:(high-1))
    return materialize(Broadcast.Broadcasted(-, (later, earlier)))
end
