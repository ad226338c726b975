cc -D_GNU_SOURCE "$ROOT/tests/cli/files/terminal.c" -o terminal -lutil
export TERM=xterm KILN_HISTORY=$PWD/state/history

steps=('' 'kiln> ')
# answers KEYS TEXT: typing the keys shows the text, and then a prompt.
answers() { steps+=("$1" "$2" '' 'kiln> '); }

answers $'20 + 1\r' $'\n21\r\n'
answers $'ans * 2\r' $'\n42\r\n'
answers $'\e[A\r' $'\n84\r\n'                          # history
answers $'+ 2\x01100 \r' $'\n102\r\n'                  # Ctrl-A
answers $'function cube(x)\r\tx^3\rend\r' 'cube (generic function with 1 method)'
answers $'cub\t(3)\r' $'\n27\r\n'
answers $'\\alpha\t = [1.5, 2]\r' $'2-element Vector{Float64}:\r\n 1.5\r\n 2.0'
answers $'Base.Iterators.flatt\t((α, α)) |> sum\r' $'\n7.0\r\n'
steps+=($'findm\t' 'findmin' $'\x03' '^C' '' 'kiln> ')  # choices, then Ctrl-C at the prompt
answers $'\e[200~julia> a = 6\r6\r\rjulia> if a > 1\r\t   a * 111\r       end\r0\e[201~\r' $'\n666\r\n'
answers $'?atexit\r' 'when the program ends'
answers $'isfile("termi\t")\r' $'\ntrue\r\n'
answers $'ncodeunits(string(:x\\dot\t))\r' $'\n3\r\n'
answers $'undefined_name\r' 'UndefVarError'
steps+=($'println(1000 + 1); while true end\r' '1001')
answers $'\x03' 'InterruptException'
answers $'(cube(a), isinteractive())\r' '(216, true)'
./terminal "$KILN" "${steps[@]}" $'\x04' '' >transcript || { tail -n 20 transcript | cat -v && false; }

# The history outlives the process.
./terminal "$KILN" '' 'kiln> ' $'\e[A' 'isinteractive' $'\x15exit(0)\r' '' >transcript
