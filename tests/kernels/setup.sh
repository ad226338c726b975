# What the backends need from the machine, and what they say when it is missing or damaged.
. "$ROOT/tests/files/check.sh"

export KILN_BACKEND=cpu KILN_CACHE_DIR="$PWD/a cache; \$(odd) name"
unset KILN_COMPILE_FOR
launch='using CUDA; a = CUDA.zeros(Int, 64); @cuda threads=8 blocks=8 (a -> (sync_threads(); a[8blockIdx().x] = 2))(a); print(sum(Array(a)))'
entries() { find "$KILN_CACHE_DIR" -name 'code-*' "$@"; }

prints 16 "$KILN" -e "$launch"
[ "$(stat -c %a "$KILN_CACHE_DIR")" = 700 ]
[ -n "$(entries)" ]
[ -z "$(find "$KILN_CACHE_DIR" -name 'work-*')" ]

# A damaged entry is compiled again.
entries -exec truncate -s 1000 {} +
prints 16 "$KILN" -e "$launch"
[ -n "$(entries -size +4)" ]

# A folder that others can write to is not trusted with code.
mkdir -m 777 open
KILN_CACHE_DIR=open prints 16 "$KILN" -e "$launch"
[ -z "$(ls open)" ]

KILN_NUM_THREADS=7 prints 16 "$KILN" -e "$launch"
exits 0 'ignoring KILN_NUM_THREADS=many' env KILN_NUM_THREADS=many "$KILN" -e "$launch"
exits 1 'set KILN_BACKEND to cuda or cpu' env KILN_BACKEND=metal "$KILN" -e "$launch"
exits 1 'failed' env KILN_CC=false "$KILN" -e "$launch"
exits 1 'set KILN_NVRTC' env KILN_NVRTC=absent.so KILN_COMPILE_FOR=sm_90 "$KILN" -e "$launch"
exits 1 'as sm_90 does' env KILN_COMPILE_FOR=hopper "$KILN" -e "$launch"

# With no GPU in sight, `cuda` never falls back, and the default says why it does.
export CUDA_VISIBLE_DEVICES=
exits 1 'the cuda backend was asked for' env KILN_BACKEND=cuda "$KILN" -e "$launch"
exits 0 'running kernels on the CPU, since' env -u KILN_BACKEND "$KILN" -e "$launch"
