# The lower-case functions, which send any object as bytes. Types travel by name, so every rank must have defined them.

@enum Form::UInt8 NAMED FUNCTION APPLIED UNION SYMBOL STRING BITS ARRAY CONVERTED FIELDS

pack_bits(io::IO, x::T) where {T} = (cell = Ref(x); GC.@preserve cell unsafe_write(io, Base.unsafe_convert(Ptr{T}, cell), sizeof(T)))
unpack_bits(io::IO, ::Type{T}) where {T} =
    (cell = Ref{T}(); GC.@preserve cell unsafe_read(io, Base.unsafe_convert(Ptr{T}, cell), sizeof(T)); cell[])

function pack_all(io::IO, form::Form, items)
    write(io, UInt8(form), length(items))
    foreach(item -> pack(io, item), items)
end

pack(io::IO, text::String) = write(io, UInt8(STRING), sizeof(text), text)
pack(io::IO, name::Symbol) = write(io, UInt8(SYMBOL), sizeof(String(name)), String(name))
pack(io::IO, T::Union) = pack_all(io, UNION, Base.uniontypes(T))
pack(io::IO, d::Union{Dict,Set,IdDict}) = pack_all(io, CONVERTED, (typeof(d), collect(d)))

is_named_function(T::Type) = T <: Function && Base.issingletontype(T) && startswith(String(nameof(T)), r"#[^#0-9]")

function pack(io::IO, T::Union{DataType,UnionAll})
    name = Base.typename(T)
    is_named_function(T) && return pack_all(io, FUNCTION, (fullname(parentmodule(T))..., nameof(T.instance)))
    T === name.wrapper && return pack_all(io, NAMED, (fullname(parentmodule(T))..., nameof(T)))
    T isa DataType || throw(ArgumentError("MPI cannot send the type $T, nor a container that is declared to hold it"))
    pack_all(io, APPLIED, (name.wrapper, T.parameters...))
end

function pack(io::IO, a::Array{T}) where {T}
    pack_all(io, ARRAY, (T, size(a)))
    isbitstype(T) ? GC.@preserve(a, unsafe_write(io, pointer(a), sizeof(a))) : foreach(item -> pack(io, item), a)
end

function pack(io::IO, x::T) where {T}
    x isa Union{Module,Task,IO,Core.Resource,Memory} && throw(ArgumentError("MPI cannot send an object that holds a $T"))
    x isa DenseArray && !Base.is_local(x) && return pack_all(io, CONVERTED, (T, Array(x)))
    isbitstype(T) || return pack_all(io, FIELDS, (T, ntuple(i -> getfield(x, i), nfields(x))...))
    pack_all(io, BITS, (T,))
    pack_bits(io, x)
end

function find_named(path::Vector)
    root = path[1] === :Main ? Main : path[1] === :Core ? Core : Core.package_require(path[1])
    return foldl(getglobal, path[2:end]; init=root)
end

function unpack_array(io::IO, ::Type{T}, dims::Dims) where {T}
    a = Array{T}(undef, dims)
    isbitstype(T) ? GC.@preserve(a, unsafe_read(io, pointer(a), sizeof(a))) : foreach(i -> a[i] = unpack(io), eachindex(a))
    return a
end

function unpack(io::IO)
    form, count = Form(read(io, UInt8)), read(io, Int)
    form === STRING && return String(read(io, count))
    form === SYMBOL && return Symbol(read(io, count))
    items = Any[unpack(io) for _ in 1:count]
    form === NAMED && return find_named(items)
    form === FUNCTION && return typeof(find_named(items))
    form === UNION && return Union{items...}
    T, rest = items[1], items[2:end]
    form === APPLIED && return T{rest...}
    form === BITS && return unpack_bits(io, T)
    form === ARRAY && return unpack_array(io, T, rest[1])
    return form === CONVERTED ? T(rest[1]) : Core.new(T, rest...)
end

packed(x) = (io = IOBuffer(); pack(io, x); take!(io))
unpacked(bytes::AbstractVector{UInt8}) = unpack(IOBuffer(Vector{UInt8}(bytes)))

"Send any object."
send(x, comm::Comm; dest::Integer, tag::Integer=0) = send(x, dest, tag, comm)
send(x, dest::Integer, tag::Integer, comm::Comm) = Send(packed(x), dest, tag, comm)
isend(x, comm::Comm, request::Request=Request(); dest::Integer, tag::Integer=0) = isend(x, dest, tag, comm, request)
isend(x, dest::Integer, tag::Integer, comm::Comm, request::Request=Request()) = Isend(packed(x), dest, tag, comm, request)

"Receive what `send` or `isend` sent."
function recv(comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG)
    x, status = recv(source, tag, comm)
    return wanted === nothing ? x : (x, status)
end

function recv(source::Integer, tag::Integer, comm::Comm)
    found = Probe(source, tag, comm)
    source == PROC_NULL && return nothing, found
    bytes, status = Recv!(Vector{UInt8}(undef, Get_count(found, UInt8)), found.source, found.tag, comm, Status)
    return unpacked(bytes), status
end

"Whether an object was waiting, and the object or `nothing`."
irecv(comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG) =
    irecv(source, tag, comm)[1:(wanted === nothing ? 2 : 3)]
irecv(source::Integer, tag::Integer, comm::Comm) =
    Iprobe(comm; source, tag) ? (true, recv(source, tag, comm)...) : (false, nothing, nothing)

"The root's object; the other ranks may pass anything."
function bcast(x, root::Integer, comm::Comm)
    bytes = is_root(root, comm) ? packed(x) : UInt8[]
    Bcast!(resize!(bytes, Bcast(length(bytes), root, comm)), root, comm)
    return is_root(root, comm) ? x : unpacked(bytes)
end

"Every rank's object in a vector, at the root; `nothing` elsewhere."
function gather(x, comm::Comm; root::Integer=0)
    bytes = packed(x)
    counts = Gather(length(bytes), root, comm)
    whole = Gatherv!(bytes, counts === nothing ? nothing : VBuffer(Vector{UInt8}(undef, sum(counts)), counts), root, comm)
    return counts === nothing ? nothing : [unpacked(view(whole, stop-n+1:stop)) for (n, stop) in zip(counts, cumsum(counts))]
end

"Each rank's item of the root's vector."
function scatter(items::Union{AbstractVector,Nothing}, comm::Comm; root::Integer=0)
    is_root(root, comm) && length(items) != Comm_size(comm) && throw(ArgumentError("the root must give one item for each rank"))
    parts = is_root(root, comm) ? [packed(item) for item in items] : nothing
    counts = parts === nothing ? nothing : length.(parts)
    bytes = Vector{UInt8}(undef, Scatter(counts, Int, root, comm))
    return unpacked(Scatterv!(parts === nothing ? nothing : VBuffer(reduce(vcat, parts), counts), bytes, root, comm))
end
