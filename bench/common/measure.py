"""Inputs, checksums and timing for the peers in Python, as measure.jl has them."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

Work = Callable[[], Any]


def noise(n: int, seed: int) -> Any:
    h = np.arange(seed, n + seed, dtype=np.uint32) * np.uint32(0x9E3779B1)
    h = (h ^ (h >> 15)) * np.uint32(0x85EBCA6B)
    return (h >> 8).astype(np.float32) / np.float32(16777216)


def checksum(result: Any) -> float:
    if isinstance(result, float):
        return result
    flat = result.reshape(-1)
    return float(sum(k * abs(x) for k, x in enumerate(flat[:: max(1, len(flat) // 61)].tolist(), 1)))


def best_milliseconds(work: Work, finish: Callable[[Any], object], seconds: float = 0.5, calls: int = 1) -> float:
    """`finish` waits for the result of the last call."""
    best, started = float("inf"), time.perf_counter()
    while time.perf_counter() - started < seconds:
        start = time.perf_counter()
        for _ in range(calls - 1):
            work()
        finish(work())
        best = min(best, (time.perf_counter() - start) * 1e3 / calls)
    return best
