# The calls into BLAS and LAPACK.
. "$ROOT/tests/headers/files/headers.sh"
has_header lapack.h && has_header cblas_f77.h || exit 0

"$KILN" "$FILES/lapack.jl" >calls.cc
compile -fsyntax-only calls.cc
mapfile -t names < <(grep -rohP '(lapack|fortran)\((Cvoid, )?Val\(\K[^)]*' "$ROOT/lib" | grep -oP '(?<!<):\K\w+')
all_checked calls.cc "${names[@]}"
