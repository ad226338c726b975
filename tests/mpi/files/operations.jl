# Every rank checks what it gets against what it can work out alone, for any number of ranks.
using CUDA, MPI

MPI.Init()
comm = MPI.COMM_WORLD
me, n = MPI.Comm_rank(comm), MPI.Comm_size(comm)
left, right = mod(me - 1, n), mod(me + 1, n)

# Point to point, with a strided view, a CuArray and a struct.
plate = fill(me, 3, 4)
_, status = MPI.Sendrecv!(view(plate, 1, :), view(plate, 3, :), comm, MPI.Status; dest=right, source=left, sendtag=7)
@assert plate[3, :] == fill(left, 4) && plate[2, :] == fill(me, 4)
@assert (status.source, status.tag, MPI.Get_count(status, Int)) == (left, 7, 4)
@assert MPI.Sendrecv!([1], [9], comm; dest=MPI.PROC_NULL, source=MPI.PROC_NULL) == [9]

struct Particle
    mass::Float32
    id::Int
end
on_device = CUDA.zeros(Float32, 2, 5)
requests = MPI.MultiRequest(3)
MPI.Irecv!(view(on_device, 2, :), comm, requests[1]; source=left, tag=1)
MPI.Isend(CUDA.fill(Float32(me), 5), comm, requests[2]; dest=right, tag=1)
MPI.Isend(Particle(0.5, me), comm, requests[3]; dest=right, tag=2)
@assert MPI.Probe(comm, MPI.Status; tag=2).source == left
@assert MPI.Recv(Particle, comm; tag=2) == Particle(0.5, left)
MPI.Waitall(requests)
@assert Array(on_device) == [zeros(1, 5); fill(left, 1, 5)] && MPI.Waitany(requests) === nothing

# Collectives.
@assert MPI.Bcast!(fill(me, 2), comm; root=n - 1) == [n - 1, n - 1]
@assert MPI.bcast(me == 0 ? "añb" : nothing, comm) == "añb" && MPI.bcast(me == 0 ? [1.5 2] : nothing, comm) == [1.5 2]
@assert MPI.Gather(me, comm) == (me == 0 ? collect(0:n-1) : nothing)
@assert Array(MPI.Allgather(CuArray([me, -me]), comm)) == [s * r for r in 0:n-1 for s in (1, -1)]
@assert MPI.Scatter(me == 0 ? collect(1:n) : nothing, Int, comm) == me + 1
ragged = [r for r in 0:n-1 for _ in 0:r]
@assert MPI.Allgatherv!(fill(me, me + 1), VBuffer(similar(ragged), 1:n), comm) == ragged
@assert MPI.Scatterv!(me == 0 ? VBuffer(ragged, 1:n) : nothing, zeros(Int, me + 1), comm) == fill(me, me + 1)
@assert MPI.Alltoall(UBuffer([10me + r for r in 0:n-1], 1), comm) == [10r + me for r in 0:n-1]
@assert MPI.Reduce(me + 1, *, comm) == (me == 0 ? factorial(n) : nothing)
@assert Array(MPI.Allreduce!(CuArray([me, 1.0]), +, comm)) == [sum(0:n-1), n]
@assert MPI.Allreduce(me > 0, &, comm) == false && MPI.Allreduce(1.0im, MPI.SUM, comm) == n * im
@assert MPI.Allreduce((me, me), (a, b) -> (min(a[1], b[1]), b[2]), comm) == (0, n - 1)
@assert Array(MPI.Allreduce!(CuArray([me == 0 ? 0x01 : 0xff]), min, comm)) == [0x01]
@assert MPI.Scan(me, +, comm) == sum(0:me)
@assert try MPI.Allgather!(MPI.IN_PLACE, zeros(n), comm); false catch e; occursin("UBuffer", e.msg) end

# Objects.
mutable struct Job
    name::Symbol
    sizes::Vector{Union{Int,Nothing}}
    extra::Any
end
table = Dict("a" => (1, "b"), "c" => (x=[Particle(1, 2)], y=Set([Float32]), z=1:3, f=sin, e=Any[], n=(), m=missing))
@assert isequal(MPI.bcast(me == 0 ? table : nothing, comm), table)
request = MPI.isend(Job(:solve, [me, nothing], CUDA.ones(2)), comm; dest=right)
job = MPI.recv(comm; source=left)
MPI.Wait(request)
@assert (job.name, job.sizes, Array(job.extra::CuVector)) == (:solve, [left, nothing], [1, 1]) && MPI.irecv(comm) == (false, nothing)
@assert MPI.gather("r"^me, comm) == (me == 0 ? ["r"^r for r in 0:n-1] : nothing)
@assert MPI.scatter(me == 0 ? [fill(r, r) for r in 0:n-1] : nothing, comm) == fill(me, me)

# Communicators.
evens = MPI.Comm_split(comm, iseven(me) ? 0 : nothing, -me)
@assert iseven(me) ? MPI.Comm_rank(evens) == (n - 1 - me) ÷ 2 : evens == MPI.COMM_NULL
@assert MPI.Comm_size(MPI.Comm_split_type(comm, MPI.COMM_TYPE_SHARED, me)) == n
line = MPI.Cart_create(comm, MPI.Dims_create(n, [0, 1]))
@assert MPI.Cart_coords(line) == [me, 0] && MPI.Cart_rank(line, (me, 0)) == me
@assert MPI.Cart_shift(line, 0, 1) == (me == 0 ? MPI.PROC_NULL : me - 1, me == n - 1 ? MPI.PROC_NULL : me + 1)
MPI.free(line)

failure = try MPI.Send([1], comm; dest=n) catch e; e end
@assert failure isa MPI.MPIError && occursin("invalid rank", lowercase(sprint(showerror, failure)))

MPI.Barrier(comm)
me == 0 && println(n, " ranks agree")
