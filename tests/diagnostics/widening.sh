# Exactly the marked lines get a warning, once each, with their spelling; the flag and the setting silence it.
cp "$ROOT/tests/diagnostics/files/widening.jl" .
"$KILN" widening.jl 2>warnings
grep -n '# warns: ' widening.jl | cut -d: -f1 >wanted
sed -n 's/^.*widening.jl:\([0-9]*\): warning: .*/\1/p' warnings | sort -n | diff wanted -
grep -n '# warns: ' widening.jl | while IFS=: read -r line rest; do
    grep -A3 "widening.jl:$line: warning" warnings | grep -F "write \`${rest#*# warns: }\`" >/dev/null
done
"$KILN" --warn-float64=no widening.jl 2>&1 | diff /dev/null -
KILN_WARN_FLOAT64=no "$KILN" widening.jl 2>&1 | diff /dev/null -
