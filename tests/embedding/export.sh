. "$ROOT/tests/files/check.sh"

cp "$ROOT"/tests/embedding/files/{kernels.jl,exported.c} .
cp "$ROOT/examples/embedding/exported.c" example.c
saxpy=("$ROOT/examples/embedding/saxpy.jl" 'saxpy!(y::CuVector{Float32}, a::Float32, x::CuVector{Float32})')
kernels=(kernels.jl 'column_sums!(sums::CuVector{Float64}, matrix::CuMatrix{Float64}, ::typeof(sqrt), by::Affine)'
    'median = median_of_three!(int::CuVector{Int32})')
answers=$'ok\nok\n1 3.5\nok\nBoundsError at kernels.jl:25, in thread (2, 1, 1) of block (1, 1, 1)\nok\n5'

prints $'saxpy.h\nsaxpy_saxpy.c' "$KILN" export --target=c "${saxpy[@]}"
cc -O2 -Wall -Werror example.c saxpy_saxpy.c -lm -o example
prints 'y[999] = 7' ./example

"$KILN" export --target=c "${kernels[@]}"
cc -O2 -fopenmp exported.c kernels_*.c -lm -o exported
prints "$answers" ./exported

"$KILN" export "${kernels[@]}" 'shuffle!(a::CuVector{Float32})'
grep -F "/* kernels.jl:12: partial[t] = by.scale" kernels_column_sums.cu
if type -P nvcc; then
    nvcc -Werror all-warnings -x cu exported.c kernels_*.cu -o exported
    if env -u KILN_BACKEND "$KILN" --info | grep '^Backend: cuda'; then
        prints "$answers" ./exported
    fi
fi

echo 'using CUDA; struct Model{A}; u::A; end; set!(m, x) = (m.u[1] = x; nothing)' >my-model.jl
"$KILN" export --target=c my-model.jl 'set!(m::Model{CuVector{Float32}}, EOF::Int)'
grep -F '(my_model_grid grid, float *m_u, int64_t m_u_length, int64_t EOF_)' my_model.h
cc -c my_model_set.c

cat >large.jl <<'END'
using CUDA, StaticArrays
function large!(a, n)
    own = MVector{20000,Float64}(undef)
    foreach(i -> own[i] = threadIdx().x, 1:n)
    sync_threads()
    a[threadIdx().x] = sum(i -> own[i], 1:n)
end
END
cat >large_main.c <<'END'
#include "large.h"
int main(void)
{
    double a[3];
    return large_launch((large_grid){{1}, {3}}, a, 3, 20000) || a[0] != 20000 || a[1] != 40000 || a[2] != 60000;
}
END
"$KILN" export --target=c large.jl 'large!(a::CuVector{Float64}, n::Int)'
cc large_main.c large_large.c -lm -o large
./large

exits 2 'give a file and at least one kernel' "$KILN" export kernels.jl
exits 2 'target must be' "$KILN" export --target=hip kernels.jl 'f()'
exits 1 'a kernel is named as in' "$KILN" export kernels.jl 'shuffle!'
exits 1 'concrete types' "$KILN" export kernels.jl 'shuffle!(a::CuVector)'
exits 1 'C cannot pass `a`' "$KILN" export kernels.jl 'shuffle!(a::Vector{Int})'
exits 1 'MethodError' "$KILN" export kernels.jl 'shuffle!(a::Int, b::Int)'
exits 1 'only with --target=cuda' "$KILN" export --target=c kernels.jl 'shuffle!(a::CuVector{Float32})'
exits 1 'cannot start a name in C' "$KILN" export -o 'my kernels' kernels.jl 'shuffle!(a::CuVector{Float32})'
