# Reductions, of everything and along dimensions.

# Kernels for reductions use one index. An array that would divide for it is copied first, unless divisions are
# spread over a GPU's threads.
linear_leaf(A::AbstractArray) = A isa CuArray ? flat(A) : Broadcast.is_linear(A) || is_wide() ? ready(A) : vec(dense(A))
linear_tree(f::F, arrays::AbstractArray...) where {F} = tree_of(f, map(linear_leaf, arrays)...)

@inline first_term(op::Op, tree) where {Op} = reduce_first(op, item(tree, 1))
@inline second_term(op::Op, tree) where {Op} = op(first_term(op, tree), first_term(op, tree))

one_type(::Type{T}) where {T} = T isa Union ? promote_type(T.a, one_type(T.b)) : T
combined_type(op, ::Type{A}, ::Type{B}) where {A,B} = one_type(kernel_result(op, Tuple{A,B}))

# The fold whose type holds the terms, the initial value of type `Init`, and all that `op` makes of them. An initial value
# meets the elements as they are: a sum of `UInt8`s that starts from an `Int` is signed.
function new_fold(op::Op, tree, ::Type{Init}) where {Op,Init}
    Term = one_type(kernel_result(first_term, Tuple{kernel_type(op),kernel_type(tree)}))
    isconcretetype(Term) || throw_untyped("a reduction", Term, first_term, op, tree)
    Pair = Init === NoInit ? combined_type(op, Term, Term) :
           combined_type(op, Init, one_type(kernel_result(item, Tuple{kernel_type(tree),Int})))
    T = isconcretetype(Pair) ? combined_type(op, Pair, Pair) : Pair
    isconcretetype(T) || throw_untyped("a reduction", T, second_term, op, tree)
    return Fold{T}(op, tree)
end

function reduce_tree(op::Op, tree, count::Int, init) where {Op}
    fold = new_fold(op, tree, typeof(init))
    total = fold_to_host(fold, Lines(1, count, 1))
    return init isa NoInit ? total : op(init, total)
end

# A GPU writes the total straight into the host's memory, which is several microseconds quicker than a copy.
function fold_to_host(fold::Fold{T}, line::Lines) where {T}
    CUDA.PROCESS.is_gpu && sizeof(T) <= WIDEST_ITEM || return Array(fold_lines!(new_totals(fold, 1), fold, NoInit(), line))[1]
    address = Ptr{T}(mailbox().address)
    fold_lines!(CUDA.device_array(Val(CUDA.AS.Global), address, (1,)), fold, NoInit(), line)
    synchronize()
    return unsafe_load(address)
end

# One serves all tasks, since none yields while it waits. It has a stream of its own, which outlives any of the program's.
const MAILBOX = Ref{Union{Nothing,CuArray{UInt8,1,CUDA.HostMemory}}}(nothing)

mailbox() = (existing = MAILBOX[]; existing === nothing ? open_mailbox() : existing)
@noinline open_mailbox() = MAILBOX[] = stream!(() -> CuArray{UInt8,1,CUDA.HostMemory}(undef, WIDEST_ITEM), CuStream())

new_totals(::Fold{T}, count::Int) where {T} = CuArray{T}(undef, count)

function Base.reduce_all(::OnDevice, f::F, op::Op, A::AbstractArray, init) where {F,Op}
    isempty(A) && return init isa NoInit ? Base.mapreduce_empty(f, op, eltype(A)) : init
    return reduce_tree(op, linear_tree(f, A), length(A), init)
end

# The first run of neighbouring dimensions to reduce. One of size 1 does not interrupt it.
function first_run(dims::Dims, kept::Dims)
    low = findfirst(d -> dims[d] != kept[d], 1:length(dims))
    low === nothing && return (length(dims) + 1):length(dims)
    high = low
    while high < length(dims) && kept[high+1] == 1
        high += 1
    end
    return low:high
end

# Folds an array of size `dims` down to the size `kept`, one run of dimensions at a time.
function fold_dims!(dest::AbstractArray, fold::Fold{T}, init, dims::Dims{N}, kept::Dims{N}) where {T,N}
    run = first_run(dims, kept)
    lines = Lines(dims, first(run), last(run))
    left = ntuple(d -> d in run ? 1 : dims[d], Val(N))
    if left == kept
        fold_lines!(flat(dest), fold, init, lines)
    else
        totals = fold_lines!(new_totals(fold, prod(left)), fold, NoInit(), lines)
        fold_dims!(dest, Fold{T}(fold.op, tree_of(identity, totals)), init, left, kept)
    end
    return dest
end

kept_size(A::AbstractArray, dims) = map(length, Base.reduced_indices(A, dims))

function reduce_tree_dims(op::Op, tree, dims::Dims, kept::Dims, init) where {Op}
    fold = new_fold(op, tree, typeof(init))
    return fold_dims!(new_like(tree, result_type(fold, init), kept), fold, init, dims, kept)
end

result_type(::Fold{T}, init) where {T} = init isa NoInit ? T : typeof(init)

function Base.reduce_dims(::OnDevice, f::F, op::Op, A::AbstractArray, dims, init) where {F,Op}
    isempty(A) || return reduce_tree_dims(op, linear_tree(f, A), size(A), kept_size(A, dims), init)
    neutral = Base.reduce_dims(Local(), f, op, Array(A), dims, init)  # with no elements, `f` is never called
    return Base.copy_elements!(similar(A, eltype(neutral), size(neutral)), neutral)
end

function Base.reduce_into!(::OnDevice, f::F, op::Op, R::AbstractArray, A::AbstractArray) where {F,Op}
    is_local(R) && return copyto!(R, Base.reduce_into!(OnDevice(), f, op, CuArray(R), A))
    kept = ntuple(d -> size(R, d), Val(ndims(A)))
    return fold_dims!(R, new_fold(op, linear_tree(f, Base.unalias(R, A)), eltype(R)), Existing(), size(A), kept)
end

# Several arrays of one shape are reduced with no temporary.
function Base.mapreduce(f, op, A::AnyCuArray, B::AbstractArray, rest::AbstractArray...; dims=:, init=NoInit())
    if isempty(A) || any(X -> size(X) != size(A), (B, rest...))
        return Base.reduction(identity, op, map(f, A, B, rest...), dims, init)
    end
    tree = linear_tree(f, A, B, rest...)
    dims isa Colon && return reduce_tree(op, tree, length(A), init)
    Base.check_region(dims)
    return reduce_tree_dims(op, tree, size(A), kept_size(A, dims), init)
end

Base.reduction(f::F, op::Op, bc::DeviceBroadcasted, dims, init) where {F,Op} = Base.reduction(f, op, Broadcast.materialize(bc), dims, init)
Base.reduction(f::F, op::Op, bc::DeviceBroadcasted, ::Colon, init) where {F,Op} = Base.reduction(f, op, Broadcast.materialize(bc), :, init)
