# Whatever has happened to the cache, a kernel runs.
. "$ROOT/tests/files/check.sh"
export KILN_CACHE_DIR=$PWD/cache

runs() {
    prints '[1, 4, 9]' "$KILN" "$ROOT/tests/faults/files/square.jl"
}

# Sixteen processes fill it at once.
processes=()
for _ in {1..16}; do
    runs &
    processes+=($!)
done
for process in "${processes[@]}"; do
    wait "$process"
done

# Entries are cut short, and then overwritten in the middle.
truncate -s 100 cache/code-*
runs
for entry in cache/code-*; do
    printf 'damage' | dd of="$entry" bs=1 seek=4200 conv=notrunc status=none
done
runs

# Nothing is loaded from, or written to, a folder that others may write to.
export KILN_CC=$PWD/counting-cc
printf '#!/bin/sh\necho >>"%s/compiles"\nexec cc "$@"\n' "$PWD" >counting-cc
chmod +x counting-cc
runs
rm compiles
runs
[ ! -e compiles ]
chmod o+w cache
runs
[ -e compiles ]
chmod o-w cache
unset KILN_CC

if [ "$(id -u)" = 0 ]; then
    rm compiles
    chown nobody cache
    KILN_CC=$PWD/counting-cc runs
    [ -e compiles ]
fi

# It can't be made, or is read-only, as /proc is even for root. The folder that stands in is gone afterwards.
mkdir temporary && touch file
for folder in "$PWD/file/cache" /proc/self; do
    TMPDIR=$PWD/temporary KILN_CACHE_DIR=$folder runs
done
rmdir temporary

# Kiln is killed in the middle of a write, by a limit on file size, and the next run works.
export KILN_CACHE_DIR=$PWD/cut
exits 153 '' bash -c 'ulimit -c 0 -f 1; "$KILN" "$ROOT/tests/faults/files/square.jl"; exit'
runs

# The disk is full, which a limit on file size stands for. The next run works.
export KILN_CACHE_DIR=$PWD/full
exits 1 'could not be stored' bash -c 'trap "" XFSZ; ulimit -f 1; "$KILN" "$ROOT/tests/faults/files/square.jl"'
runs
