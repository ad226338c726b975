# Set and IdSet: the keys of a dictionary whose values take no room.

for (name, Table) in ((:Set, :Dict), (:IdSet, :IdDict))
    @eval begin
        struct $name{T} <: AbstractSet{T}
            dict::$Table{T,Nothing}
            $name{T}() where {T} = new($Table{T,Nothing}())
        end
        $name{T}(itr) where {T} = union!($name{T}(), itr)
        $name() = $name{Any}()
        $name(itr) = IteratorEltype(itr) isa HasEltype ? $name{eltype(itr)}(itr) : $name(collect(itr))
    end
end

const HashSet{T} = Union{Set{T},IdSet{T}}

length(s::HashSet) = length(s.dict)
in(x, s::HashSet) = haskey(s.dict, x)
push!(s::HashSet, x) = (s.dict[x] = nothing; s)
delete!(s::HashSet, x) = (delete!(s.dict, x); s)
empty!(s::HashSet) = (empty!(s.dict); s)
rehash!(s::HashSet) = (rehash!(s.dict); s)
sizehint!(s::HashSet, n::Integer; shrink::Bool=true) = (sizehint!(s.dict, n); s)
copy(s::HashSet) = Core.new(typeof(s), copy(s.dict))
copymutable(s::HashSet) = copy(s)
@inline iterate(s::HashSet, state...) = iterate(keys(s.dict), state...)

pop!(s::HashSet) = isempty(s) ? throw(ArgumentError("set must be non-empty")) : pop!(s.dict).first

function pop!(s::HashSet, x, default=Absent())
    stored = getkey(s.dict, x, Absent())
    stored === Absent() && return default === Absent() ? throw(KeyError(x)) : default
    delete!(s, x)
    return stored
end

# Whether `x` was in the set already; it is afterwards.
function in!(x, s::HashSet)
    before = length(s)
    get!(s.dict, x, nothing)
    return length(s) == before
end

## Every set

eltype(::Type{<:AbstractSet{T}}) where {T} = @isdefined(T) ? T : Any
isempty(s::AbstractSet) = length(s) == 0
in!(x, s::AbstractSet) = x in s || (push!(s, x); false)
sizehint!(s::AbstractSet, n::Integer) = s

empty(s::AbstractSet{T}, ::Type{U}=T) where {T,U} = s isa IdSet ? IdSet{U}() : Set{U}()
emptymutable(s::AbstractSet{T}, ::Type{U}=T) where {T,U} = empty(s, U)
copymutable(s::AbstractSet) = union!(emptymutable(s), s)
copy(s::KeySet) = copymutable(s)
copy!(dest::AbstractSet, src::AbstractSet) = dest === src ? dest : union!(empty!(dest), src)

convert(::Type{T}, s::AbstractSet) where {T<:AbstractSet} = s isa T ? s : T(s)::T

(==)(a::AbstractSet, b::AbstractSet) = length(a) == length(b) && a ⊆ b
(<)(a::AbstractSet, b::AbstractSet) = a ⊊ b
(<=)(a::AbstractSet, b::AbstractSet) = a ⊆ b
hash(s::AbstractSet, h::UInt) = hash_unordered(s, hash(:AbstractSet, h))

map(f, ::AbstractSet) = error("map is not defined on sets")
filter(f, s::AbstractSet) = union!(emptymutable(s), Iterators.filter(f, s))
filter!(f, s::AbstractSet) = setdiff!(s, [x for x in s if !f(x)])
