# Heat spreading over a square plate, which the ranks divide into strips. After each step they exchange their edges.
#
#     mpirun -n 4 kiln diffusion_mpi.jl [SIZE [STEPS [PICTURE]]]
using CUDA, MPI, Plots, Printf, ProgressMeter

# The outer rows and columns are the cold boundary, or copies of a neighbour's edge.
function diffuse!(next, T)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x + 1
    j = blockIdx().y + 1
    if i < size(T, 1)
        next[i, j] = T[i, j] + 0.2f0 * (T[i-1, j] + T[i+1, j] + T[i, j-1] + T[i, j+1] - 4T[i, j])
    end
end

function step!(next, T, comm, before, after)
    rows, columns = size(T)
    @cuda threads=256 blocks=(cld(rows - 2, 256), columns - 2) diffuse!(next, T)
    MPI.Sendrecv!(view(next, :, columns - 1), view(next, :, 1), comm; dest=after, source=before)
    MPI.Sendrecv!(view(next, :, 2), view(next, :, columns), comm; dest=before, source=after)
end

# A hot ring and a hot bar, on a plate that is just warm enough to keep the numbers normal.
function initial_heat(i, j, n)
    x, y = i / (n + 1), j / (n + 1)
    is_hot = 0.15 < hypot(x - 0.4, y - 0.45) < 0.22 || (0.75 < x < 0.8 && 0.2 < y < 0.8)
    return !(0 < x < 1 && 0 < y < 1) ? 0f0 : is_hot ? 100f0 : 1f0
end

# Gives the whole plate at rank 0, and the seconds that a step took.
function solve(n, steps)
    ranks = MPI.Comm_size(MPI.COMM_WORLD)
    n >= ranks && steps >= 2 || error("the size must be at least the number of ranks, and there must be two steps")
    comm = MPI.Cart_create(MPI.COMM_WORLD, [ranks])
    me, (before, after) = MPI.Comm_rank(comm), MPI.Cart_shift(comm, 0, 1)
    device!(MPI.Comm_rank(MPI.Comm_split_type(comm, MPI.COMM_TYPE_SHARED, me)) % ndevices())

    edges = [n * rank ÷ ranks for rank in 0:ranks]
    T = initial_heat.(CuArray(0:n+1), CuArray(edges[me+1]:edges[me+2]+1)', n)
    next = copy(T)
    progress = Progress(steps; desc="Diffusing ", enabled=me == 0)
    start = 0.0
    for step in 1:steps
        step!(next, T, comm, before, after)
        T, next = next, T
        step == 1 && (start = MPI.Wtime())  # the first step compiles
        next!(progress)
    end
    synchronize()
    seconds = (MPI.Wtime() - start) / (steps - 1)
    plate = me == 0 ? VBuffer(zeros(Float32, n, n), n .* diff(edges)) : nothing
    return MPI.Gatherv!(Array(T[2:end-1, 2:end-1]), plate, comm), seconds
end

MPI.Init()
n, steps, picture = parse(Int, get(ARGS, 1, "512")), parse(Int, get(ARGS, 2, "2000")), get(ARGS, 3, "diffusion.png")
plate, seconds = solve(n, steps)
if plate !== nothing
    savefig(heatmap(plate'; aspect_ratio=:equal, title="Temperature after $steps steps"), picture)
    @printf("mean temperature %.4f, %.4f ms a step; wrote %s\n", sum(Float64, plate) / n^2, 1000seconds, picture)
end
