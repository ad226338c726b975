# Copying and filling.

copy_elements!(dest::AbstractArray, src::AbstractArray) = copy_elements!(residence(dest), residence(src), dest, src)

function copy_elements!(::Local, ::Local, dest::AbstractArray, src::AbstractArray)
    if dest isa Union{Array,Memory} && src isa Union{Array,Memory} && eltype(dest) === eltype(src)
        Core.memory_copy!(dest.ptr, src.ptr, length(src))
        Core.keep_alive(dest, src)
    elseif walks_linearly(dest)
        fold_indices(@inline((k, I) -> (@inbounds dest[k] = src[I...]; k + 1)), firstindex(dest), loop_axes(src))
    elseif !walks_linearly(src) && ndims(dest) == ndims(src) && axes(dest) == axes(src)
        foreach_index(@inline(I -> (@inbounds dest[I...] = src[I...])), axes(dest))
    else
        fold_indices(@inline((k, I) -> (@inbounds dest[I...] = src[k]; k + 1)), firstindex(src), axes(dest))
    end
    return dest
end

# As `copy_elements!`, for arrays that may overlap.
assign_elements!(dest::AbstractArray, src::AbstractArray) =
    mightalias(dest, src) ? copy_elements!(dest, unaliascopy(src)) : copy_elements!(dest, src)

copy_as(::Type{T}, A::AbstractArray) where {T} = copy_elements!(similar(A, T), A)
copy(A::AbstractArray) = copymutable(A)
copymutable(A::AbstractArray) = copy_as(eltype(A), A)
copymutable(itr) = collect(itr)

function copyto!(dest::AbstractArray, src::AbstractArray)
    length(dest) == length(src) && return assign_elements!(dest, src)
    span = firstindex(dest):(firstindex(dest)+length(src)-1)
    checkbounds(dest, span)
    assign_elements!(unsafe_view(dest, span), src)
    return dest
end

function copyto!(dest::AbstractArray, to::Integer, src::AbstractArray, from::Integer, n::Integer)
    n < 0 && throw(ArgumentError("tried to copy n=$n elements, but n should be non-negative"))
    n == 0 && return dest
    check_span(dest, Int(to), Int(n))
    check_span(src, Int(from), Int(n))
    return unsafe_copyto!(dest, Int(to), src, Int(from), Int(n))
end
copyto!(dest::AbstractArray, to::Integer, src::AbstractArray) = copyto!(dest, to, src, firstindex(src), length(src))
function copyto!(dest::AbstractArray, to::Integer, src::AbstractArray, from::Integer)
    checkbounds(src, from)
    return copyto!(dest, to, src, from, lastindex(src) - from + 1)
end

# Not `checkbounds` of a range, which would be empty if its end overflowed.
@inline check_span(A::AbstractArray, start::Int, n::Int) =
    firstindex(A) <= start && n - 1 <= lastindex(A) - start || throw_boundserror(A, (start:(start+n-1),))

function unsafe_copyto!(dest::AbstractArray, to::Integer, src::AbstractArray, from::Integer, n::Integer)
    if dest isa Union{Array,Memory} && src isa Union{Array,Memory} && eltype(dest) === eltype(src)
        Core.memory_copy!(element_pointer(dest.ptr, Int(to) - 1), element_pointer(src.ptr, Int(from) - 1), Int(n))
        Core.keep_alive(dest, src)
    else
        assign_elements!(unsafe_view(dest, to:(to+n-1)), unsafe_view(src, from:(from+n-1)))
    end
    return dest
end

function copyto!(dest::AbstractArray, to::CartesianIndices, src::AbstractArray, from::CartesianIndices)
    size(to) == size(from) ||
        throw(ArgumentError("source and destination must have same size (got $(size(from)) and $(size(to)))"))
    assign_elements!(view(dest, to), view(src, from))
    return dest
end

copyto!(dest::AbstractArray, itr) = copyto!(dest, firstindex(dest), itr)
function copyto!(dest::AbstractArray, to::Integer, itr)
    i = Int(to)
    for x in itr
        i <= lastindex(dest) || throw(ArgumentError("destination has fewer elements than required"))
        dest[i] = x
        i += 1
    end
    return dest
end
copyto!(dest::AbstractArray, to::Integer, itr, from::Integer) = copyto!(dest, to, collect(itr), from)
copyto!(dest::AbstractArray, to::Integer, itr, from::Integer, n::Integer) =
    copyto!(dest, to, collect(Iterators.take(itr, from + n - 1)), from, n)

function copy!(dest::AbstractArray, src::AbstractArray)
    dest isa AbstractVector && src isa AbstractVector && length(dest) != length(src) && resize!(dest, length(src))
    axes(dest) == axes(src) ||
        throw(ArgumentError("arrays must have the same axes for `copy!` (consider using `copyto!`)"))
    return copyto!(dest, src)
end

## Filling

fill!(A::AbstractArray{T}, x) where {T} = (fill_elements!(residence(A), A, convert(T, x)); A)
fill_elements!(::Local, A::AbstractArray, x) = foreach_index(@inline(I -> (@inbounds A[I...] = x)), loop_axes(A))

fill(x, dims::DimOrInd...) = fill(x, dims)
fill(x, dims::Tuple) = fill!(new_array(typeof(x), to_shape(dims)), x)

for (name, value) in ((:zeros, :zero), (:ones, :one))
    @eval begin
        $name(dims::DimOrInd...) = $name(Float64, dims)
        $name(dims::Tuple{Vararg{DimOrInd}}) = $name(Float64, dims)
        $name(::Type{T}, dims::DimOrInd...) where {T} = $name(T, dims)
        $name(::Type{T}, dims::Tuple{Vararg{DimOrInd}}) where {T} = fill!(new_array(T, to_shape(dims)), $value(T))
    end
end

zero(A::AbstractArray{T}) where {T} = T <: Number ? fill!(similar(A, typeof(zero(T))), zero(T)) : map(zero, A)
