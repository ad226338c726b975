# Messages between two ranks. Each function has a form with keywords and one with `rank, tag` before `comm`.

const WantsStatus = Union{Nothing,Type{Status}}

with_status(value, ::RawStatus, ::Nothing) = value
with_status(value, status::RawStatus, ::Type{Status}) = (value, Status(status))

# Nothing travels to or from PROC_NULL, so no copy is made for it.
function message(buffer::Buffer, rank::Integer, tag::Integer)
    memory, count = rank == PROC_NULL ? (expose(nothing), Cint(0)) : (expose(buffer.data), buffer.count)
    return memory, count, buffer.datatype, translate_rank(rank), tag
end

"Send an array, or a plain-bits value, and return when its memory may be reused."
Send(data, comm::Comm; dest::Integer, tag::Integer=0) = Send(data, dest, tag, comm)
Send(data, dest::Integer, tag::Integer, comm::Comm) = call(:MPI_Send, message(sendable(data), dest, tag)..., comm)

sendable(data) = isbits(data) && !(data isa Union{AbstractArray,Nothing,InPlace}) ? Buffer(Ref(data)) : Buffer_send(data)

"Start sending, and return a `Request`."
Isend(data, comm::Comm, request::Request=Request(); dest::Integer, tag::Integer=0) = Isend(data, dest, tag, comm, request)

function Isend(data, dest::Integer, tag::Integer, comm::Comm, request::Request=Request())
    outgoing = message(sendable(data), dest, tag)
    return start!(request, outgoing[1], nothing, :MPI_Isend, outgoing..., comm)
end

"Receive into `data`, and return it; after a last argument `Status`, with the message's status."
Recv!(data, comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG) =
    Recv!(data, source, tag, comm, wanted)

function Recv!(data, source::Integer, tag::Integer, comm::Comm, wanted::WantsStatus)
    buffer, status = Buffer(data), raw_status()
    incoming = message(buffer, source, tag)
    call(:MPI_Recv, incoming..., comm, status)
    deliver(incoming[1])
    return with_status(buffer.data, status, wanted)
end
Recv!(data, source::Integer, tag::Integer, comm::Comm) = Recv!(data, source, tag, comm, Status)[2]

"Receive one value of a plain-bits type."
function Recv(::Type{T}, comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG) where {T}
    value, status = Recv(T, source, tag, comm)
    return wanted === nothing ? value : (value, status)
end

function Recv(::Type{T}, source::Integer, tag::Integer, comm::Comm) where {T}
    value, status = Recv!(Ref{T}(), source, tag, comm, Status)
    return value[], status
end

"Start receiving into `data`, and return a `Request`."
Irecv!(data, comm::Comm, request::Request=Request(); source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG) =
    Irecv!(data, source, tag, comm, request)

function Irecv!(data, source::Integer, tag::Integer, comm::Comm, request::Request=Request())
    incoming = message(Buffer(data), source, tag)
    return start!(request, nothing, incoming[1], :MPI_Irecv, incoming..., comm)
end

"Send and receive at once, which cannot deadlock."
Sendrecv!(sent, received, comm::Comm, wanted::WantsStatus=nothing; dest::Integer, sendtag::Integer=0,
          source::Integer=ANY_SOURCE, recvtag::Integer=ANY_TAG) =
    Sendrecv!(sent, dest, sendtag, received, source, recvtag, comm, wanted)

function Sendrecv!(sent, dest::Integer, sendtag::Integer, received, source::Integer, recvtag::Integer, comm::Comm,
                   wanted::WantsStatus)
    buffer, status = Buffer(received), raw_status()
    incoming = message(buffer, source, recvtag)
    call(:MPI_Sendrecv, message(sendable(sent), dest, sendtag)..., incoming..., comm, status)
    deliver(incoming[1])
    return with_status(buffer.data, status, wanted)
end

Sendrecv!(sent, dest::Integer, sendtag::Integer, received, source::Integer, recvtag::Integer, comm::Comm) =
    Sendrecv!(sent, dest, sendtag, received, source, recvtag, comm, Status)[2]

"Wait for a message without receiving it."
function Probe(comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG)
    status = Probe(source, tag, comm)
    return wanted === nothing ? nothing : status
end

function Probe(source::Integer, tag::Integer, comm::Comm)
    status = raw_status()
    call(:MPI_Probe, translate_rank(source), tag, comm, status)
    return Status(status)
end

Iprobe(source::Integer, tag::Integer, comm::Comm) =
    ((is_there, status) = Iprobe(comm, Status; source, tag); (is_there, is_there ? status : nothing))

"Whether a message is waiting."
function Iprobe(comm::Comm, wanted::WantsStatus=nothing; source::Integer=ANY_SOURCE, tag::Integer=ANY_TAG)
    is_there, status = Ref{Cint}(0), raw_status()
    call(:MPI_Iprobe, translate_rank(source), tag, comm, is_there, status)
    return with_status(is_there[] != 0, status, wanted)
end
