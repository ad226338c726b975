# Copying and filling, within the device and to and from the host, and the indices of views.

Base.fill_elements!(::OnDevice, A::AbstractArray, x) = store!(A, tree_of(identity, Constant(x)))

dense(A::AbstractArray) = A isa CuArray ? A : Base.copy_elements!(similar(A, size(A)), A)

# Reshaping a CuArray is free, while any other reshaped array divides at each access.
function copy_by_kernel!(dest::AbstractArray, src::AbstractArray)
    if size(dest) == size(src)
        store!(dest, tree_of(identity, src))
    elseif dest isa CuArray
        store!(reshape(dest, size(src)), tree_of(identity, src))
    else
        store!(dest, tree_of(identity, reshape(src, size(dest))))
    end
    return dest
end

function Base.copy_elements!(::OnDevice, ::OnDevice, dest::AbstractArray{T}, src::AbstractArray) where {T}
    return dest isa CuArray && src isa CuArray{T} ? CUDA.copy_dense!(dest, src) : copy_by_kernel!(dest, src)
end

function Base.copy_elements!(::OnDevice, ::Local, dest::AbstractArray{T}, src::AbstractArray) where {T}
    dest isa CuArray || return copy_by_kernel!(dest, Base.copy_elements!(similar(dest, size(dest)), src))
    return CUDA.copy_dense!(dest, src isa Array{T} ? src : Base.copy_elements!(Array{T}(undef, size(src)), src))
end

function Base.copy_elements!(::Local, ::OnDevice, dest::AbstractArray, src::AbstractArray{T}) where {T}
    dest isa Array{T} && return CUDA.copy_dense!(dest, dense(src))
    return Base.copy_elements!(dest, CUDA.copy_dense!(Array{T}(undef, size(src)), dense(src)))
end

# Kernels read a view's indices, so those that live in host memory are uploaded.
Base.stored_index(::OnDevice, i) = i isa AbstractArray && is_local(i) && !isbits(i) ? CuArray(i) : i

# A view of a view composes their indices, of which the inner may be on the device.
Base.compose_index(outer::AbstractRange, inner::AnyCuArray) = outer isa Base.Slice ? inner : map(i -> @inbounds(outer[i]), inner)
Base.compose_index(outer::AnyCuVector, inner::Int) = Int(Base.selected(outer, inner))
