. "$ROOT/tests/files/check.sh"

exits 0 'Usage: kiln' "$KILN" --help
exits 0 'kiln 0.' "$KILN" --version
exits 0 'Backend: cpu' "$KILN" --info
exits 2 "unrecognized option '--fast'" "$KILN" --fast
exits 2 'requires an argument' "$KILN" -e
exits 2 'threads must be' "$KILN" -t none -e 1
exits 2 'native must be on, off or forced' env KILN_NATIVE=yes "$KILN" -e 1
exits 2 'backend must be cuda or cpu' "$KILN" --backend=metal -e 1
exits 2 'dump must be parsed' "$KILN" --dump=all -e 1

echo 'println(PROGRAM_FILE, ARGS)' >arguments.jl
prints 'arguments.jl["-e", "two words"]' "$KILN" -O3 --startup-file=no arguments.jl -e 'two words'
prints '["a", "-b"]' "$KILN" -O 2 -e 'println(ARGS)' -- a -b
prints '"ab"' "$KILN" -e 'x = "a"' -E 'x * "b"'
echo 'loaded = 5' >first.jl
prints 5 "$KILN" -L first.jl -e 'println(loaded)'
prints 'piped x' "$KILN" - x <<<'println("piped ", ARGS[1])'

prints 3 "$KILN" -t 3 -e 'println(Threads.nthreads())'
prints 2 env JULIA_NUM_THREADS=2 "$KILN" -e 'println(Threads.nthreads())'
exits 1 BoundsError "$KILN" --check-bounds=yes -e 'f(a) = @inbounds a[2]; for i in 1:10000; try f([1]) catch end end; f([1])'

exits 0 '(:call, :+, 1, :x)' "$KILN" --dump=parsed -e 'f(x) = 1 + x'
exits 0 'AssertionError' "$KILN" --dump=expanded -e '@assert true'
exits 0 '; after hoisted' "$KILN" --dump=passes -e 'f(x) = 1 + x; foreach(f, 1:300)'
exits 0 'return' "$KILN" --dump=lowered -e 'f(x) = 1 + x'

shapes=$ROOT/tests/loading/files
prints $'Shapes starts\n6' "$KILN" --project="$shapes/Shapes" -e 'using Shapes; println(area(2, 3))'
prints $'Shapes starts\n6' env JULIA_LOAD_PATH="/nowhere:$shapes" "$KILN" -e 'using Shapes; println(area(2, 3))'
