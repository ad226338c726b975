"""The benchmarks of kiln.jl in NumPy or PyTorch. These are row-major, so the axes are reversed."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from common.library import measure, noisy

SECONDS = 0.1
SHAPES: dict[tuple[int, ...], list[int]] = {
    (3, 1_000_000): [1, 2],
    (1_000_000, 3): [1, 2],
    (33, 100_003): [1, 2],
    (1001, 997): [1, 2],
    (101, 103, 107): [2],
    (7, 1001, 129): [2],
}


def on_host(reduce: Callable[[], Any]) -> Callable[[], float]:
    return lambda: float(reduce())


def main() -> None:
    for power in range(4, 8):
        x = noisy(10**power, power)
        measure(f"sum of 10^{power}", on_host(x.sum), SECONDS)
        measure(f"maximum of 10^{power}", on_host(x.max), SECONDS)
    for shape, reduced in SHAPES.items():
        a = noisy(math.prod(shape), 0).reshape(shape[::-1])
        for dims in reduced:
            measure(f"sum of {'×'.join(map(str, shape))}, dims={dims}", partial(a.sum, len(shape) - dims), SECONDS)


main()
