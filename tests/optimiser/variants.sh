# What launch-time specialisation wins, counted in the generated code.

# Writes each kernel's own text to NAME.TARGET.N, where N counts its forms from the general one, and its prelude beside it.
split_sources() {
    awk '/prelude_common.h: the start/ { file = prelude = "" } /prelude_cpu.h: what/ { target = "cpu" } /prelude_cuda.h: what/ { target = "cuda" }
         match($0, /^KILN_HELPER void f0_[a-z]+/) {
             name = substr($0, 21, RLENGTH - 20) "." target; file = name "." ++seen[name]; print prelude > (file ".prelude")
         }
         file { print > file } !file { prelude = prelude $0 "\n" }'
}

expect() { # FILE PATTERN TEST COUNT
    local found
    found=$(grep -cE -- "$2" "$1" || true)
    test "${found:-missing}" "$3" "$4" || { echo "$1 has $found of /$2/, not $3 $4" && exit 1; }
}

if "$KILN" --info | grep '^NVRTC: *[0-9]'; then
    export KILN_COMPILE_FOR=sm_80
fi
"$KILN" --dump=source "$ROOT/tests/optimiser/files/launches.jl" | split_sources

for target in cpu ${KILN_COMPILE_FOR:+cuda}; do
    for kernel in stencil unravel tree rows; do
        expect "$kernel.$target.1" kiln_throw -eq 1
        expect "$kernel.$target.2" kiln_throw -eq 0
    done
    expect "rows.$target.1" 'kiln_scratch_new\(kt' -gt 0
    expect "rows.$target.2" 'kiln_scratch_new\(kt' -eq 0
    quotient=$(sed -nE 's/^ *(v[0-9]+) = v[0-9]+ \/ .*/\1/p' "unravel.$target.2")
    expect "unravel.$target.2" "^ *u32 $quotient;" -eq 1
done

# On the CPU, threads become loops: barriers need no fibers, and the compiler vectorises the stencil.
expect tree.cpu.2 kiln_barrier -eq 0
expect stencil.cpu.2 'pragma GCC ivdep' -eq 1
expect stencil.cpu.2 'KILN_EACH_ROW\(kt, first, last, 256\)' -eq 1
expect tally.cpu.2 kiln_give_turn -eq 1
expect wrap.cpu.2 KILN_SPLIT_ROW -eq 1
expect wrap.cpu.2 KILN_ADD_PARTS -eq 2
expect wrap.cpu.2 'going = 0' -eq 2
for kernel in stencil tally; do
    cat "$kernel.cpu.2.prelude" "$kernel.cpu.2" | cc -x c -O3 -w -S -o "$kernel.s" -
    expect "$kernel.s" '(add|mul)ps|f(add|mul).*\.4s' -gt 0
done

# On a GPU, one thread stores four results at once, beside the one store for the edges, and indexes in 32 bits.
if [ -n "${KILN_COMPILE_FOR:-}" ]; then
    expect stencil.cuda.2 '^ *\(\(f32 \*\)v[0-9]+\)\[v[0-9]+\] =' -eq 5
    expect rows.cuda.3 __restrict__ -gt 0
    expect stencil.cuda.2 '\(u64\)v[0-9]+ \*' -eq 0
fi

# With at most 32 registers each, a processor holds all the threads that it can.
if [ -n "${KILN_COMPILE_FOR:-}" ] && command -v nvcc >/dev/null; then
    for form in stencil.cuda.2 unravel.cuda.2; do
        cat "$form.prelude" "$form" >kernel.cu
        nvcc -w -arch=sm_80 -DKILN_SCRATCH_BYTES=0 -DKILN_LAUNCH_BOUNDS= -ptx kernel.cu
        ptxas -arch=sm_80 -v kernel.ptx 2>usage
        expect kernel.ptx '(div|rem)\.[su]64' -eq 0
        expect usage ' 0 bytes stack frame' -eq 1
        expect usage 'Used ([12]?[0-9]|3[012]) registers' -eq 1
    done
fi
