# Adding and removing the elements of a Vector. Unused places at either end of its memory hold no references.

# Unsets `count` elements from index `i` on. Only elements that take 16 bytes can be references.
function unset_elements!(a::Vector{T}, i::Int, count::Int) where {T}
    Core.stride_of(T) == 16 && Core.memory_clear!(element_pointer(a.ptr, i - 1), count)
    Core.keep_alive(a)
    return nothing
end

function move_elements!(a::Vector, to::Int, from::Int, count::Int)
    Core.memory_copy!(element_pointer(a.ptr, to - 1), element_pointer(a.ptr, from - 1), count)
    Core.keep_alive(a)
    return nothing
end

function grow_front!(a::Vector, count::Int)
    n = length(a)
    if !(has_room(a, n) && count + n <= length(a.mem) && le_int(a.mem.ptr, element_pointer(a.ptr, -count)))
        spare = count + div_int(n, 2) + 2
        reallocate!(a, n + 2 * spare, spare)
    end
    setfield!(a, :ptr, element_pointer(a.ptr, -count))
    setfield!(a, :size, (n + count,))
    return a
end

# Opens a gap of `count` unset elements before index `i`.
function grow_at!(a::Vector, i::Int, count::Int)
    n = length(a)
    is_within(i, n + 1) || throw(BoundsError(a, i))
    grow_end!(a, count)
    move_elements!(a, i + count, i, n - i + 1)
    unset_elements!(a, i, count)
    return a
end

function delete_end!(a::Vector, count::Int)
    n = length(a) - count
    setfield!(a, :size, (n,))
    unset_elements!(a, n + 1, count)
    return a
end

function delete_front!(a::Vector, count::Int)
    unset_elements!(a, 1, count)
    setfield!(a, :ptr, element_pointer(a.ptr, count))
    setfield!(a, :size, (length(a) - count,))
    return a
end

function delete_at!(a::Vector, i::Int, count::Int)
    n = length(a)
    1 <= i && i + count - 1 <= n || throw(BoundsError(a, count == 1 ? i : i:i+count-1))
    i == 1 && return delete_front!(a, count)
    move_elements!(a, i, i + count, n - (i + count - 1))
    return delete_end!(a, count)
end

function resize!(a::Vector, length_wanted::Integer)
    n, old = convert(Int, length_wanted), length(a)
    n >= 0 || throw(ArgumentError("new length must be ≥ 0"))
    return n > old ? grow_end!(a, n - old) : delete_end!(a, old - n)
end

function sizehint!(a::Vector, capacity::Integer; first::Bool=false, shrink::Bool=true)
    n = convert(Int, capacity)
    n <= length(a) || has_room(a, n) || reallocate!(a, n, first ? n - length(a) : 0)
    return a
end

empty!(a::Vector) = delete_end!(a, length(a))

function pop!(a::Vector)
    n = length(a)
    n == 0 && throw(ArgumentError("array must be non-empty"))
    item = @inbounds a[n]
    delete_end!(a, 1)
    return item
end

function popfirst!(a::Vector)
    length(a) == 0 && throw(ArgumentError("array must be non-empty"))
    item = @inbounds a[1]
    delete_front!(a, 1)
    return item
end

function pushfirst!(a::Vector{T}, x) where {T}
    item = x isa T ? x : convert(T, x)
    grow_front!(a, 1)
    @inbounds a[1] = item
    return a
end

function insert!(a::Vector{T}, i::Integer, x) where {T}
    item = x isa T ? x : convert(T, x)
    grow_at!(a, convert(Int, i), 1)
    @inbounds a[convert(Int, i)] = item
    return a
end

deleteat!(a::Vector, i::Integer) = delete_at!(a, convert(Int, i), 1)

function append!(a::Vector{T}, items::Vector{T}) where {T}
    n, count = length(a), length(items)
    grow_end!(a, count)
    Core.memory_copy!(element_pointer(a.ptr, n), items.ptr, count)
    Core.keep_alive(items)
    return a
end

push!(collection, a, b, others...) = afoldl(push!, collection, a, b, others...)
pushfirst!(collection, a, b, others...) = afoldl(pushfirst!, collection, reverse((a, b, others...))...)
