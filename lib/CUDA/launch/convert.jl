# What a launch makes of its arguments, and which host types the results may stand for.

"Converts values for a kernel that will run on `stream`."
struct KernelAdaptor
    stream::CuStream
end

KernelAdaptor() = KernelAdaptor(stream())

"""
    cudaconvert(x)

What a kernel receives for `x`: each `CuArray` in it becomes a `CuDeviceArray`. The result does not keep `x` alive.
"""
cudaconvert(x) = (Core.expose(x); adapt(KernelAdaptor(), x))

@inline Adapt.adapt_storage(to::KernelAdaptor, a::CuArray{T,N}) where {T,N} =
    Core.new(CuDeviceArray{T,N,AS.Global}, address_on(to.stream, a), a.dims, ALL_RESERVED)

Adapt.adapt_storage(::KernelAdaptor, p::CuPtr{T}) where {T} = LLVMPtr{T,AS.Generic}(p.address)

# An immutable struct with no rule of its own travels as a twin.
@inline Adapt.adapt_storage(to::KernelAdaptor, x) = may_hold_arrays(typeof(x)) ? Adapt.with_fields(x, Adapt.adapt_fields(to, x)) : x

@foldable function may_hold_arrays(::Type{T}) where {T}
    isbitstype(T) || ismutabletype(T) || T <: Union{Type,Symbol,Module,AbstractString} ? false : fieldcount(T) > 0
end

# A kernel gets the value that a Ref held at the launch.
Adapt.adapt_structure(to::KernelAdaptor, r::Base.RefValue) = Broadcast.Constant(adapt(to, r[]))
Adapt.adapt_structure(::KernelAdaptor, r::Base.RefValue{<:Union{DataType,Type}}) = Broadcast.TypeConstant{r[]}()

@inline convert_argument(to::KernelAdaptor, a::CuArray) = Adapt.adapt_storage(to, a)
@inline convert_argument(to::KernelAdaptor, x) = adapt(to, x)

@generated function convert_arguments(to::KernelAdaptor, args::Tuple)
    return Expr(:tuple, Any[:(convert_argument(to, getfield(args, $i))) for i in 1:fieldcount(args)]...)
end

host_type(::Type{CuDeviceArray{T,N,A}}) where {T,N,A} = CuArray{T,N,DeviceMemory}

function host_type(T)
    T isa DataType && !isempty(T.parameters) && !(T <: Type) || return T
    parameters = map(host_type, Tuple(T.parameters))
    parameters === Tuple(T.parameters) && return T
    try
        return T.name.wrapper{parameters...}
    catch e
        e isa TypeError || rethrow() # the declaration asks for a device array
        return T
    end
end

# Lets a signature say `CuVector` or `StridedCuMatrix` where a kernel has the device's counterpart.
Core.stand_in(T::Type) = host_type(T) === T ? nothing : host_type(T)
