# The calls into cuBLAS, cuSOLVER and cuFFT, with sizes below and above 2^31.
. "$ROOT/tests/headers/files/headers.sh"
has_header cublas_v2.h && has_header cusolverDn.h && has_header cufft.h || exit 0

KILN_BACKEND=cpu "$KILN" "$FILES/nvidia_libraries.jl" >calls.cc
compile -fsyntax-only calls.cc
mapfile -t names < <(grep -rhE 'cublas\(|vendor_call\(|solver_\w+\(' "$ROOT"/lib/CUDA | grep -oP '[( ]:\K[a-z]\w+')
all_checked calls.cc cublasZgemm_v2_64 "${names[@]}"
