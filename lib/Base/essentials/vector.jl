# Making, reading and writing Memory and Array by one Int index, and appending to a Vector.

function Memory{T}(::UndefInitializer, n::Int) where {T}
    lt_int(n, 0) && throw(ArgumentError("invalid Memory size: it must not be negative"))
    return Core.memory_new(Memory{T}, n)
end

length(mem::Memory) = getfield(mem, :length)
size(mem::Memory) = (getfield(mem, :length),)

function getindex(mem::Memory, i::Int)
    @inline
    @boundscheck is_within(i, getfield(mem, :length)) || throw(BoundsError(mem, (i,)))
    return Core.load(mem, getfield(mem, :ptr), sub_int(i, 1))
end

function setindex!(mem::Memory{T}, x, i::Int) where {T}
    @inline
    item = x isa T ? x : convert(T, x)
    @boundscheck is_within(i, getfield(mem, :length)) || throw(BoundsError(mem, (i,)))
    Core.store!(mem, getfield(mem, :ptr), sub_int(i, 1), item)
    return mem
end

# The number of elements of an array with these dimensions.
checked_length() = 1
function checked_length(n::Int, others::Int...)
    count = checked_length(others...)
    is_small = le_int(0, n) && lt_int(or_int(n, count), 2147483648)
    is_small || (n >= 0 && (n == 0 || count <= div_int(9223372036854775807, n))) ||
        throw(ArgumentError("invalid Array dimensions"))
    return mul_int(n, count)
end

function Array{T,N}(::UndefInitializer, dims::Dims{N}) where {T,N}
    return array_over(Core.memory_new(Memory{T}, checked_length(dims...)), dims)
end
Array{T,N}(::UndefInitializer, dims::Vararg{Int,N}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::Dims{N}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::Vararg{Int,N}) where {T,N} = Array{T,N}(undef, dims)
Array{T,1}() where {T} = array_over(Core.memory_new(Memory{T}, 0), (0,))

size(a::Array) = getfield(a, :size)
length(a::Vector) = getfield(getfield(a, :size), 1)
length(a::Array) = prod(getfield(a, :size))
isempty(a::Array) = eq_int(length(a), 0)
lastindex(a::Array) = length(a)

function getindex(a::Array, i::Int)
    @inline
    @boundscheck is_within(i, length(a)) || throw(BoundsError(a, (i,)))
    return Core.load(a, getfield(a, :ptr), sub_int(i, 1))
end

function setindex!(a::Array{T}, x, i::Int) where {T}
    @inline
    item = x isa T ? x : convert(T, x)
    @boundscheck is_within(i, length(a)) || throw(BoundsError(a, (i,)))
    Core.store!(a, getfield(a, :ptr), sub_int(i, 1), item)
    return a
end

function iterate(a::Array, i::Int=1)
    @inline
    is_within(i, length(a)) || return nothing
    return (Core.load(a, getfield(a, :ptr), sub_int(i, 1)), add_int(i, 1))
end

loop_start(a::Array) = 0
loop_more(a::Array, done::Int) = lt_int(done, length(a))
loop_item(a::Array, done::Int) = Core.load(a, getfield(a, :ptr), done)
loop_next(a::Array, done::Int) = add_int(done, 1)

# T[items...]
getindex(::Type{T}, items...) where {T} = vector_literal(T, items)

function vector_literal(::Type{T}, items::Tuple) where {T}
    a = array_over(Core.memory_new(Memory{T}, nfields(items)), (nfields(items),))
    i = 0
    while lt_int(i, nfields(items))
        i = add_int(i, 1)
        a[i] = getfield(items, i)
    end
    return a
end

vect() = Vector{Any}()
vect(first::T, others::T...) where {T} = getindex(T, first, others...)
vect(items...) = getindex(promote_typeof(items...), items...)

# `p` moved on by `n` elements.
element_pointer(p::Ptr{T}, n::Int) where {T} = add_ptr(p, mul_int(n, Core.stride_of(T)))

# Whether the memory from the first element on holds `n`. An array over foreign data has an empty `mem`.
function has_room(a::Vector, n::Int)
    mem = getfield(a, :mem)
    capacity = getfield(mem, :length)
    return le_int(n, capacity) &&
           le_int(element_pointer(getfield(a, :ptr), n), element_pointer(getfield(mem, :ptr), capacity))
end

# Moves the elements into new memory, after `offset` unused places.
function reallocate!(a::Vector{T}, capacity::Int, offset::Int) where {T}
    @noinline
    old = getfield(a, :mem)
    mem = Core.memory_new(Memory{T}, capacity)
    start = element_pointer(getfield(mem, :ptr), offset)
    Core.memory_copy!(start, getfield(a, :ptr), length(a))
    setfield!(a, :mem, mem)
    setfield!(a, :ptr, start)
    Core.keep_alive(old)
    return nothing
end

# Adds `count` unset elements at the end.
function grow_end!(a::Vector, count::Int)
    @inline
    n = length(a)
    wanted = add_int(n, count)
    has_room(a, wanted) || reallocate!(a, max(wanted, add_int(add_int(n, n), 4)), 0)
    setfield!(a, :size, (wanted,))
    return a
end

function push!(a::Vector{T}, x) where {T}
    item = x isa T ? x : convert(T, x)
    n = length(a)
    grow_end!(a, 1)
    Core.store!(a, getfield(a, :ptr), n, item)
    return a
end
