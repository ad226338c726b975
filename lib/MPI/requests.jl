# Statuses, and operations that are under way.

const RawStatus = Base.RefValue{NTuple{6,Cint}}  # large enough for either library's

raw_status() = Ref(ntuple(_ -> Cint(0), 6))

"Where a message came from: `source`, `tag` and `error`."
struct Status
    source::Cint
    tag::Cint
    error::Cint
    raw::NTuple{6,Cint}
end

function Status(status::RawStatus)
    raw, at = status[], either(1, 3)
    return Status(translate_rank(raw[at]), raw[at+1], raw[at+2], raw)
end

Get_source(status::Status) = Int(status.source)
Get_tag(status::Status) = Int(status.tag)
Get_error(status::Status) = Int(status.error)
Get_count(status::Status, T::Type) = read_int(:MPI_Get_count, Ref(status.raw), Datatype(T))

abstract type AbstractRequest end

"A non-blocking operation, which keeps its buffers alive. `Request()` is one that is over."
mutable struct Request <: AbstractRequest
    const handle::Base.RefValue{Int}
    const status::RawStatus
    is_active::Bool
    sent::Union{Exposed,Nothing}
    received::Union{Exposed,Nothing}
end
Request() = Request(Ref(0), raw_status(), false, nothing, nothing)

const REQUEST_NULL = Request()
const UnsafeRequest = Request

isnull(request::Request) = !request.is_active

# Active requests stay here, so that the library never writes to the freed buffer of one that the program has dropped.
const active_requests = Request[]

function start!(request::Request, sent, received, name::Symbol, args...)
    request.is_active && throw(ArgumentError("the request is still in use: wait for it first"))
    request === REQUEST_NULL && (request = Request())
    call(name, args..., request.handle)
    request.is_active, request.sent, request.received = true, sent, received
    push!(active_requests, request)
    return request
end

function finish!(request::Request)
    request.received === nothing || deliver(request.received)
    request.is_active, request.sent, request.received = false, nothing, nothing
    deleteat!(active_requests, findfirst(other -> other === request, active_requests))
    return nothing
end

"`count` requests to pass to non-blocking calls as `requests[i]`, and to wait for together."
struct MultiRequest <: AbstractVector{Request}
    requests::Vector{Request}
end
MultiRequest(count::Integer=0) = MultiRequest([Request() for _ in 1:count])

const UnsafeMultiRequest = MultiRequest
const RequestSet = Vector{Request}

Base.size(several::MultiRequest) = size(several.requests)
Base.getindex(several::MultiRequest, i::Int) = several.requests[i]

"Wait until the operation is over. With `Status` as the last argument, return its status."
function Wait(request::Request)
    request.is_active || return nothing
    call(:MPI_Wait, request.handle, request.status)
    return finish!(request)
end

"Whether the operation is over."
function Test(request::Request)
    request.is_active || return true
    is_over = Ref{Cint}(0)
    call(:MPI_Test, request.handle, is_over, request.status)
    is_over[] == 0 || finish!(request)
    return is_over[] != 0
end

Wait(request::Request, ::Type{Status}) = (Wait(request); Status(request.status))
Test(request::Request, ::Type{Status}) = (Test(request), Status(request.status))
Base.wait(request::Request) = Wait(request)
Cancel!(request::Request) = (request.is_active && call(:MPI_Cancel, request.handle); nothing)

# Waiting for one request moves all the others along, so they can be taken in turn.
Waitall(requests) = foreach(Wait, requests)
Waitall(requests, ::Type{Status}) = Status[Wait(request, Status) for request in requests]
Testall(requests) = count(Test, requests) == length(requests)

"The indices of the requests that have just ended, or `nothing` if none was active."
Testsome(requests) = all(isnull, requests) ? nothing : findall(request -> !isnull(request) && Test(request), requests)

function Waitsome(requests)
    while true
        ended = Testsome(requests)
        (ended === nothing || !isempty(ended)) && return ended
    end
end

function Testany(requests)
    ended = findfirst(request -> !isnull(request) && Test(request), requests)
    return ended !== nothing || all(isnull, requests), ended
end

"The index of a request that has ended, or `nothing` if none was active."
function Waitany(requests)
    while true
        is_over, ended = Testany(requests)
        is_over && return ended
    end
end
