# Lazy iterators. `map`, `filter`, `reverse`, `accumulate` and `rest` here are not Base's functions of those names.
module Iterators

import ..Base: iterate, length, size, axes, ndims, eltype, keys, first, last, isempty, isdone, popfirst!, peek,
    IteratorSize, IteratorEltype, loop_start, loop_more, loop_item, loop_next
using ..Base: Generator, Pairs, HasLength, HasShape, IsInfinite, SizeUnknown, HasEltype, EltypeUnknown, NotGiven,
    OneTo, tail, afoldl, haslength, promote_typejoin, @foldable

export enumerate, zip, rest, countfrom, take, drop, takewhile, dropwhile, cycle, repeated, product, flatten, flatmap,
    partition

function map end
function filter end
function reverse end
function accumulate end
function rest end

include("zip.jl")
include("product.jl")
include("select.jl")
include("endless.jl")
include("nested.jl")
include("stateful.jl")
include("reverse.jl")

end
