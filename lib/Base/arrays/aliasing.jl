# Whether writing to one array may change another. A wrong "yes" only costs a copy.

# Equal only for one and the same array. Unlike `objectid`, it hashes nothing and works in a kernel.
struct Identity{A}
    array::A
end
==(a::Identity, b::Identity) = a.array === b.array

# What identifies the memory behind an array; wrappers give their parent's.
dataids(A::AbstractArray) = isbitstype(typeof(A)) ? () : (Identity(A),)
dataids(A::Union{Array,Memory}) = (Core.bitcast(UInt, A.ptr),)
dataids(::AbstractRange) = ()
dataids(x) = ()

share_an_id(::Tuple{}, ::Tuple) = false
share_an_id(a::Tuple, b::Tuple) = has_id(b, a[1]) | share_an_id(tail(a), b)
has_id(::Tuple{}, id) = false
has_id(ids::Tuple, id) = same_memory(ids[1], id) | has_id(tail(ids), id)
same_memory(a, b) = a == b

mightalias(A, B) = false
mightalias(A::AbstractArray, B::AbstractArray) =
    share_an_id(dataids(A), dataids(B)) && !isempty(A) && !isempty(B) && !known_disjoint(A, B)

known_disjoint(A::AbstractArray, B::AbstractArray) = false

unaliascopy(A::AbstractArray) = copy_as(eltype(A), A)
unalias(dest, A) = mightalias(dest, A) ? unaliascopy(A) : A

# Indices that writing to A can't change once they have been checked, as `p[p] = 1:n` would.
@inline stable_indices(A::AbstractArray, I::Tuple) = map(i -> is_own_index(A, i) ? copy_alike(i) : i, I)
@inline is_own_index(A::AbstractArray, i) = !isbitstype(typeof(i)) && eltype(A) === eltype(i) && mightalias(A, i)

# A copy of the same type, even for a view.
copy_alike(A::AbstractArray) = copy(A)
