# The calls into each family of MPI libraries, and their handles and numbers.
. "$ROOT/tests/headers/files/headers.sh"
export ASAN_OPTIONS=detect_leaks=0 # the MPI libraries keep memory until exit

# Those that may come before MPI_Init, and MPI_Abort and MPI_Finalize, are not recorded.
mapfile -t names < <(grep -rohP '\b(call|read_int|read_handle|start!|_into|_from|exchange)\(.*?:\KMPI_\w+' "$ROOT/lib/MPI" |
    grep -vE 'Abort|Finalize')

for family in ompi-c=libmpi.so.40 mpich=libmpich.so.12; do
    pkg-config --exists "${family%=*}" || continue
    read -ra flags < <(pkg-config --cflags --libs "${family%=*}")
    KILN_MPI_LIBRARY=${family#*=} "$KILN" "$FILES/mpi.jl" | grep -v 'ranks agree' >calls.cc
    compile -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX calls.cc "${flags[@]}" -o handles
    ./handles
    all_checked calls.cc "${names[@]}"
done
