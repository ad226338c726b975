# DLPack's records and numbers.
. "$ROOT/tests/headers/files/headers.sh"
has_header dlpack/dlpack.h || exit 0

compile -fsyntax-only "$FILES/dlpack.cc"
