# Opening the MPI library, and hiding how the two families differ.
#
# A handle is a pointer in Open MPI and an int in MPICH. Every argument of the functions used here fits a machine
# word, so all are passed as one, and a handle comes back in the low bytes of a zeroed word.

const OPEN_MPI_FILES = ("libmpi.so.40",)
const MPICH_FILES = ("libmpich.so.12", "libmpi.so.12")

is_loaded::Bool = false
is_open_mpi::Bool = false

# The library has to be the one that belongs to the launcher.
function library_files()
    haskey(ENV, "KILN_MPI_LIBRARY") && return (ENV["KILN_MPI_LIBRARY"],)
    haskey(ENV, "OMPI_COMM_WORLD_SIZE") && return OPEN_MPI_FILES
    haskey(ENV, "PMI_RANK") && return MPICH_FILES
    return (OPEN_MPI_FILES..., MPICH_FILES...)
end

function load_library()
    files = library_files()
    any(file -> Libdl.dlopen(file, Libdl.RTLD_GLOBAL; throw_error=false) !== nothing, files) ||
        error("MPI needs an MPI library, and there is no ", join(files, " or "), ". Install Open MPI or MPICH ",
              "(Debian: openmpi-bin or mpich), or set KILN_MPI_LIBRARY to the library's path.")
    global is_loaded = true
    version = Get_library_version()
    global is_open_mpi = occursin("Open MPI", version)
    is_open_mpi || occursin(r"MPICH|Intel|MVAPICH", version) ||
        error("Kiln works with Open MPI and the MPICH family, not with ", first(split(version, '\n')))
end

function either(open_mpi, mpich)
    is_loaded || load_library()
    return is_open_mpi ? open_mpi : mpich
end

# Open MPI's predefined handles are the addresses of its variables, and MPICH's are numbers.
mutable struct Handle
    value::Int  # 0 until a predefined one is first used
    const variable::Symbol
    const number::Int
end
Handle(value::Int) = Handle(value, :none, 0)
Handle(variable::Symbol, number::UInt32) = Handle(0, variable, Int(number))

function word(handle::Handle)
    handle.value == 0 && (handle.value = either(true, false) ? Int(cglobal(handle.variable)) : handle.number)
    return handle.value
end

c_int(x::Integer) = typemin(Cint) <= x <= typemax(Cint) ? Cint(x) :
    throw(ArgumentError("MPI takes counts and offsets up to $(typemax(Cint)), not $x: send the data in pieces"))
c_ints(numbers) = vec(Cint[c_int(number) for number in numbers])

word(x::Integer) = Int(c_int(x))
word(p::Ptr) = Int(p)
word(x::Union{Base.RefValue,Array}) = Int(Base.unsafe_convert(Ptr{Cvoid}, x))
word(::Nothing) = 0

"A failure that the MPI library reported."
struct MPIError <: Exception
    code::Cint
end

Base.showerror(io::IO, e::MPIError) = print(io, "MPIError(", e.code, "): ", read_text(:MPI_Error_string, e.code))

function call_anytime(name::Symbol, args...)
    is_loaded || load_library()
    words = map(word, args)
    code = Core.foreign_call(Cint, name, typeof(words), length(words), words...)
    Core.keep_alive(args)
    code == 0 || throw(MPIError(code))
    return nothing
end

is_running::Bool = false

function call(name::Symbol, args...)
    is_running || error(name, " can only be called between MPI.Init() and MPI.Finalize()")
    return call_anytime(name, args...)
end

# These call a function whose last argument receives the answer.
function read_int(name::Symbol, args...)
    answer = Ref{Cint}(0)
    call(name, args..., answer)
    return Int(answer[])
end

function read_handle(name::Symbol, args...)
    answer = Ref(0)
    call(name, args..., answer)
    return Handle(answer[])
end

const LONGEST_TEXT = 8192  # MPICH's MPI_MAX_LIBRARY_VERSION_STRING

function read_text(name::Symbol, args...)
    text = zeros(UInt8, LONGEST_TEXT + 1)
    call_anytime(name, args..., text, Ref{Cint}(0))
    return GC.@preserve text unsafe_string(pointer(text))
end

Get_library_version() = read_text(:MPI_Get_library_version)

# Programs see MPICH's numbers under both libraries. Open MPI has the first two the other way round.
const PROC_NULL = Cint(-1)
const ANY_SOURCE = Cint(-2)
const ANY_TAG = Cint(-1)
const UNDEFINED = Cint(-32766)

translate_rank(rank::Integer) = is_open_mpi && (rank == PROC_NULL || rank == ANY_SOURCE) ? -3 - Int(rank) : Int(rank)
