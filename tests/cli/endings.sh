. "$ROOT/tests/files/check.sh"

exits 1 'absent.jl": No such file or directory' "$KILN" absent.jl
exits 1 'Is a directory' "$KILN" .
exits 1 'ParseError' "$KILN" -e 'f(1,'
exits 1 $'boom\n' "$KILN" -e 'error("boom")'
exits 1 'hook saw 1' "$KILN" -e 'atexit(code -> println("hook saw ", code)); error("boom")'
exits 7 'unflushed' "$KILN" -e 'print("unflushed"); exit(7)'
exits 3 '' "$KILN" -e '(@main)(args) = parse(Int, args[1])' 3
exits 1 'StackOverflowError' "$KILN" -e 'f(n) = 1 + f(n + 1); f(1)'
exits 1 $'before\nERROR: a memory fault' "$KILN" -e 'println("before"); ccall(:raise, Cint, (Cint,), 11)'
exits 1 'No space left' sh -c '"$KILN" -e "print(1)" >/dev/full'

# An error whose own showerror fails is still reported.
exits 1 'Odd' "$KILN" -e 'struct Odd <: Exception end; Base.showerror(::IO, ::Odd) = error("no"); throw(Odd())'

# Ctrl-C, which the program sends to itself.
exits 130 'InterruptException' "$KILN" -e 'ccall(:raise, Cint, (Cint,), 2); while true end'
prints 'caught' "$KILN" -e 'try ccall(:raise, Cint, (Cint,), 2); while true end catch; println("caught") end'

prints $'hook\nfinalizer' "$KILN" -e 'kept = finalizer(_ -> println("finalizer"), Ref(1)); atexit(() -> println("hook"))'
exits 4 '' "$KILN" -e 'wait(@async exit(4))'
