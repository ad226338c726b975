# Maps, broadcasts and reductions, all unrolled.

@inline function check_same_size(A::StaticLike, others...)
    all(map(B -> size(B) == size(A), others)) ||
        throw(DimensionMismatch(LazyString("the sizes ", map(size, (A, others...)), " do not match")))
    return nothing
end

@inline map(f, A::StaticArray) = result(A, Size(A), map(f, Tuple(A)))

@inline function map(f, A::StaticArray, B::StaticArray, others::StaticArray...)
    check_same_size(A, B, others...)
    return result(A, Size(A), map(f, Tuple(A), Tuple(B), map(Tuple, others)...))
end

@inline function map!(f, dest::StaticArray, A::StaticArray, others::StaticArray...)
    check_same_size(dest, A)
    return store_items!(dest, Tuple(map(f, A, others...)))
end

for op in (:+, :-)
    @eval @inline $op(A::StaticArray, B::StaticArray) = map($op, A, B)
    @eval @inline $op(A::StaticArray, B::Array) = map($op, A, sized_like(A, B))
    @eval @inline $op(A::Array, B::StaticArray) = map($op, sized_like(B, A), B)
end

@inline function sized_like(A::StaticArray, B::AbstractArray)
    check_same_size(A, B)
    return tabulate(k -> @inbounds(B[k]), A, Size(A))
end

@inline -(A::StaticArray) = map(-, A)
@inline *(x::Number, A::StaticArray) = map(a -> x * a, A)
@inline *(A::StaticArray, x::Number) = map(a -> a * x, A)
@inline /(A::StaticArray, x::Number) = map(a -> a / x, A)
@inline \(x::Number, A::StaticArray) = map(a -> x \ a, A)
@inline Base.muladd(x::Number, A::StaticArray, B::StaticArray) = map((a, b) -> muladd(x, a, b), A, B)
@inline Base.muladd(A::StaticArray, x::Number, B::StaticArray) = map((a, b) -> muladd(a, x, b), A, B)
@inline Base.float(A::StaticArray) = map(float, A)

@inline (==)(A::StaticArray, B::StaticArray) = size(A) == size(B) && Tuple(A) == Tuple(B)

## Broadcasts

struct StaticArrayStyle{N} <: AbstractArrayStyle{N} end
StaticArrayStyle{M}(::Val{N}) where {M,N} = StaticArrayStyle{N}()

BroadcastStyle(::Type{<:StaticArray{<:Tuple,<:Any,N}}) where {N} = StaticArrayStyle{N}()
BroadcastStyle(::Type{<:StaticRow}) = StaticArrayStyle{2}()

# With any array whose size is not static, the result is that array's kind.
function BroadcastStyle(::StaticArrayStyle{M}, other::AbstractArrayStyle{N}) where {M,N}
    other isa Union{StaticArrayStyle,DefaultArrayStyle{0}} && return StaticArrayStyle{max(M, N)}()
    return Broadcast.result_style(DefaultArrayStyle{M}(), other)
end
BroadcastStyle(::StaticArrayStyle{0}, other::Broadcast.Style{Tuple}) = other

static_size(x) = ()
static_size(A::StaticLike) = size(A)
static_size(t::Tuple) = (length(t),)
@inline static_size(bc::Broadcasted) = afoldl(joined_size, (), map(static_size, bc.args)...)

@foldable function joined_size(a::Tuple, b::Tuple)
    return ntuple(max(length(a), length(b))) do d
        m, n = get(a, d, 1), get(b, d, 1)
        m == n || m == 1 || n == 1 || throw(DimensionMismatch("arrays of sizes $a and $b cannot be broadcast together"))
        return m == 1 ? n : m
    end
end

# Where element `k` of a result of size `dims` comes from in an operand of size `own`.
@foldable function source_index(own::Tuple, dims::Tuple, k::Int)
    rest, index, stride = k - 1, 1, 1
    for d in 1:length(own)
        n = get(dims, d, 1)
        index += own[d] == 1 ? 0 : rest % n * stride
        rest, stride = rest ÷ n, stride * own[d]
    end
    return index
end

# The elements of an operand, stretched to the size `dims`.
@inline stretched(x, shape::Size) = ntuple(_ -> Broadcast.element(x, ()), Val(prod(shape)))

@inline function stretched(A::Union{StaticLike,Tuple}, ::Size{dims}) where {dims}
    static_size(A) === dims && return Tuple(A)
    return ntuple(k -> @inbounds(A[source_index(static_size(A), dims, k)]), Val(prod(dims)))
end

@inline function stretched(bc::Broadcasted, shape::Size)
    isempty(bc.args) && return ntuple(_ -> bc.f(), Val(prod(shape)))
    return apply_to_all(bc.f, bc.args, shape)
end

@inline apply_to_all(f, args::Tuple, shape::Size) = map(f, map(x -> stretched(x, shape), args)...)

# A type would lose its identity in a tuple of elements.
@inline function apply_to_all(f, args::Tuple{Broadcast.TypeConstant{T},Any,Vararg{Any}}, shape::Size) where {T}
    return apply_to_all((xs...) -> f(T, xs...), tail(args), shape)
end

# The first static array of a tree gives the kind of the result.
first_static(x) = nothing
first_static(A::StaticArray) = A
first_static(row::StaticRow) = parent(row)
@inline function first_static(bc::Broadcasted)
    return afoldl((found, x) -> found === nothing ? first_static(x) : found, nothing, bc.args...)
end

@inline Broadcast.materialize(bc::Broadcasted{<:StaticArrayStyle}) = copy(bc)

@inline function copy(bc::Broadcasted{<:StaticArrayStyle})
    shape = Size(static_size(bc))
    return result(first_static(bc), shape, stretched(bc, shape))
end

@inline function Broadcast.materialize!(::StaticArrayStyle, dest::StaticArray, bc::Broadcasted)
    joined_size(size(dest), static_size(bc)) == size(dest) ||
        throw(DimensionMismatch(LazyString("cannot broadcast size ", static_size(bc), " into size ", size(dest))))
    return store_items!(dest, stretched(bc, Size(dest)))
end

const MView = SubArray{<:Any,<:Any,<:MArray}

@inline Broadcast.overlaps(dest::MView, source::MView) = Base.mightalias(dest, source)

# Where a view of an MArray overlaps what is assigned to it, the temporary is a copy of that array, which a kernel can make.
@inline function Broadcast.run_through_temporary!(dest::MView, bc::Broadcasted)
    whole = copy(parent(dest))
    Broadcast.run_loop!(view(whole, parentindices(dest)...), bc)
    store_items!(parent(dest), Tuple(whole))
    return dest
end

## Reductions

@inline function fold_items(f, op, items::Tuple, init)
    init isa NoInit || return afoldl(op, init, map(f, items)...)
    return afoldl(op, Base.reduce_first(op, f(items[1])), map(f, tail(items))...)
end

@inline function Base.reduction(f, op, A::StaticArray, ::Colon, init)
    isempty(A) && init isa NoInit && return Base.mapreduce_empty(f, op, eltype(A))
    return fold_items(f, op, Tuple(A), init)
end

@inline Base.reduction(f, op, A::StaticArray, dim::Int, init) = Base.reduction(f, op, A, Val(dim), init)

@inline function Base.reduction(f, op, A::StaticArray, ::Val{dim}, init) where {dim}
    dim >= 1 || throw(ArgumentError("the dimension to reduce must be at least 1"))
    n, stride = size(A, dim), prod(ntuple(d -> d < dim ? size(A, d) : 1, Val(ndims(A))))
    return tabulate(A, Size(ntuple(d -> d == dim ? 1 : size(A, d), Val(ndims(A))))) do k
        start = (k - 1) % stride + (k - 1) ÷ stride * stride * n + 1
        return fold_items(f, op, ntuple(i -> @inbounds(A[start+(i-1)*stride]), Val(size(A, dim))), init)
    end
end

@inline function Base.accumulate(op, v::StaticVector; dims::Integer=1, init=NoInit())
    dims >= 1 || throw(ArgumentError("dims must be a positive integer"))
    return dims == 1 ? result(v, Size(v), accumulate(op, Tuple(v); init)) : map(x -> Base.fold_step(op, init, x), v)
end
Base.diff(v::StaticVector{N}) where {N} = tabulate(k -> v[k+1] - v[k], v, Size(N - 1))
Base.sort(v::StaticVector; keywords...) = result(v, Size(v), sort(Tuple(v); keywords...))

# An element's rank is the number of others that sort before it.
@inline function Base.sortperm(v::StaticVector{N}; lt=isless, by=identity, rev::Bool=false) where {N}
    is_less(i, j) = rev ? lt(by(v[j]), by(v[i])) : lt(by(v[i]), by(v[j]))
    rank(j) = sum_of(i -> Int(i <= j ? !is_less(j, i) : is_less(i, j)), Val(N))
    ranks = ntuple(rank, Val(N))
    return SVector{N,Int}(ntuple(k -> sum_of(j -> ranks[j] == k ? j : 0, Val(N)), Val(N)))
end
