# Arrays on one line, as the literal that would make them.

# Whether a literal's elements give away that this is their type.
function typeinfo_implicit(T)
    (T === Float64 || T === Int || T === Char || T === String || T === Symbol || issingletontype(T)) && return true
    isconcretetype(T) || return false
    T <: Array && return typeinfo_implicit(eltype(T))
    T <: AbstractDict && return typeinfo_implicit(keytype(T)) && typeinfo_implicit(valtype(T))
    T <: Union{Tuple,NamedTuple,Pair} && all(typeinfo_implicit, fieldtypes(T))
end

# What to write before the brackets of a collection, and whether its elements stand in for that.
function typeinfo_prefix(io::IO, x)
    info = get(io, :typeinfo, Any)
    is_announced = info isa Type && x isa info && info <: Union{AbstractArray,AbstractDict,AbstractSet} &&
        eltype(info) == eltype(x)
    bare = x isa AbstractDict ? string(typeof(x).name.wrapper) : ""
    is_announced && return bare, false
    !isempty(x) && typeinfo_implicit(eltype(x)) && return bare, true
    string(x isa AbstractDict ? typeof(x) : eltype(x)), false
end

# The array whose elements are printed. One that lives on a device gives a copy on the host.
printable(a::AbstractArray) = is_local(a) ? a : collect(a)

is_set(a::AbstractArray, indices...) = !(a isa Union{Array,Memory}) || isbitstype(eltype(a)) || isassigned(a, indices...)

show_element(io::IO, a::AbstractArray, indices...) =
    is_set(a, indices...) ? show(io, a[indices...]) : print(io, "#undef")

# Calls `f` on the indices, printing `separator` between them. Beyond `most`, all but `ends` at each end give way to
# `gap`.
function join_limited(f, io::IO, indices::AbstractUnitRange, separator::String, gap::String, most::Int, ends::Int)
    is_cut = is_limited(io) && length(indices) > most
    low, high = first(indices), last(indices)
    for (k, part) in enumerate(is_cut ? (low:low+ends-1, high-ends+1:high) : (low:high,))
        for i in part
            print(io, i > first(part) ? separator : k > 1 ? gap : "")
            f(i)
        end
    end
end

# The part of `a` that has these last indices.
function show_block(io::IO, a::AbstractArray, last_indices::Int...)
    dim = ndims(a) - length(last_indices)
    if ndims(a) == 1
        join_limited(i -> show_element(io, a, i), io, axes(a, 1), ", ", "  …  ", 20, 10)
    elseif dim == 2
        join_limited(io, axes(a, 1), "; ", "; … ; ", 4, 2) do i
            join_limited(j -> show_element(io, a, i, j, last_indices...), io, axes(a, 2), " ", " … ", 4, 2)
        end
    else
        separator = ';'^dim * ' '
        join_limited(k -> show_block(io, a, k, last_indices...), io, axes(a, dim), separator,
                     separator * "… " * separator, 10, 3)
    end
end

function show(io::IO, array::AbstractArray)
    ndims(array) == 0 && return show_scalar_array(io, printable(array))
    ndims(array) > 1 && isempty(array) &&
        return show_call(io, Array{eltype(array),ndims(array)}, Text("undef"), size(array)...)
    a = printable(array)
    prefix, is_implicit = typeinfo_prefix(io, a)
    print(io, prefix, '[')
    if !show_circular(io, a)
        show_block(IOContext(io, :SHOWN_SET => a, :typeinfo => is_implicit ? Any : eltype(a)), a)
    end
    # Separators alone cannot tell that the last dimension is there.
    print(io, ndims(a) > 1 && size(a, ndims(a)) == 1 ? ';'^ndims(a) : "", ']')
end

function show_scalar_array(io::IO, a::AbstractArray)
    is_set(a) ? show_call(io, "fill", a[]) : print(io, "Array{", eltype(a), ", 0}(UndefInitializer())")
end

show(io::IO, a::Adjoint{<:Real,<:AbstractVector}) = show_call(io, "adjoint", parent(a))
show(io::IO, a::Transpose{<:Number,<:AbstractVector}) = show_call(io, "transpose", parent(a))
