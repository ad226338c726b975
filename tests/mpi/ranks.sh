. "$ROOT/tests/files/check.sh"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export ASAN_OPTIONS=detect_leaks=0 # the MPI libraries keep memory until exit

two_cores=$(sed -n "s/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p" /proc/self/status)
two_cores=$two_cores,$((two_cores + 1))

# Debian names each library's launcher; elsewhere there is just one.
launchers=$(type -P mpirun.openmpi mpirun.mpich || true)
for mpirun in ${launchers:-mpirun}; do
    for ranks in 1 3; do
        prints "$ranks ranks agree" "$mpirun" -n $ranks "$KILN" "$ROOT/tests/mpi/files/operations.jl"
    done
    # MPICH's launcher may die of SIGPIPE if its ranks end without having called on it.
    exits 0 '(1 thread' env -u KILN_NUM_THREADS taskset -c "$two_cores" "$mpirun" -n 2 "$KILN" -e \
        'using CUDA, MPI; println(name(device())); MPI.Init()'
    # The other rank would wait for ever.
    exits 1 'rank 1 gives up' "$mpirun" -n 2 "$KILN" -e \
        'using MPI; MPI.Init(); MPI.Comm_rank(MPI.COMM_WORLD) == 1 && error("rank ", 1, " gives up"); MPI.Barrier(MPI.COMM_WORLD)'
done

exits 1 'no libnosuch.so. Install Open MPI or MPICH' env KILN_MPI_LIBRARY=libnosuch.so "$KILN" -e 'using MPI; MPI.Init()'
exits 1 'between MPI.Init() and MPI.Finalize()' "$KILN" -e 'using MPI; MPI.Comm_rank(MPI.COMM_WORLD)'

# The example's answer does not depend on how the plate is divided.
mean_temperature() { "$mpirun" -n "$1" "$KILN" "$ROOT/examples/diffusion_mpi.jl" 41 30 plate.svg 2>/dev/null | cut -d, -f1; }
prints "$(mean_temperature 1)" mean_temperature 3
grep -F 'Temperature after 30 steps' plate.svg
