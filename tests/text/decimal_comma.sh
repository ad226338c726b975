# A program that embeds Kiln, or a library that it loads, may set a locale whose numbers have a decimal comma.
. "$ROOT/tests/files/check.sh"

printf 'CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n' >characters
printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n' >definition
localedef --quiet -c -f ./characters -i ./definition ./comma || [ $? = 1 ] # it warns of the other categories

cat >numbers.jl <<'END'
using CUDA, Printf
const LC_NUMERIC = 1
@assert ccall(:setlocale, Cstring, (Cint, Cstring), LC_NUMERIC, "comma") != C_NULL

println(Meta.parse("1.5"), " ", parse(Float64, "2.5"), " ", @sprintf("%.2f", 1 / 4), " ", Val{0.5})
scaled(a) = @cuprintf("%.2f\n", Float64(a[1] * 0.75f0))
@cuda scaled(CuArray([2f0]))
synchronize()
END
prints $'1.5 2.5 0.25 Val{0.5}\n1.50' env LOCPATH="$PWD" "$KILN" --backend=cpu numbers.jl
