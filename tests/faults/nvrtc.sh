# An NVRTC or a driver that is missing, too old, too new or killed. Both are mocks.
. "$ROOT/tests/files/check.sh"
export KILN_CACHE_DIR=$PWD/cache KILN_BACKEND=cuda LD_LIBRARY_PATH=$PWD KILN_NVRTC=$PWD/nvrtc.so
export MOCK_NVRTC=12.4 MOCK_DRIVER=12040 MOCK_GPU=90
unset KILN_COMPILE_FOR

# mock LIBRARY SOURCE FUNCTION...: the functions that the source lacks just succeed.
mock() {
    printf '__attribute__((weak)) int %s(void) { return 0; }\n' "${@:3}" >rest.c
    cc -shared -fPIC -o "$1" "$ROOT/tests/faults/files/$2" rest.c
}
mapfile -t functions < <(sed -nE 's/^ *X\((cu\w+), "(\w*)".*/\1\2/p' "$ROOT/src/device/cuda/driver.h")
mock nvrtc.so mock_nvrtc.c nvrtc{CreateProgram,DestroyProgram}
mock libcuda.so.1 mock_driver.c "${functions[@]}"

launch() {
    "$KILN" -e 'using CUDA; @cuda (() -> nothing)(); synchronize(); println("ran on the ", CUDA.backend())'
}

KILN_NVRTC=absent.so exits 1 'was not found: install the toolkit of CUDA 12, or set KILN_NVRTC' launch
MOCK_NVRTC=11.8 exits 1 'NVRTC 11.8 is too old' launch
MOCK_NVRTC=13.0 exits 1 'NVRTC 13.0 is too new for the driver' launch
MOCK_NVRTC=11.8 KILN_BACKEND='' exits 0 'NVRTC 11.8 is too old' launch
MOCK_NVRTC=11.8 KILN_BACKEND='' prints 'ran on the cpu' launch
MOCK_FAULT=memory exits 1 NVRTC_ERROR_OUT_OF_MEMORY launch
MOCK_FAULT=killed exits 137 '' launch
prints 'CUBIN --gpu-architecture=sm_90' launch

# The driver finishes the code for a GPU that is newer than NVRTC.
MOCK_GPU=120 prints 'PTX --gpu-architecture=sm_90' launch
MOCK_GPU=61 exits 1 'cannot compile for sm_61: set KILN_NVRTC to an older' launch

mock libcuda.so.1 mock_driver.c "${functions[@]/cuGraphExecUpdate_v2/cuGraphExecUpdate}"
exits 1 'update it to one for CUDA 12' launch
