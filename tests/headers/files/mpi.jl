# The calls that one rank makes to MPI, and the numbers that the library holds.
using MPI
include("record.jl")

argument_type(::Integer) = "int"
argument_type(::MPI.Comm) = "MPI_Comm"
argument_type(::MPI.Datatype) = "MPI_Datatype"
argument_type(::MPI.Op) = "MPI_Op"
argument_type(::MPI.Handle) = "MPI_Info"  # or an error handler, which is as wide
argument_type(x::Union{Vector{Cint},Base.RefValue{Cint}}) = c_type(typeof(x))
argument_type(_) = "void *"

MPI.call(name::Symbol, args...) = (called_as(name, Cint, map(argument_type, args)); MPI.call_anytime(name, args...))

println("#include <mpi.h>")
include("../../mpi/files/operations.jl")
MPI.Comm_compare(comm, MPI.Comm_dup(comm)), MPI.Is_thread_main(), MPI.Iprobe(comm), MPI.Test(MPI.Ibarrier(comm))
MPI.Exscan(1, +, comm), MPI.Wait(MPI.Iallreduce!([1], +, comm)), MPI.Gatherv!([1], VBuffer([0], [1]), comm)
MPI.Alltoallv!(VBuffer([1], [1]), VBuffer([0], [1]), comm)
grid = MPI.Cart_create(comm, [1, 1])
MPI.Cart_get(MPI.Cart_sub(grid, (true, false)))
never = MPI.Irecv!([0], comm)
MPI.Cancel!(never), MPI.Wait(never)

equal(:MPI_PROC_NULL, MPI.translate_rank(MPI.PROC_NULL))
equal(:MPI_ANY_SOURCE, MPI.translate_rank(MPI.ANY_SOURCE))
for name in (:ANY_TAG, :UNDEFINED, Symbol.((instances(MPI.ThreadLevel)..., instances(MPI.Comparison)...))...)
    equal("MPI_$name", getglobal(MPI, name))
end
status = MPI.Status(Ref(Cint.((10, 11, 12, 13, 14, 15))))
for field in (:source, :tag, :error)
    equal("offsetof(MPI_Status, MPI_$(uppercase(String(field))))", 4 * (getfield(status, field) - 10))
end
println("static_assert(sizeof(MPI_Status) <= $(sizeof(status.raw)) && sizeof(MPI_Request) <= sizeof(int64_t));")
println("static_assert(MPI_MAX_LIBRARY_VERSION_STRING <= $(MPI.LONGEST_TEXT) && MPI_MAX_ERROR_STRING <= $(MPI.LONGEST_TEXT));")

# Open MPI's handles are addresses, which only a program can compare.
println("int main() { return (intptr_t)MPI_IN_PLACE != ", MPI.word(MPI.expose(MPI.IN_PLACE)))
for name in names(MPI; all=true)
    value = isconst(MPI, name) ? getglobal(MPI, name) : nothing
    value isa Union{MPI.Handle,MPI.Comm,MPI.Datatype,MPI.Op} || continue
    handle = value isa MPI.Handle ? value : value.handle
    println("|| (intptr_t)MPI_$name != ", MPI.either("(intptr_t)&$(handle.variable)", handle.number))
end
println("; }")
