# Names and strings stay text in generated code and in the compiler's command line.
. "$ROOT/tests/files/check.sh"

odd=$'a "b" \\ %s $(touch escaped) \'\n#error c'
mkdir -p "$odd*/??/-o"
export KILN_CACHE_DIR=$PWD/$odd
program="$odd*/??/-o/$odd.jl"
cat >"$program" <<'END'
using CUDA

const name = Symbol("x */ \"\n#error \\")
@eval struct $(Symbol(name, 1))
    $name::Int
    int::Float32
end
@eval @noinline $name(x) = getfield(x, 1) + 1
@eval function $(Symbol(name, 2))(a, x)
    a[1] = $name(x)
    @cuprintln("*/ \" \\ %d %s ??/ é\n#error ", a[1])
end
value = getglobal(Main, Symbol(name, 1))(4, 0)
kernel = getglobal(Main, Symbol(name, 2))
@cuda kernel(CUDA.zeros(Int, 1), value)
synchronize()
@eval $(Symbol(name, 3))(x) = (s = 0; for _ in 1:3 s += $name(x) end; s)
println(getglobal(Main, Symbol(name, 3))(value))
END
prints $'*/ " \\ %d %s ??/ é\n#error 5\n15' "$KILN" --native=forced "$program"
[ ! -e escaped ]

# The same for a GPU, whose code names the program's file.
if "$KILN" --info | grep '^NVRTC: *[0-9]'; then
    cp "$program" "$odd\\"
    KILN_COMPILE_FOR=sm_90 exits 0 '#error 5' "$KILN" "$odd\\"
fi

# And for exported code.
printf 'using CUDA\nset!(a) = a[1] = length("*/ \\\\") # */ ??/\n' >"$odd.jl"
"$KILN" export --target=c -o odd "$odd.jl" 'set!(a::CuVector{Int})'
cc -c -Werror odd_set.c
