# Names from before MPI.jl 0.20.

const MPI_COMM_TYPE_SHARED, MPI_PROC_NULL, MPI_ANY_SOURCE, MPI_ANY_TAG = COMM_TYPE_SHARED, PROC_NULL, ANY_SOURCE, ANY_TAG
const STATUS_ZERO = Status(0, 0, 0, ntuple(_ -> Cint(0), 6))

Init_thread(level::ThreadLevel) = Init(; threadlevel=level)
Cart_coords!(comm::Comm, rank::Integer, coords::AbstractVector) = copyto!(coords, Cart_coords(comm, rank))
Wait!(request::Request) = Wait(request, Status)
Waitall!(requests) = Waitall(requests, Status)
Test!(request::Request) = Test(request) ? (true, Status(request.status)) : (false, nothing)
Testall!(requests) = Testall(requests) ? (true, Waitall(requests, Status)) : (false, nothing)
Waitany!(requests) = (i = Waitany(requests); i === nothing ? (0, STATUS_ZERO) : (i, Status(requests[i].status)))
Waitsome!(requests) = (ended = something(Waitsome(requests), Int[]); (ended, Status[Status(requests[i].status) for i in ended]))
