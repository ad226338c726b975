. "$ROOT/tests/files/check.sh"

python=$BUILD/python/venv/bin/python
"$python" -m pip wheel -q --no-build-isolation --no-deps --no-index "$ROOT"
"$python" -m pip install -q --no-index --target site kiln-*-abi3-*.whl
export PYTHONPATH=$PWD/site

[ -e site/kiln/py.typed ]
[ -e site/kiln/_native.pyi ]
exits 0 "$PWD/site/kiln/libkiln.so.0" ldd site/kiln/_native.abi3.so
"$python" "$ROOT/tests/shipping/files/test_kiln.py"
if env -u KILN_BACKEND "$KILN" --info | grep '^Backend: cuda' && python3 -c 'import cupy, jax, torch'; then
    python3 "$ROOT/tests/shipping/files/test_gpu.py"
fi
prints $'y[1] = 4, mean square = 8\n[[1.0, 2.0, 3.0], [1.0, 2.0, 3.0]]' "$python" "$ROOT/examples/embedding/embed.py"
