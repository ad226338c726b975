# Folds, and reductions of whole collections.

struct NoInit end

# `sum` and `prod` widen small integers.
widen_small(x) = x
widen_small(x::Union{Bool,Int8,Int16,Int32}) = Int(x)
widen_small(x::Union{UInt8,UInt16,UInt32}) = UInt(x)

## No elements, and one

throw_empty_reduction() =
    throw(ArgumentError("reducing over an empty collection is not allowed; consider supplying `init` to the reducer"))

function reduce_empty(op, ::Type{T}) where {T}
    T === Union{} && throw_empty_reduction()
    (op === (+) || op === add_sum) && return reduce_first(op, zero(T))
    (op === (*) || op === mul_prod) && return T <: AbstractChar ? "" : reduce_first(op, one(T))
    T === Bool && op === (&) && return true
    T === Bool && (op === (|) || op === xor) && return false
    throw_empty_reduction()
end

function mapreduce_empty(f, op, ::Type{T}) where {T}
    f === identity && return reduce_empty(op, T)
    (f === abs || f === abs2) && return f(op === max ? zero(T) : reduce_empty(op, T))
    op === (&) && return true
    op === (|) && return false
    throw_empty_reduction()
end

mapreduce_empty_iter(f, op, itr) =
    IteratorEltype(itr) isa HasEltype ? mapreduce_empty(f, op, eltype(itr)) : throw_empty_reduction()
mapreduce_empty_iter(f, op, g::Generator) =
    g.f === identity ? mapreduce_empty_iter(f, op, g.iter) : throw_empty_reduction()

reduce_first(op, x) = x
reduce_first(::typeof(+), x::Bool) = Int(x)
reduce_first(::typeof(add_sum), x) = widen_small(x)
reduce_first(::typeof(*), x::AbstractChar) = string(x)
reduce_first(::typeof(mul_prod), x) = x isa Bool ? x : widen_small(reduce_first(*, x))
mapreduce_first(f, op, x) = reduce_first(op, f(x))

@inline fold_step(op::F, acc, x) where {F} = acc isa NoInit ? reduce_first(op, x) : op(acc, x)

## Folds

@inline function fold_left(f::F, op::G, itr, init) where {F,G}
    state = loop_start(itr)
    loop_more(itr, state) || return init isa NoInit ? mapreduce_empty_iter(f, op, itr) : init
    acc = fold_step(op, init, f(loop_item(itr, state)))
    state = loop_next(itr, state)
    while loop_more(itr, state)
        acc = op(acc, f(loop_item(itr, state)))
        state = loop_next(itr, state)
    end
    return acc
end

# Short tuples are unrolled, since their items may differ in type.
@inline function fold_left(f::F, op::G, t::Tuple, init) where {F,G}
    length(t) > 32 && return fold_left(f, op, Generator(k -> t[k], 1:length(t)), init)
    isempty(t) && return init isa NoInit ? mapreduce_empty(f, op, Union{}) : init
    return fold_left(f, op, tail(t), fold_step(op, init, f(t[1])))
end

mapfoldl(f, op, itr; init=NoInit()) = fold_left(f, op, itr, init)
foldl(op, itr; init=NoInit()) = fold_left(identity, op, itr, init)
foldr(op, itr; init=NoInit()) = mapfoldr(identity, op, itr; init)

function mapfoldr(f, op, itr; init=NoInit())
    backwards = itr isa Tuple ? reverse(itr) : reverse!(vec(collect(itr)))
    isempty(backwards) && return fold_left(f, op, itr, init)
    length(backwards) == 1 && return init isa NoInit ? mapreduce_first(f, op, backwards[1]) : op(f(backwards[1]), init)
    return fold_left(f, (acc, x) -> op(x, acc), backwards, init)
end

## Reductions

reduction(f::F, op::G, itr, ::Colon, init) where {F,G} = fold_left(f, op, itr, init)
reduction(f::F, op::G, A::AbstractArray, ::Colon, init) where {F,G} = reduce_all(residence(A), f, op, A, init)
function reduction(f::F, op::G, A, dims, init) where {F,G}
    A isa AbstractArray || throw(ArgumentError("`dims` needs an array, got a $(typeof(A))"))
    check_region(dims)
    return reduce_dims(residence(A), f, op, A, dims, init)
end

@inline function reduce_all(::Local, f::F, op::G, A::AbstractArray, init) where {F,G}
    if init isa NoInit && walks_linearly(A)
        isempty(A) && return mapreduce_empty(f, op, eltype(A))
        return reduce_span(f, op, A, firstindex(A), lastindex(A))
    elseif init isa Int && walks_linearly(A) && length(A) >= LANES && lane_type(f, op, A) === Int
        return op(init, reduce_span(f, op, A, firstindex(A), lastindex(A))) # as in `count`; no order changes the answer
    end
    result = fold_indices(@inline((acc, I) -> fold_step(op, acc, f(@inbounds A[I...]))), init, loop_axes(A))
    return result isa NoInit ? mapreduce_empty(f, op, eltype(A)) : result
end

@inline function reduce_span(f::F, op::G, A::AbstractArray, low::Int, high::Int) where {F,G}
    high - low >= LANES - 1 || return reduce_pairwise(f, op, A, low, high)
    T = lane_type(f, op, A)
    return T === Nothing ? reduce_pairwise(f, op, A, low, high) : reduce_in_lanes(f, op, A, T, low, high)
end
@device @inline reduce_span(f::F, op::G, A::AbstractArray, low::Int, high::Int) where {F,G} =
    fold_span(f, op, A, reduce_first(op, f(@inbounds A[low])), low + 1, high)

@inline function fold_span(f::F, op::G, A::AbstractArray, acc, low::Int, high::Int) where {F,G}
    for i in low:high
        acc = op(acc, f(@inbounds A[i]))
    end
    return acc
end

# Halving keeps the rounding error of a sum logarithmic in its length.
const PAIRWISE_BLOCK = 1024

function reduce_pairwise(f::F, op::G, A::AbstractArray, low::Int, high::Int) where {F,G}
    high - low < PAIRWISE_BLOCK && return fold_span(f, op, A, reduce_first(op, f(@inbounds A[low])), low + 1, high)
    middle = low + (high - low) >> 1
    return op(reduce_pairwise(f, op, A, low, middle), reduce_pairwise(f, op, A, middle + 1, high))
end

mapreduce(f, op, itr; dims=:, init=NoInit()) = reduction(f, op, itr, dims, init)
mapreduce(f, op, a, b, rest...; dims=:, init=NoInit()) = reduction(identity, op, map(f, a, b, rest...), dims, init)
reduce(op, itr; dims=:, init=NoInit()) = reduction(identity, op, itr, dims, init)

for (name, op) in ((:sum, :add_sum), (:prod, :mul_prod), (:maximum, :max), (:minimum, :min))
    @eval begin
        $name(itr; dims=:, init=NoInit()) = reduction(identity, $op, itr, dims, init)
        $name(f, itr; dims=:, init=NoInit()) = reduction(f, $op, itr, dims, init)
    end
end

struct ExtremaMap{F} <: Function
    f::F
end
(m::ExtremaMap)(x) = (y = m.f(x); (y, y))
join_extrema(a::Tuple, b::Tuple) = (min(a[1], b[1]), max(a[2], b[2]))

extrema(itr; dims=:, init=NoInit()) = reduction(ExtremaMap(identity), join_extrema, itr, dims, init)
extrema(f, itr; dims=:, init=NoInit()) = reduction(ExtremaMap(Broadcast.callable(f)), join_extrema, itr, dims, init)

count(itr; dims=:, init=0) = reduction(x -> x::Bool, add_sum, itr, dims, init)
count(f, itr; dims=:, init=0) = reduction(x -> f(x)::Bool, add_sum, itr, dims, init)

## any and all, which stop early and know `missing`

# Whether `f` gives `wanted` for some item.
@inline function gives(wanted::Bool, f::F, itr) where {F}
    unknown = false
    for x in itr
        answer = f(x)
        if answer isa Missing
            unknown = true
        elseif answer::Bool == wanted
            return true
        end
    end
    return unknown ? missing : false
end

any(itr; dims=:) = any(identity, itr; dims)
all(itr; dims=:) = all(identity, itr; dims)
any(f, itr; dims=:) = dims isa Colon && is_local(itr) ? gives(true, f, itr) : reduction(f, |, itr, dims, false)
all(f, itr; dims=:) = dims isa Colon && is_local(itr) ? !gives(false, f, itr) : reduction(f, &, itr, dims, true)

in(x, A::AbstractArray) = any(y -> y == x, A)
