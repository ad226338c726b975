# Names that Julia's Base does not export or document, but that programs reach for all the same.

using .Cartesian

module Filesystem end # sees all that Base exports

module Experimental

"A read-only array. Kiln's compiler needs no such promise, so this is the array itself."
Const(a::AbstractArray) = a

macro aliasscope(body)
    return esc(body)
end

# These tune Julia's compiler.
macro optlevel(level) end
macro max_methods(count) end
macro compiler_options(options...) end

end

# Division that takes the bits as signed or unsigned, and leaves ruling out zero to the caller.
for (name, op, view) in ((:sdiv_int, :div_int, :signed), (:udiv_int, :div_int, :unsigned),
                         (:srem_int, :rem_int, :signed), (:urem_int, :rem_int, :unsigned))
    @eval $name(x::T, y::T) where {T<:BitInteger} = $op($view(x), $view(y)) % T
end

pointerref(p::Ptr, i::Int, alignment::Int) = unsafe_load(p, i)
pointerset(p::Ptr, x, i::Int, alignment::Int) = unsafe_store!(p, x, i)

_ind2sub(dims::Tuple, i::Integer) = Tuple(CartesianIndices(dims)[i])
_sub2ind(dims::Tuple, I::Integer...) = LinearIndices(dims)[I...]
_nextpow2(n::Integer) = n == 0 ? n : flipsign(oftype(n, nextpow(2, abs(n))), n)
_prevpow2(n::Integer) = n == 0 ? n : flipsign(oftype(n, prevpow(2, abs(n))), n)
unsafe_length(r::AbstractRange) = length(r)

gc_time_ns() = UInt64(0) # objects are freed as they die

"One lane of a vector that is loaded or stored whole, as in `NTuple{4,VecElement{Float32}}`."
struct VecElement{T}
    value::T
end

export VecElement
