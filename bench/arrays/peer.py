"""The benchmarks of kiln.jl in NumPy, CuPy, PyTorch or JAX. These are row-major, so the axes are swapped."""

import importlib
from collections.abc import Callable
from typing import Any

from common.library import LIBRARY, ON_GPU, measure, noisy, xp
from common.measure import Work

SIDE = 16384 if ON_GPU else 4096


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


def neighbours(a: Any) -> tuple[Any, ...]:
    return a[1:-1, 1:-1], a[1:-1, :-2], a[1:-1, 2:], a[:-2, 1:-1], a[2:, 1:-1]


def average(centre: Any, left: Any, right: Any, above: Any, below: Any) -> Any:
    return 0.2 * (centre + left + right + above + below)


def smoothing(a: Any) -> Work:
    """CuPy fuses only arithmetic, so it gets views. The other compilers do best when they see the slicing."""
    if LIBRARY == "cupy":
        return fused(average, *neighbours(a))
    return fused(lambda a: average(*neighbours(a)), a)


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
    measure("stencil with @views", smoothing(a))


main()
