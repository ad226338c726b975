# What the tests of Kiln against other libraries' headers share. Each skips a library whose header is not installed.

FILES=$ROOT/tests/headers/files
cuda_headers=${CUDA_HOME:-/usr/local/cuda}/include

# compile OPTION_OR_FILE...: fails if an assertion does.
compile() {
    g++ -std=gnu++17 -w -fmax-errors=5 -I"$ROOT/src" -I"$ROOT/python/native" -I"$cuda_headers" \
        -include "$FILES/agree.h" "$@"
}

# all_checked FILE NAME...: each name is in the file.
all_checked() {
    local name
    [ $# -gt 1 ]
    for name in "${@:2}"; do
        grep -qE "$name(_|\b)" "$1" || { echo "no call of $name was checked" && return 1; }
    done
}

has_header() { # NAME [OPTION...]
    echo "#include <$1>" | g++ -E -I"$cuda_headers" "${@:2}" -x c++ - &>/dev/null || { echo "no $1" && false; }
}
