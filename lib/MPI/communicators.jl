# Communicators, and Cartesian grids of ranks.

mutable struct Comm
    handle::Handle
end

word(comm::Comm) = word(comm.handle)
Base.:(==)(a::Comm, b::Comm) = word(a) == word(b)
Base.hash(comm::Comm, h::UInt) = hash(word(comm), h)

const COMM_WORLD = Comm(Handle(:ompi_mpi_comm_world, 0x44000000))
const COMM_SELF = Comm(Handle(:ompi_mpi_comm_self, 0x44000001))
const COMM_NULL = Comm(Handle(:ompi_mpi_comm_null, 0x04000000))
const INFO_NULL = Handle(:ompi_mpi_info_null, 0x1c000000)

@enum SplitType COMM_TYPE_SHARED
@enum Comparison IDENT CONGRUENT SIMILAR UNEQUAL

"This process's rank in `comm`, from 0."
Comm_rank(comm::Comm) = read_int(:MPI_Comm_rank, comm)

"The number of ranks in `comm`."
Comm_size(comm::Comm) = read_int(:MPI_Comm_size, comm)

Comm_dup(comm::Comm) = Comm(read_handle(:MPI_Comm_dup, comm))
Comm_compare(a::Comm, b::Comm) = Comparison(read_int(:MPI_Comm_compare, a, b))

"The ranks with this `color`, ordered by `key`. A `color` of `nothing` gives `COMM_NULL`."
Comm_split(comm::Comm, color::Union{Integer,Nothing}, key::Integer) =
    Comm(read_handle(:MPI_Comm_split, comm, something(color, UNDEFINED), key))

"With `COMM_TYPE_SHARED`, the ranks on this machine, ordered by `key`."
Comm_split_type(comm::Comm, kind::Union{SplitType,Nothing}, key::Integer; hints...) =
    Comm(read_handle(:MPI_Comm_split_type, comm, kind === nothing ? UNDEFINED : either(0, 1), key, INFO_NULL))

function free(comm::Comm)
    is_running && comm != COMM_NULL && call(:MPI_Comm_free, Ref(word(comm)))
    comm.handle = COMM_NULL.handle
    return nothing
end

"Fills in the zeros of `dims` so that the grid has `count` ranks and is as square as can be."
function Dims_create(count::Integer, dims)
    chosen = c_ints(dims)
    call(:MPI_Dims_create, count, length(chosen), chosen)
    return chosen
end
Dims_create(count::Integer, ndims::Integer) = Dims_create(count, zeros(Int, ndims))
Dims_create!(count::Integer, dims::AbstractVector) = copyto!(dims, Dims_create(count, dims))

"A communicator whose ranks form a grid of size `dims`."
function Cart_create(comm::Comm, dims; periodic=map(_ -> false, dims), reorder=false)
    length(periodic) == length(dims) || throw(DimensionMismatch("`periodic` needs one entry for each dimension"))
    return Comm(read_handle(:MPI_Cart_create, comm, length(dims), c_ints(dims), c_ints(periodic), reorder))
end
Cart_create(comm::Comm, dims, periodic, reorder) = Cart_create(comm, dims; periodic, reorder)

Cartdim_get(comm::Comm) = read_int(:MPI_Cartdim_get, comm)

"A rank's place in the grid, from 0."
function Cart_coords(comm::Comm, rank::Integer=Comm_rank(comm))
    coords = zeros(Cint, Cartdim_get(comm))
    call(:MPI_Cart_coords, comm, rank, length(coords), coords)
    return coords
end

function for_each_dimension(comm::Comm, numbers)
    length(numbers) == Cartdim_get(comm) || throw(DimensionMismatch("the grid has $(Cartdim_get(comm)) dimensions"))
    return c_ints(numbers)
end

Cart_rank(comm::Comm, coords) = read_int(:MPI_Cart_rank, comm, for_each_dimension(comm, coords))
Cart_sub(comm::Comm, remain_dims) = Comm(read_handle(:MPI_Cart_sub, comm, for_each_dimension(comm, remain_dims)))

"The grid's size, which dimensions are periodic, and this rank's place."
function Cart_get(comm::Comm)
    dims, periods, coords = (zeros(Cint, Cartdim_get(comm)) for _ in 1:3)
    call(:MPI_Cart_get, comm, length(dims), dims, periods, coords)
    return dims, periods, coords
end

"The ranks `(source, destination)` of a shift along `direction`, which counts from 0. Past an edge is `PROC_NULL`."
function Cart_shift(comm::Comm, direction::Integer, displacement::Integer)
    source, destination = Ref{Cint}(0), Ref{Cint}(0)
    call(:MPI_Cart_shift, comm, direction, displacement, source, destination)
    return translate_rank(source[]), translate_rank(destination[])
end
