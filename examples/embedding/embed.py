"""Launches a Julia kernel on NumPy arrays. With CuPy or PyTorch arrays, leave out backend="cpu"."""

from pathlib import Path

import kiln
import numpy as np

with kiln.Context(backend="cpu") as k:
    k.include(Path(__file__).with_name("saxpy.jl"))
    x = np.arange(1000, dtype=np.float32) % 2
    y = x.copy()
    k["saxpy!"].launch(y, np.float32(3), x, blocks=4, threads=256)
    print(f"y[1] = {y[1]:g}, mean square = {k['mean_square'](y):g}")

    # Python's a[i, j] is Julia's a[j+1, i+1].
    sums = k.eval("a -> cumsum(a; dims=1)")(np.ones((2, 3)))
    print(np.from_dlpack(sums).tolist())
