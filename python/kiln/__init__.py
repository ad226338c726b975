"""Run Julia functions and CUDA.jl-style kernels on NumPy, CuPy, PyTorch and JAX arrays, with no copy.

Axes are reversed between the two languages: Python's ``a[i, j]`` is Julia's ``a[j+1, i+1]``,
so a C-contiguous array is a dense Julia array.
"""

from ._context import Context
from ._native import VERSION as __version__
from ._values import Array, Error, Value

__all__ = ["Array", "Context", "Error", "Value", "__version__"]
