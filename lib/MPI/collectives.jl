# Operations of all the ranks of a communicator. `root` is a keyword, or stands before `comm`.

"Wait until every rank has come here."
Barrier(comm::Comm) = call(:MPI_Barrier, comm)
Ibarrier(comm::Comm, request::Request=Request()) = start!(request, nothing, nothing, :MPI_Ibarrier, comm)

is_root(root::Integer, comm::Comm) = Comm_rank(comm) == root

function check_length(data, needed::Integer)
    data isa InPlace || (data !== nothing && length(data) >= needed) ||
        throw(DimensionMismatch("the buffer must have at least $needed elements"))
end

"Copy the root's `data` into that of every other rank."
function Bcast!(data, root::Integer, comm::Comm)
    buffer = Buffer(data)
    memory = expose(buffer.data)
    call(:MPI_Bcast, memory, buffer.count, buffer.datatype, root, comm)
    return is_root(root, comm) ? buffer.data : deliver(memory)
end

"The root's value, of a plain-bits type."
Bcast(value, root::Integer, comm::Comm) = Bcast!(Ref(value), root, comm)[]

# ---- Gathering and scattering: one side is a whole array, of which each rank has a piece.

piece(buffer::Buffer) = (expose(buffer.data), buffer.count, buffer.datatype)

function pieces(whole::UBuffer, comm::Comm)
    whole.data === nothing || check_length(whole.data, whole.count * Comm_size(comm))
    return expose(whole.data), whole.count, datatype_of(whole.data)
end

function pieces(whole::VBuffer, comm::Comm)
    whole.data === nothing || length(whole.counts) == Comm_size(comm) ||
        throw(DimensionMismatch("a VBuffer needs one count for each rank"))
    return expose(whole.data), whole.counts, whole.displs, datatype_of(whole.data)
end

divided(whole::Union{UBuffer,VBuffer}, part::Buffer) = whole
divided(whole, part::Buffer) = UBuffer(whole, part.count)
divided(::AbstractArray, ::Buffer{<:Union{InPlace,Nothing}}) =
    throw(ArgumentError("with no buffer for this rank's piece, its length is unknown: wrap the whole array in a UBuffer"))

function gather_into(name::Symbol, sent, whole, comm::Comm, root...)
    part = sendable(sent)
    incoming = pieces(divided(whole, part), comm)
    call(name, piece(part)..., incoming..., root..., comm)
    return deliver(incoming[1])
end

function scatter_from(name::Symbol, whole, received, root::Integer, comm::Comm)
    part = Buffer(received)
    incoming = piece(part)
    call(name, pieces(divided(whole, part), comm)..., incoming..., root, comm)
    return deliver(incoming[1])
end

function at_root(whole, absent, root::Integer, comm::Comm)
    is_root(root, comm) || return absent
    return whole === nothing ? throw(ArgumentError("the root rank must give a buffer")) : whole
end

"Put every rank's `sent` into the root's `whole`, in the order of the ranks."
Gather!(sent, whole, root::Integer, comm::Comm) =
    gather_into(:MPI_Gather, sent, at_root(whole, nothing, root, comm), comm, root)
Gather!(data, root::Integer, comm::Comm) =
    is_root(root, comm) ? Gather!(IN_PLACE, data::UBuffer, root, comm) : Gather!(data, nothing, root, comm)
Gatherv!(sent, whole::Union{VBuffer,Nothing}, root::Integer, comm::Comm) =
    gather_into(:MPI_Gatherv, sent, at_root(whole, VBuffer(nothing), root, comm), comm, root)

Allgather!(sent, whole, comm::Comm) = gather_into(:MPI_Allgather, sent, whole, comm)
Allgather!(whole::UBuffer, comm::Comm) = Allgather!(IN_PLACE, whole, comm)
Allgatherv!(sent, whole::VBuffer, comm::Comm) = gather_into(:MPI_Allgatherv, sent, whole, comm)
Allgatherv!(whole::VBuffer, comm::Comm) = Allgatherv!(IN_PLACE, whole, comm)

room_for_all(sent::AbstractArray, comm::Comm) = similar(sent, length(sent) * Comm_size(comm))
room_for_all(sent, comm::Comm) = Vector{typeof(sent)}(undef, Comm_size(comm))

"Every rank's array or value in one vector, at the root; `nothing` elsewhere."
Gather(sent, root::Integer, comm::Comm) = Gather!(sent, is_root(root, comm) ? room_for_all(sent, comm) : nothing, root, comm)
Allgather(sent, comm::Comm) = Allgather!(sent, room_for_all(sent, comm), comm)

"Give each rank its piece of the root's `whole`."
Scatter!(whole, received, root::Integer, comm::Comm) =
    scatter_from(:MPI_Scatter, at_root(whole, nothing, root, comm), received, root, comm)
Scatterv!(whole::Union{VBuffer,Nothing}, received, root::Integer, comm::Comm) =
    scatter_from(:MPI_Scatterv, at_root(whole, VBuffer(nothing), root, comm), received, root, comm)
Scatter(whole, ::Type{T}, root::Integer, comm::Comm) where {T} = Scatter!(whole, Ref{T}(), root, comm)[]

function exchange(name::Symbol, sent, received, comm::Comm)
    incoming = pieces(received, comm)
    call(name, pieces(sent, comm)..., incoming..., comm)
    return deliver(incoming[1])
end

"Send piece `j` of rank `i` to piece `i` of rank `j`."
Alltoall!(sent::UBuffer, received::UBuffer, comm::Comm) = exchange(:MPI_Alltoall, sent, received, comm)
Alltoall!(::InPlace, data::UBuffer, comm::Comm) = Alltoall!(UBuffer(IN_PLACE, 0), data, comm)
Alltoall!(data::UBuffer, comm::Comm) = Alltoall!(IN_PLACE, data, comm)
Alltoall(sent::UBuffer, comm::Comm) = Alltoall!(sent, UBuffer(similar(sent.data), sent.count), comm)
Alltoallv!(sent::VBuffer, received::VBuffer, comm::Comm) = exchange(:MPI_Alltoallv, sent, received, comm)

# ---- Reductions. `op` is an `Op` or any associative function.

function reduction(sent, received, op)
    shape = sent isa InPlace ? received : sent
    received === nothing || check_length(received, length(shape))
    received === nothing || eltype(received) === eltype(shape) ||
        throw(ArgumentError("the two buffers of a reduction must have one element type"))
    operator = Op(op, eltype(shape))
    return expose_to(operator, sent), expose_to(operator, received), length(shape), Datatype(eltype(shape)), operator
end

function reduce_into(name::Symbol, sent, received, op, rest...)
    arguments = reduction(sent, received, op)
    call(name, arguments..., rest...)
    return deliver(arguments[2])
end

"Combine the ranks' arrays, element by element, into the root's `received`."
Reduce!(sent, received, op, root::Integer, comm::Comm) =
    reduce_into(:MPI_Reduce, sent, at_root(received, nothing, root, comm), op, root, comm)
Reduce!(data, op, root::Integer, comm::Comm) = Reduce!(is_root(root, comm) ? IN_PLACE : data, data, op, root, comm)
Reduce(sent::AbstractArray, op, root::Integer, comm::Comm) =
    Reduce!(sent, is_root(root, comm) ? similar(sent) : nothing, op, root, comm)

function Reduce(value, op, root::Integer, comm::Comm)
    result = Reduce!(Ref(value), Ref(value), op, root, comm)
    return result === nothing ? nothing : result[]
end

for name in (:Allreduce, :Scan, :Exscan)
    name! = Symbol(name, '!')
    @eval begin
        $name!(sent, received, op, comm::Comm) = reduce_into($(QuoteNode(Symbol(:MPI_, name))), sent, received, op, comm)
        $name!(data, op, comm::Comm) = $name!(IN_PLACE, data, op, comm)
        $name(sent::AbstractArray, op, comm::Comm) = $name!(sent, similar(sent), op, comm)
        $name(value, op, comm::Comm) = $name!(Ref(value), Ref(value), op, comm)[]
    end
end

function Iallreduce!(sent, received, op, comm::Comm, request::Request=Request())
    arguments = reduction(sent, received, op)
    return start!(request, arguments[1], arguments[2], :MPI_Iallreduce, arguments..., comm)
end
Iallreduce!(data, op, comm::Comm, request::Request=Request()) = Iallreduce!(IN_PLACE, data, op, comm, request)

# The forms with `root` as a keyword, by their number of arguments before `comm`.
for (name, count) in (:Bcast! => 1, :Bcast => 1, :bcast => 1, :Gather! => 1, :Gather! => 2, :Gather => 1, :Gatherv! => 2,
                      :Scatter! => 2, :Scatterv! => 2, :Scatter => 2, :Reduce! => 2, :Reduce! => 3, :Reduce => 2)
    args = (:a, :b, :c)[1:count]
    @eval $name($(args...), comm::Comm; root::Integer=0) = $name($(args...), root, comm)
end
