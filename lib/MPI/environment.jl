# Starting and ending MPI.

@enum ThreadLevel THREAD_SINGLE THREAD_FUNNELED THREAD_SERIALIZED THREAD_MULTIPLE

const THREAD_LEVELS = (single=THREAD_SINGLE, funneled=THREAD_FUNNELED, serialized=THREAD_SERIALIZED, multiple=THREAD_MULTIPLE)
const ERRORS_RETURN = Handle(:ompi_mpi_errors_return, 0x54000001)

was_initialized::Bool = false
is_cuda_aware::Bool = false

function number_from_launcher(variables...)
    for variable in variables
        number = tryparse(Int, get(ENV, variable, ""))
        number === nothing || return number
    end
    return nothing
end

"""
    Init(; threadlevel=:serialized, finalize_atexit=true, errors_return=true)

Start MPI, if it has not been started. From here on, a rank that ends with an error ends the whole job.
"""
function Init(; threadlevel=:serialized, finalize_atexit::Bool=true, errors_return::Bool=true)
    Finalized() && error("MPI cannot be started again after MPI.Finalize()")
    is_running && return Query_thread()
    level = threadlevel isa Symbol ? THREAD_LEVELS[threadlevel] : threadlevel
    call_anytime(:MPI_Init_thread, nothing, nothing, Int(level), Ref{Cint}(0))
    global is_running = true
    global was_initialized = true
    global is_cuda_aware = has_cuda()
    errors_return && foreach(comm -> call(:MPI_Comm_set_errhandler, comm, ERRORS_RETURN), (COMM_WORLD, COMM_SELF))
    atexit(code -> code != 0 && is_running ? Abort(COMM_WORLD, code) : finalize_atexit && Finalize())
    launched = number_from_launcher("OMPI_COMM_WORLD_SIZE", "PMI_SIZE")
    launched === nothing || launched == Comm_size(COMM_WORLD) ||
        error("mpirun started $launched ranks, but its MPI library is not the one that Kiln opened: set KILN_MPI_LIBRARY")
    return Query_thread()
end

"End MPI. This also happens when the program ends."
function Finalize()
    is_running && call(:MPI_Finalize)
    global is_running = false
    return nothing
end

"End every rank of `comm`."
function Abort(comm, code::Integer)
    flush(stdout)
    call(:MPI_Abort, comm, code)
end

Initialized() = was_initialized
Finalized() = was_initialized && !is_running
Query_thread() = ThreadLevel(read_int(:MPI_Query_thread))
Is_thread_main() = read_int(:MPI_Is_thread_main) != 0
Get_processor_name() = read_text(:MPI_Get_processor_name)

function Get_version()
    major, minor = Ref{Cint}(0), Ref{Cint}(0)
    call_anytime(:MPI_Get_version, major, minor)
    return VersionNumber(major[], minor[])
end

Wtime() = (is_loaded || load_library(); ccall(:MPI_Wtime, Cdouble, ()))
Wtick() = (is_loaded || load_library(); ccall(:MPI_Wtick, Cdouble, ()))

"Whether the library takes GPU memory; `JULIA_MPI_HAS_CUDA` overrides its answer. If not, buffers go through the host."
function has_cuda()
    haskey(ENV, "JULIA_MPI_HAS_CUDA") && return parse(Bool, ENV["JULIA_MPI_HAS_CUDA"])
    is_loaded || load_library()
    query = ccall(:dlsym, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring), C_NULL, "MPIX_Query_cuda_support")
    return query != C_NULL && ccall(query, Cint, ()) != 0
end

has_rocm() = false
has_gpu() = has_cuda()

"The launcher, as a command."
mpiexec() = `mpiexec`
mpiexec(f) = f(mpiexec())

versioninfo(io::IO=stdout) = println(io, "MPI ", Get_version(), ": ", first(split(Get_library_version(), '\n')))
