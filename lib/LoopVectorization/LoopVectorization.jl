"`@turbo` and its kin drop a loop's bounds checks, and leave vectorising it to Kiln's compiler."
module LoopVectorization

using Base: isexpr

export @turbo, @tturbo, @avx, @avxt, vmap, vmap!, vmapreduce, vreduce, vsum, indices

# The innermost loops are marked as having independent iterations.
function with_simd(ex)
    ex isa Expr || return ex
    has_loop(ex.head === :for ? ex.args[2] : ex) && return Expr(ex.head, map(with_simd, ex.args)...)
    ex.head === :for && isexpr(ex.args[1], :(=)) ? :($Base.@simd $ex) : ex
end

has_loop(ex) = ex isa Expr && (ex.head === :for || any(has_loop, ex.args))

# Options such as `unroll=4` and `thread=true` only tune the speed, and are not followed.
for name in (:turbo, :tturbo, :avx, :avxt)
    @eval macro $name(args...)
        return esc(Expr(:inbounds, with_simd(args[end])))
    end
end

const vmap, vmap!, vmapreduce, vreduce, vsum = map, map!, mapreduce, reduce, sum

indices(a::AbstractArray, dim::Integer) = axes(a, dim)

"The axis that several arrays share, along the dimension that `dims` gives for each."
function indices(arrays::Tuple, dims)
    ranges = axes.(arrays, dims)
    allequal(ranges) || throw(DimensionMismatch("the axes $ranges differ"))
    return first(ranges)
end

end
