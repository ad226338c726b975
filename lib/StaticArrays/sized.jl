# An ordinary array whose size is made known, so that static methods apply to it. It shares the array's elements.

struct SizedArray{S<:Tuple,T,N,M,A<:AbstractArray{T,M}} <: StaticArray{S,T,N}
    data::A
    SizedArray{S,T,N,M,A}(data::A, ::Size) where {S,T,N,M,A} = new(data)
end

const SizedVector{N,T} = SizedArray{Tuple{N},T,1,1}
const SizedMatrix{M,N,T} = SizedArray{Tuple{M,N},T,2}

sized_array_type(T::Type, dims::Dims) = SizedArray{Tuple{dims...},T,length(dims),length(dims),Array{T,length(dims)}}

function (::Type{Sized})(source::AbstractArray) where {Sized<:SizedArray}
    T = stated_eltype(Sized, eltype(source))
    data, dims = T === eltype(source) ? source : convert(AbstractArray{T}, source), stated_size(Sized)
    size(data) == dims || size(data) == (prod(dims),) ||
        throw(DimensionMismatch(LazyString("an array of size ", size(data), " cannot have the static size ", dims)))
    return SizedArray{Tuple{dims...},T,length(dims),ndims(data),typeof(data)}(data, Size(dims))
end
(::Type{Sized})(items::Tuple) where {Sized<:SizedArray} = Sized(reshape(collect(promote(items...)), stated_size(Sized)))
(::Type{Sized})(items::Number...) where {Sized<:SizedArray} = Sized(items)
(::Type{Sized})(::UndefInitializer) where {Sized<:SizedArray} = Sized(Array{eltype(Sized)}(undef, stated_size(Sized)))

@propagate_inbounds getindex(A::SizedArray, i::Int) = A.data[i]
@propagate_inbounds setindex!(A::SizedArray, x, i::Int) = (A.data[i] = x; A)
Base.parent(A::SizedArray) = A.data
Base.dataids(A::SizedArray) = Base.dataids(A.data)
copy(A::SizedArray) = typeof(A)(copy(A.data))
