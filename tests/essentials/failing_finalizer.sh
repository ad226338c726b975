# An error in a finalizer is reported with its message, and the program goes on.
. "$ROOT/tests/files/check.sh"

exits 0 'error in running finalizer: ErrorException("no luck")' "$KILN" -e 'finalize(finalizer(_ -> error("no luck"), Ref(1)))'
