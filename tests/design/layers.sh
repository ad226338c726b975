# Each folder of src/ includes only the headers that the table in docs/architecture.md allows it.

declare -A uses
while IFS='|' read -r _ folders _ allowed _; do
    [[ $allowed == *'all of the above'* ]] && allowed=${!uses[*]}
    [[ $allowed == *libc* || $allowed == *kiln.h* ]] && allowed=
    for folder in $(grep -oP 'src/\K\w+' <<<"$folders"); do
        uses[$folder]=${allowed//,/}
    done
done < <(grep '^| `src/' "$ROOT/docs/architecture.md")

declare -A reached
reach() { # LAYER
    local layer
    [ -v "reached[$1]" ] && return
    reached[$1]=1
    for layer in ${uses[$1]}; do
        reach "$layer"
    done
}

cd "$ROOT/src" || exit
status=0
for layer in *; do
    [ -v "uses[$layer]" ] || { echo "src/$layer is not in the table" && exit 1; }
    reached=()
    reach "$layer"
    pattern=${!reached[*]}
    # Preludes are part of the generated code, which both its writer and its launcher must understand.
    grep -rnE '^#include "\w+/' "$layer" | grep -v /prelude_ | grep -vE "#include \"(${pattern// /|})/" && status=1
done
exit $status
