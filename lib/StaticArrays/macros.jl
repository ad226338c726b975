# @SVector and its kin, which take an array literal, a comprehension, or a call such as `zeros(3)`.
#
# Sizes and the ranges of a comprehension are evaluated when the macro is expanded, in the module's global scope.

const FILLERS = (:zeros, :ones, :rand, :randn, :randexp)

array_of(Family, T, dims) = T === nothing ? :($Family{Tuple{$(dims...)}}) : :($Family{Tuple{$(dims...)},$(esc(T))})
literal_call(Family, T, dims, items) = Expr(:call, array_of(Family, T, dims), Expr(:tuple, items...))

function expand_rows(Family, T, rows)
    cells = [isexpr(row, :row) ? row.args : Any[row] for row in rows]
    allequal(length, cells) || throw(ArgumentError("the rows of a static matrix must have the same length"))
    items = [esc(row[j]) for j in eachindex(cells[1]) for row in cells]
    return literal_call(Family, T, (length(cells), length(cells[1])), items)
end

# A literal with `;;` or more. Concatenating the items' numbers as it says tells where each goes.
function expand_blocks(Family, T, blocks::Vector)
    items = Any[]
    numbered(ex) = isexpr(ex, :nrow) ? Expr(:nrow, ex.args[1], map(numbered, ex.args[2:end])...) :
                   isexpr(ex, :row) ? Expr(:row, map(numbered, ex.args)...) : length(push!(items, esc(ex)))
    places = Core.eval(Main, Expr(:ncat, blocks[1], map(numbered, blocks[2:end])...))
    return literal_call(Family, T, size(places), items[vec(places)])
end

function expand_comprehension(Family, T, generator, mod::Module)
    loops = generator.args[2:end]
    isexpr(generator, :generator) && all(loop -> isexpr(loop, :(=)), loops) ||
        throw(ArgumentError("a static array's comprehension cannot be filtered or nested"))
    ranges = [Core.eval(mod, loop.args[2]) for loop in loops]
    body = esc(Expr(:->, Expr(:tuple, (loop.args[1] for loop in loops)...), generator.args[1]))
    items = [Expr(:call, :item, map(QuoteNode, point)...) for point in Iterators.product(ranges...)]
    return :(let item = $body
        $(literal_call(Family, T, map(length, ranges), items))
    end)
end

function expand_call(Family, f, args)
    if f === :fill
        return :(fill($(esc(args[1])), $(array_of(Family, nothing, map(esc, args[2:end])))))
    end
    f in FILLERS ||
        throw(ArgumentError("a static array macro takes a call of zeros, ones, fill, rand, randn or randexp, not $f"))
    return :(filled_from($f, $Family, $(map(esc, args)...)))
end

@inline filled_from(f, Family::Type, dims::Int...) = f(Family{Tuple{dims...}})
@inline filled_from(f, Family::Type, T::Type, dims::Int...) = f(Family{Tuple{dims...},T})
@inline filled_from(f, Family::Type, source, dims::Int...) = f(source, Family{Tuple{dims...}})
@inline filled_from(f, Family::Type, rng::Random.AbstractRNG, T::Type, dims::Int...) = f(rng, Family{Tuple{dims...},T})

function expand_array(Family, rank, ex, mod::Module)
    ex isa Expr || throw(ArgumentError("a static array macro needs an array literal, a comprehension or a call"))
    head, args = ex.head, ex.args
    head === :call && return expand_call(Family, args[1], args[2:end])
    is_typed = head in (:ref, :typed_vcat, :typed_hcat, :typed_ncat, :typed_comprehension)
    T, items = is_typed ? (args[1], args[2:end]) : (nothing, args)
    head in (:comprehension, :typed_comprehension) && return expand_comprehension(Family, T, items[1], mod)
    head in (:ncat, :typed_ncat) && return expand_blocks(Family, T, items)
    head in (:hcat, :typed_hcat) && return literal_call(Family, T, (1, length(items)), map(esc, items))
    head in (:vect, :ref, :vcat, :typed_vcat) || throw(ArgumentError("a static array macro cannot take `$ex`"))
    any(item -> isexpr(item, :row), items) && return expand_rows(Family, T, items)
    return literal_call(Family, T, rank === 2 ? (length(items), 1) : (length(items),), map(esc, items))
end

for (name, Family, rank) in ((:SVector, SArray, 1), (:SMatrix, SArray, 2), (:SArray, SArray, nothing),
                             (:MVector, MArray, 1), (:MMatrix, MArray, 2), (:MArray, MArray, nothing))
    @eval macro $name(ex)
        return Expr(:(::), expand_array($Family, $rank, ex, __module__), $name)
    end
end
