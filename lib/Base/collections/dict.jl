# Dict and IdDict: hash tables that keep their entries in the order of insertion.
#
# Entries are appended to `hashes`, `keys` and `vals`; a deleted one leaves a gap, with hash 0, until the next rebuild.
# `slots` is an open-addressed index into them, at most half full. A slot of a deleted entry keeps searches going.

const FREE_SLOT = Int32(0)
const DELETED_SLOT = Int32(-1)

for name in (:Dict, :IdDict)
    @eval mutable struct $name{K,V} <: AbstractDict{K,V}
        slots::Memory{Int32}
        hashes::Memory{UInt}
        keys::Memory{K}
        vals::Memory{V}
        count::Int
        start::Int  # no entry comes before this one
        stop::Int   # nor after this one
        filled::Int # slots that are not free

        function $name{K,V}() where {K,V}
            slots, hashes = Memory{Int32}(undef, 0), Memory{UInt}(undef, 0)
            return new(slots, hashes, Memory{K}(undef, 0), Memory{V}(undef, 0), 0, 1, 0, 0)
        end
    end
end

const HashDict{K,V} = Union{Dict{K,V},IdDict{K,V}}

# The top bit is set, so that no entry's hash is 0.
key_hash(::Dict, key) = (hash(key)::UInt) | 0x8000000000000000
key_hash(::IdDict, key) = objectid(key) | 0x8000000000000000
same_key(::Dict, a, b) = a === b || isequal(a, b)
same_key(::IdDict, a, b) = a === b

## The table

# The slot that holds `key`, or 0.
@inline function find_slot(d::HashDict, key, h::UInt)
    d.count == 0 && return 0
    slots = d.slots
    mask = length(slots) - 1
    slot = (h % Int) & mask + 1
    @inbounds while slots[slot] !== FREE_SLOT
        entry = Int(slots[slot])
        entry > 0 && d.hashes[entry] === h && same_key(d, key, d.keys[entry]) && return slot
        slot = slot & mask + 1
    end
    return 0
end

# The entry that holds `key`, or 0.
function find_entry(d::HashDict, key, h::UInt=key_hash(d, key))
    slot = find_slot(d, key, h)
    return slot == 0 ? 0 : Int(@inbounds d.slots[slot])
end

@inline function index_entry!(slots::Memory{Int32}, h::UInt, entry::Int)
    mask = length(slots) - 1
    slot = (h % Int) & mask + 1
    @inbounds while slots[slot] !== FREE_SLOT
        slot = slot & mask + 1
    end
    @inbounds slots[slot] = entry % Int32
    return nothing
end

# Moves the entries, without their gaps, into memory with room for at least `wanted`.
@noinline function rebuild!(d::HashDict{K,V}, wanted::Int) where {K,V}
    wanted <= 1 << 30 || throw(ArgumentError("a dictionary holds at most 2^30 entries"))
    capacity = 1 << (64 - leading_zeros(max(wanted, 8) - 1))
    slots, hashes = Memory{Int32}(undef, 2capacity), Memory{UInt}(undef, capacity)
    keys, vals = Memory{K}(undef, capacity), Memory{V}(undef, capacity)
    ccall(:memset, Ptr{Cvoid}, (Ptr{Int32}, Cint, Csize_t), slots.ptr, 0, 8capacity)
    n = 0
    @inbounds for entry in d.start:d.stop
        h = d.hashes[entry]
        h == 0 && continue
        n += 1
        hashes[n], keys[n], vals[n] = h, d.keys[entry], d.vals[entry]
        index_entry!(slots, h, n)
    end
    d.slots, d.hashes, d.keys, d.vals = slots, hashes, keys, vals
    d.start, d.stop, d.filled = 1, n, n
    return d
end

# `key` is not in the table yet.
function add_entry!(d::HashDict, key, x, h::UInt)
    d.filled < length(d.hashes) || rebuild!(d, d.count + d.count >> 1 + 1)
    entry = d.stop + 1
    @inbounds d.hashes[entry], d.keys[entry], d.vals[entry] = h, key, x
    index_entry!(d.slots, h, entry)
    d.stop = entry
    d.filled += 1
    d.count += 1
    return d
end

function unset_entry!(mem::Memory{T}, entry::Int) where {T}
    isbitstype(T) || Core.memory_clear!(element_pointer(mem.ptr, entry - 1), 1)
    return Core.keep_alive(mem)
end

function delete_slot!(d::HashDict, slot::Int)
    entry = Int(d.slots[slot])
    d.slots[slot] = DELETED_SLOT
    d.hashes[entry] = 0
    unset_entry!(d.keys, entry)
    unset_entry!(d.vals, entry)
    d.count -= 1
    while d.stop >= d.start && d.hashes[d.stop] == 0
        d.stop -= 1
    end
    d.start = next_entry(d, d.start)
    return d
end

# The first entry from this one on that is no gap; past `stop` if there is none.
@inline function next_entry(d::HashDict, entry::Int)
    while entry <= d.stop && @inbounds(d.hashes[entry]) == 0
        entry += 1
    end
    return entry
end

function stored_key(d::Dict{K}, key) where {K}
    key isa K && return key
    converted = convert(K, key)::K
    isequal(converted, key) || throw(ArgumentError("$(repr(key)) is not a valid key for type $K"))
    return converted
end

stored_key(d::IdDict{K}, key) where {K} = key isa K ? key : throw(TypeError(:setindex!, "dict key", K, key))
stored_value(::HashDict{K,V}, x) where {K,V} = x isa V ? x : convert(V, x)::V

## Reading

length(d::HashDict) = d.count
haskey(d::HashDict, key) = find_entry(d, key) != 0
in(key, set::KeySet{<:Any,<:HashDict}) = haskey(set.dict, key)

function getindex(d::HashDict, key)
    entry = find_entry(d, key)
    return entry == 0 ? throw(KeyError(key)) : @inbounds d.vals[entry]
end

function get(d::HashDict, key, default)
    entry = find_entry(d, key)
    return entry == 0 ? default : @inbounds d.vals[entry]
end

function get(make::Callable, d::HashDict, key)
    entry = find_entry(d, key)
    return entry == 0 ? make() : @inbounds d.vals[entry]
end

function getkey(d::HashDict, key, default)
    entry = find_entry(d, key)
    return entry == 0 ? default : @inbounds d.keys[entry]
end

@inline function iterate(d::HashDict{K,V}, from::Int=d.start) where {K,V}
    entry = next_entry(d, from)
    entry > d.stop && return nothing
    return Core.new(Pair{K,V}, @inbounds(d.keys[entry]), @inbounds(d.vals[entry])), entry + 1
end

## Writing

function setindex!(d::HashDict, x, given)
    key, item = stored_key(d, given), stored_value(d, x)
    h = key_hash(d, key)
    entry = find_entry(d, key, h)
    entry == 0 && return add_entry!(d, key, item, h)
    @inbounds d.keys[entry], d.vals[entry] = key, item
    return d
end

function get!(d::HashDict, given, default)
    key = stored_key(d, given)
    h = key_hash(d, key)
    entry = find_entry(d, key, h)
    entry == 0 || return @inbounds d.vals[entry]
    item = stored_value(d, default)
    add_entry!(d, key, item, h)
    return item
end

# `make` may itself change the dictionary, so the key is looked up again afterwards.
function get!(make::Callable, d::HashDict, key)
    entry = find_entry(d, key)
    entry == 0 || return @inbounds d.vals[entry]
    item = stored_value(d, make())
    d[key] = item
    return item
end

function delete!(d::HashDict, key)
    slot = find_slot(d, key, key_hash(d, key))
    return slot == 0 ? d : delete_slot!(d, slot)
end

function pop!(d::HashDict, key, default=Absent())
    slot = find_slot(d, key, key_hash(d, key))
    slot == 0 && return default === Absent() ? throw(KeyError(key)) : default
    x = d.vals[Int(d.slots[slot])]
    delete_slot!(d, slot)
    return x
end

function pop!(d::HashDict)
    isempty(d) && throw(ArgumentError("dict must be non-empty"))
    p = first(d)
    delete_slot!(d, find_slot(d, p.first, d.hashes[d.start]))
    return p
end

function empty!(d::HashDict)
    d.start, d.stop, d.count = 1, 0, 0
    return rebuild!(d, 0)
end

sizehint!(d::HashDict, n::Integer; shrink::Bool=true) = n > length(d.hashes) ? rebuild!(d, Int(n)) : d

# For keys that have changed since they were stored.
function rehash!(d::HashDict)
    for entry in d.start:d.stop
        d.hashes[entry] == 0 || (d.hashes[entry] = key_hash(d, d.keys[entry]))
    end
    return rebuild!(d, d.count)
end

function copy(d::HashDict)
    result = typeof(d)()
    result.hashes, result.keys, result.vals = d.hashes, d.keys, d.vals
    result.start, result.stop, result.count = d.start, d.stop, d.count
    return rebuild!(result, d.count)
end

empty(::IdDict, ::Type{K}, ::Type{V}) where {K,V} = IdDict{K,V}()

## Constructors

function put_entries!(d::AbstractDict, entries)
    for (key, x) in entries
        d[key] = x
    end
    return d
end

# A dictionary from `make(K, V)`, with types just wide enough for the entries.
function dict_of(make, entries)
    T = eltype(entries)
    IteratorEltype(entries) isa HasEltype && is_entry_type(T) && return put_entries!(dict_for(make, T), entries)
    applicable(iterate, entries) || throw_not_entries()
    state = loop_start(entries)
    loop_more(entries, state) || return dict_for(make, item_type(entries))
    key, x = checked_entry(loop_item(entries, state))
    d = setindex!(make(typeof(key), typeof(x)), x, key)
    return grow_dict!(make, d, entries, loop_next(entries, state))
end

@foldable is_entry_type(T::Type) = T isa DataType && T <: Union{Pair,Tuple{Any,Any}}
dict_for(make, ::Type{T}) where {T} = is_entry_type(T) ? make(fieldtype(T, 1), fieldtype(T, 2)) : make(Any, Any)
throw_not_entries() = throw(ArgumentError("AbstractDict(kv): kv needs to be an iterator of 2-tuples or pairs"))
checked_entry(entry::Union{Pair,Tuple{Any,Any}}) = entry
checked_entry(entry) = applicable(iterate, entry) && !(entry isa Number) ? entry : throw_not_entries()

function grow_dict!(make, d::AbstractDict{K,V}, entries, state) where {K,V}
    while loop_more(entries, state)
        key, x = checked_entry(loop_item(entries, state))
        state = loop_next(entries, state)
        if !(key isa K && x isa V)
            wider = merge!(make(promote_typejoin(K, typeof(key)), promote_typejoin(V, typeof(x))), d)
            return grow_dict!(make, setindex!(wider, x, key), entries, state)
        end
        d[key] = x
    end
    return d
end

for name in (:Dict, :IdDict)
    @eval begin
        $name{K,V}(entries) where {K,V} = put_entries!($name{K,V}(), entries)
        $name{K,V}(entries::Pair...) where {K,V} = put_entries!($name{K,V}(), entries)
        $name() = $name{Any,Any}()
        $name(entries) = dict_of((K, V) -> $name{K,V}(), entries)
        $name(entries::Pair{K,V}...) where {K,V} = put_entries!($name{K,V}(), entries)
        $name(entries::Pair...) = dict_of((K, V) -> $name{K,V}(), entries)
    end
end
