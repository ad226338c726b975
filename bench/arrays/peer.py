"""The benchmarks of kiln.jl in NumPy, CuPy, PyTorch or JAX. These are row-major, so the axes are swapped."""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

LIBRARY = sys.argv[1]
SIDE = 4096 if LIBRARY == "numpy" else 16384
xp: Any = importlib.import_module("jax.numpy" if LIBRARY == "jax" else LIBRARY)

Work = Callable[[], Any]


def noisy(n: int, seed: int) -> Any:
    h = np.arange(seed, n + seed, dtype=np.uint32) * np.uint32(0x9E3779B1)
    h = (h ^ (h >> 15)) * np.uint32(0x85EBCA6B)
    values = (h >> 8).astype(np.float32) / np.float32(16777216)
    return xp.from_numpy(values).cuda() if LIBRARY == "torch" else xp.asarray(values)


def finish(result: Any) -> None:
    if LIBRARY == "torch":
        xp.cuda.synchronize()
    elif LIBRARY == "cupy":
        xp.cuda.runtime.deviceSynchronize()
    elif LIBRARY == "jax" and not isinstance(result, float):
        result.block_until_ready()


def checksum(result: Any) -> float:
    if isinstance(result, float):
        return result
    flat = result.reshape(-1)
    return float(sum(k * x for k, x in enumerate(flat[:: len(flat) // 61].tolist(), 1)))


def measure(name: str, work: Work) -> None:
    check, best, started = checksum(work()), float("inf"), time.perf_counter()
    calls = 1 if LIBRARY == "numpy" else 10
    while time.perf_counter() - started < 0.5:
        start = time.perf_counter()
        for _ in range(calls):
            result = work()
        finish(result)
        best = min(best, (time.perf_counter() - start) * 1e3 / calls)
    print(name, best, check, sep="\t")


def fused(function: Callable[..., Any], *args: Any) -> Work:
    """The call, through the library's own compiler where it has one."""
    if LIBRARY == "jax":
        function = importlib.import_module("jax").jit(function)
    elif LIBRARY == "torch":
        function = xp.compile(function)
    elif LIBRARY == "cupy":
        function = xp.fuse(kernel_name="fused")(function)
    return lambda: function(*args)


def storing(dest: Any, source: Any) -> Work:
    if LIBRARY == "jax":
        return fused(lambda s: xp.broadcast_to(s, dest.shape) + 0, source)

    def work() -> Any:
        dest[...] = source
        return dest

    return work


def main() -> None:
    n = SIDE * SIDE
    x, y, b = noisy(n, 0), noisy(n, 12345), noisy(SIDE, 777).reshape(SIDE, 1)
    z, keys = xp.empty_like(x), x[: n // 4]
    a, c = x.reshape(SIDE, SIDE), z.reshape(SIDE, SIDE)
    into = {} if LIBRARY == "jax" else {"out": z}
    measure("copy", storing(z, x))
    measure("triad", fused(lambda x, y: x + 3 * y, x, y))
    measure("fused chain", fused(lambda x: 2 * xp.sin(x) + 3 * xp.exp(-x * x), x))
    measure("A .= b'", storing(c, b))
    measure("A .+ b'", lambda: a + b if LIBRARY == "jax" else xp.add(a, b, out=c))
    measure("sum", lambda: float(x.sum()))
    measure("sum, dims=1", lambda: a.sum(1))
    measure("sum, dims=2", lambda: a.sum(0))
    measure("dot", lambda: float(xp.dot(x, y)))
    measure("cumsum", lambda: xp.cumsum(x, 0, **into))
    measure("sort", lambda: xp.sort(keys)[0] if LIBRARY == "torch" else xp.sort(keys))
    measure("transpose", fused(lambda a: a.T, a) if LIBRARY == "jax" else storing(c, a.T))


main()
