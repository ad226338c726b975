"""The array library that the program's argument names: numpy, cupy, torch or jax."""

import importlib
import sys
from typing import Any

from common.measure import Work, best_milliseconds, checksum, noise

LIBRARY = sys.argv[1]
ON_GPU = LIBRARY != "numpy"
xp: Any = importlib.import_module("jax.numpy" if LIBRARY == "jax" else LIBRARY)


def noisy(n: int, seed: int) -> Any:
    return xp.from_numpy(noise(n, seed)).cuda() if LIBRARY == "torch" else xp.asarray(noise(n, seed))


def finish(result: Any) -> None:
    if LIBRARY == "torch":
        xp.cuda.synchronize()
    elif LIBRARY == "cupy":
        xp.cuda.runtime.deviceSynchronize()
    elif LIBRARY == "jax" and not isinstance(result, float):
        result.block_until_ready()


def measure(name: str, work: Work, seconds: float = 0.5) -> None:
    check = checksum(work())
    print(name, best_milliseconds(work, finish, seconds, calls=10 if ON_GPU else 1), check, sep="\t", flush=True)
