# A kernel reads its input from a broadcast tree, whose leaves have been made ready for it.

tree_of(f::F, leaves...) where {F} = Broadcasted(nothing, f, leaves, nothing)

@inline map_leaves(f::F, leaf) where {F} = f(leaf)
@inline map_leaves(f::F, bc::Broadcasted) where {F} = Broadcasted(nothing, bc.f, map(x -> map_leaves(f, x), bc.args), nothing)

# An array type of the program's own may hold CuArrays, which shows in what a launch makes of it.
is_on_host(A::AbstractArray) = is_local(A) && (isbits(A) || !isbitstype(kernel_type(A)))

ready(leaf) = leaf

function ready(A::AbstractArray)
    is_on_host(A) && !isbits(A) && throw(ArgumentError(
        "a $(typeof(A)) on the host cannot be combined with a CuArray; upload it first with `CuArray(x)` or `cu(x)`"))
    return A
end

# An array that repeats along its dimensions of size 1. Whether it follows the first is in its type, so that the
# innermost loop has no choice to make.
struct Stretched{FollowsRows,A,N}
    array::A
    follows::NTuple{N,Bool}
end

Stretched{R}(A, follows::NTuple{N,Bool}) where {R,N} = Stretched{R,typeof(A),N}(A, follows)
Adapt.adapt_structure(to, s::Stretched{R}) where {R} = Stretched{R}(Adapt.adapt(to, s.array), s.follows)

stretched(leaf) = leaf
function stretched(A::AbstractArray)
    ndims(A) == 0 && return A
    follows = map(n -> n != 1, tail(size(A)))
    return size(A, 1) == 1 ? Stretched{false}(A, follows) : Stretched{true}(A, follows)
end

@inline function Broadcast.element(s::Stretched{R,A,N}, I::Tuple) where {R,A,N}
    later = ntuple(d -> d < length(I) ? ifelse(s.follows[d], I[d+1], 1) : 1, Val(N))
    return @inbounds s.array[R ? I[1] : 1, later...]
end

# Reading is split from computing so that a thread can start several loads before it waits for one.
@inline gather(tree, I::Tuple) = map_leaves(leaf -> leaf isa TypeConstant ? leaf : Constant(element(leaf, I)), tree)
@inline evaluate(gathered) = element(gathered, ())

# A tree whose arrays are listed once each, so that one which it names several times is read once.
struct Deduplicated{Tree,Arrays}
    tree::Tree
    arrays::Arrays
end
struct Slot{K} end

Adapt.adapt_structure(to, d::Deduplicated) = Deduplicated(Adapt.adapt(to, d.tree), Adapt.adapt(to, d.arrays))

@inline function gather(d::Deduplicated, I::Tuple)
    values = map(A -> element(A, I), d.arrays)
    return gather(map_leaves(leaf -> filled(leaf, values), d.tree), I)
end

filled(leaf, values::Tuple) = leaf
filled(::Slot{K}, values::Tuple) where {K} = Constant(values[K])

function deduplicated(tree::Broadcasted)
    named = filter(leaf -> leaf isa CuArray, Broadcast.leaves_of(tree))
    arrays = foldl((seen, A) -> any(B -> B === A, seen) ? seen : (seen..., A), named; init=())
    length(arrays) == length(named) && return tree
    return Deduplicated(map_leaves(leaf -> leaf isa CuArray ? Slot{findfirst(A -> A === leaf, arrays)}() : leaf, tree), arrays)
end

@inline item(tree, i::Int) = element(tree, (i,))

# The innermost CuArray that decides the memory kind of a result; `nothing` if there is none.
model_array(leaf) = nothing
model_array(A::AbstractArray) = is_local(A) ? nothing : A
model_array(bc::Broadcasted) = first_model(bc.args)
first_model(::Tuple{}) = nothing
function first_model(args::Tuple)
    model = model_array(args[1])
    return model === nothing ? first_model(tail(args)) : model
end

function new_like(tree, ::Type{T}, dims::Dims) where {T}
    model = model_array(tree)
    return model === nothing ? CuArray{T}(undef, dims) : similar(model, T, dims)
end

function discard_kernel!(f::F, args) where {F}
    f(args...)
    return nothing
end

# For a call whose result has no concrete type. Running it once gives the compiler's own account, if it has one.
function throw_untyped(what::String, ::Type{T}, f, args...) where {T}
    try
        @cuda discard_kernel!(f, args)
    catch e
        e isa Core.KernelCompileError || rethrow()
        reasons = last(split(e.msg, '\n'; limit=2))  # the first line names only this file's kernel
        throw(Core.KernelCompileError("$what on a CuArray runs as a kernel, and this one can't be compiled.\n$reasons"))
    end
    synchronize()
    throw(ArgumentError("$what on a CuArray needs a result of one concrete type, but it gives $T; " *
                        "make every branch of the function return the same type, as with `zero(x)` in place of `0`"))
end
