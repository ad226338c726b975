# Each folder of src/ includes only headers of the layers below it.

declare -A uses=(
    [support]='' [object]=support [syntax]=object [ir]=object [lower]='syntax ir' [opt]=ir [emit]=ir [device]=support
    [jit]='opt emit device' [vm]='ir jit' [load]='lower vm' [check]=vm [builtins]='load check' [api]=builtins
    [boot]=builtins [cli]=''
)

below() { # LAYER
    local layer
    echo "$1"
    for layer in ${uses[$1]}; do
        below "$layer"
    done
}

cd "$ROOT/src" || exit
status=0
for layer in *; do
    [ -v "uses[$layer]" ] || { echo "src/$layer is not in the table" && exit 1; }
    allowed=$(below "$layer" | sort -u | paste -sd '|')
    # Preludes are part of the generated code, which both its writer and its launcher must understand.
    grep -rnE '^#include "\w+/' "$layer" | grep -v /prelude_ | grep -vE "#include \"($allowed)/" && status=1
done
exit $status
