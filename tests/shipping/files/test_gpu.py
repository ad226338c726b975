"""Arrays passed among PyTorch, CuPy, JAX and Kiln on a GPU."""

import unittest
from pathlib import Path
from typing import Any

import cupy
import jax.numpy as jnp
import kiln
import numpy as np
import torch

COUNT = 1 << 22
GRID = {"blocks": COUNT // 256, "threads": 256}


class OnlyInterface:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.__cuda_array_interface__ = inner.__cuda_array_interface__


class GpuTest(unittest.TestCase):
    def setUp(self) -> None:
        self.k = self.enterContext(kiln.Context(backend="cuda"))
        self.k.include(Path(__file__).parents[3] / "examples/embedding/saxpy.jl")
        self.saxpy = self.k["saxpy!"]

    def test_three_libraries_on_streams_of_their_own(self) -> None:
        x = cupy.ones(COUNT, dtype=cupy.float32)
        self.saxpy.launch(x, np.float32(0), x, **GRID)  # compiles, so that the next launch follows its producer closely
        kiln_stream, torch_stream = cupy.cuda.Stream(non_blocking=True), torch.cuda.Stream()
        self.k.set_stream(kiln_stream)
        with torch.cuda.stream(torch_stream):
            y = torch.zeros(COUNT, device="cuda")
            torch.cuda._sleep(200_000_000)
            y += 1
            self.saxpy.launch(y, np.float32(3), x, **GRID)
        with kiln_stream:
            self.assertTrue(bool((cupy.asarray(y) == 4).all()))
        self.k.set_stream(torch_stream)
        doubled = self.k.eval("a::CuVector -> 2 .* a")(x)
        self.assertEqual(torch.from_dlpack(doubled).sum().item(), 2 * COUNT)
        self.assertEqual(cupy.asarray(doubled).data.ptr, torch.from_dlpack(doubled).data_ptr())

    def test_libraries_that_share_kiln_s_stream(self) -> None:
        stream = torch.cuda.Stream()
        self.k.set_stream(stream)
        with torch.cuda.stream(stream), cupy.cuda.Stream.from_external(stream):
            x, y = cupy.arange(8, dtype=cupy.float32), torch.zeros(4, device="cuda")
            for view in (x[4:], x[::-2]):
                self.saxpy.launch(y, np.float32(1), view, threads=4)
            self.assertEqual(y.tolist(), [11, 10, 9, 8])

    def test_an_array_is_read_again_when_its_shape_changes(self) -> None:
        a, size = cupy.zeros(6, dtype=cupy.float32), self.k["size"]
        for shape in ((6,), (6,), (2, 3), (3, 2), (6,)):
            a.shape = shape
            self.assertEqual(size(a), shape[::-1])
        self.assertEqual([size(cupy.zeros(n)) for n in range(1, 5)], [(1,), (2,), (3,), (4,)])

    def test_negated_views_are_refused(self) -> None:
        negated = torch.full((2,), 1j, device="cuda").conj().imag
        with self.assertRaisesRegex(TypeError, "resolve_neg"):
            self.k["sum"](negated)
        self.assertEqual(self.k["sum"](negated.resolve_neg()), -2)

    def test_jax_arrays_are_read_only(self) -> None:
        x, y = jnp.ones(COUNT), torch.zeros(COUNT, device="cuda")
        self.saxpy.launch(y, np.float32(2), x, **GRID)
        self.assertEqual(y.min().item(), 2)
        with self.assertRaisesRegex(kiln.Error, "read-only"):
            self.saxpy.launch(x, np.float32(2), y, **GRID)
            self.k.synchronize()
        self.assertEqual(float(jnp.from_dlpack(self.k.eval("a -> a .+ 1")(x)).max()), 2)

    def test_strided_arrays_and_the_array_interface(self) -> None:
        a = cupy.zeros((4, 6), dtype=cupy.int32)
        for number, view in enumerate((a[::2, 1::3], OnlyInterface(a[::-2, 0])), 1):
            self.k["fill!"](view, number)
        self.assertEqual(a.get()[:2].tolist(), [[0, 1, 0, 0, 1, 0], [2, 0, 0, 0, 0, 0]])

    def test_host_arrays_are_refused_by_launches(self) -> None:
        with self.assertRaisesRegex(ValueError, "host's memory"):
            self.saxpy.launch(np.zeros(4), 1.0, np.zeros(4))


if __name__ == "__main__":
    unittest.main()
