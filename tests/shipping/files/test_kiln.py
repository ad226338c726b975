"""The Python package, as installed."""

import array
import ctypes
import gc
import os
import signal
import threading
import unittest
import weakref
from collections.abc import Callable
from typing import Any

import kiln
import numpy as np


class OnlyDLPack:
    """Hides NumPy's buffer protocol, as PyTorch's tensors do."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    def __dlpack_device__(self) -> Any:
        return self.inner.__dlpack_device__()

    def __dlpack__(self, **options: Any) -> Any:
        return self.inner.__dlpack__(**options)


class LegacyDLPack(OnlyDLPack):
    def __dlpack__(self, stream: None = None) -> Any:
        return self.inner.__dlpack__()


class KilnTest(unittest.TestCase):
    def setUp(self) -> None:
        self.k = self.enterContext(kiln.Context(backend="cpu"))
        self.number = self.k.eval("using CUDA; a -> a[threadIdx().x, threadIdx().y] = 10threadIdx().y + threadIdx().x")

    def test_results_do_not_depend_on_the_programs_names(self) -> None:
        self.assertEqual(self.k.eval("struct Complex re; im end; AbstractString = 1; (2.5im, 'a'^2)"), (2.5j, "aa"))

    def test_a_kernel_takes_a_tuple_of_arrays(self) -> None:
        copy = self.k.eval("((to, from),) -> to[threadIdx().x] = from[threadIdx().x]")
        target = np.zeros(3)
        copy.launch((target, np.arange(3.0)), threads=3)
        self.assertEqual(target.tolist(), [0, 1, 2])

    def test_values_make_the_round_trip(self) -> None:
        identity = self.k["identity"]
        for value in (None, True, -3, 2.5, 1 - 2j, "añb", (1, ("x", None))):
            self.assertEqual(identity(value), value)
            self.assertIs(type(identity(value)), type(value))
        self.assertEqual(self.k.eval("typemax(UInt128)"), 2**128 - 1)
        self.assertEqual(self.k["repr"](np.float32(1.5)), "1.5f0")
        self.assertEqual(self.k["round"](2.567, digits=1), 2.6)
        self.assertEqual(self.k["getindex"](self.k.eval("Dict(1 => 2)"), 1), 2)

    def test_axes_are_reversed_and_memory_is_shared(self) -> None:
        for expose in (lambda a: a, OnlyDLPack, LegacyDLPack):
            a = np.zeros((2, 3), dtype=np.int32)
            self.assertEqual(self.k["summary"](expose(a)), "3×2 Matrix{Int32}")
            self.number.launch(expose(a), threads=(3, 2))
            self.assertEqual(a.tolist(), [[11, 12, 13], [21, 22, 23]])
        self.assertEqual(self.k["sum"](array.array("d", [1, 2])), 3)

    def test_strided_arrays(self) -> None:
        for expose in (lambda a: a, OnlyDLPack):
            a = np.zeros((2, 4))
            self.number.launch(expose(a[::-1, ::2].T), threads=(2, 2))
            self.assertEqual(a.tolist(), [[12, 0, 22, 0], [11, 0, 21, 0]])
        back = np.from_dlpack(self.k["identity"](a[::-1, ::2]))
        self.assertTrue(np.shares_memory(back, a) and (back == a[::-1, ::2]).all())
        self.assertEqual(self.k["length"](a[:0, ::2]), 0)

    def test_read_only_arrays_are_never_written(self) -> None:
        a = np.ones((2, 2))
        a.flags.writeable = False
        for exposed in (a, OnlyDLPack(a)):
            self.assertEqual(self.k["sum"](exposed), 4)
            with self.assertRaisesRegex(kiln.Error, "read-only"):
                self.k["fill!"](exposed, 0)
            with self.assertRaisesRegex(kiln.Error, "read-only"):
                self.number.launch(exposed)
        self.assertFalse(np.asarray(self.k["identity"](a)).flags.writeable)
        self.assertEqual(a.sum(), 4)

    def test_masked_arrays_are_refused(self) -> None:
        a = np.ma.array([1.0, 2.0], mask=[False, True])
        with self.assertRaisesRegex(TypeError, "masked"):
            self.k["sum"](a)
        self.assertEqual(self.k["sum"](a.filled(0)), 1)

    def test_atomics_on_strided_arrays(self) -> None:
        count, a = self.k.eval("a -> (CUDA.@atomic a[2] += 1; nothing)"), np.zeros(4, dtype=np.int64)
        count.launch(a[::2], threads=8)
        self.assertEqual(a.tolist(), [0, 0, 8, 0])
        with self.assertRaisesRegex(kiln.Error, "read-only"):
            count.launch(np.broadcast_to(a, 4))

    def test_arrays_without_strides_are_copied(self) -> None:
        self.assertEqual(np.asarray(self.k.eval("[1 2; 3 4]' .> 2")).tolist(), [[False, False], [True, True]])
        self.assertEqual(np.asarray(self.k.eval("1:3")).tolist(), [1, 2, 3])

    def test_a_wrong_shape_is_found_under_inbounds(self) -> None:
        far = self.k.eval("a -> (@inbounds a[10^10] = 1; nothing)")
        for attempt in (far, far.launch):
            with self.assertRaisesRegex(kiln.Error, "BoundsError"):
                attempt(np.zeros(3))

    def test_a_callback_cannot_enter_its_caller(self) -> None:
        @ctypes.CFUNCTYPE(ctypes.c_bool)
        def is_refused() -> bool:
            with self.assertRaisesRegex(kiln.Error, "code that it is running"):
                self.k.eval("1")
            return True

        call = self.k.eval("address -> ccall(Ptr{Cvoid}(address), Bool, ())")
        self.assertTrue(call(ctypes.cast(is_refused, ctypes.c_void_p).value))

    def test_device_arrays(self) -> None:
        doubled = self.k.eval("a::CuVector -> 2 .* a")(self.k.device_array(np.arange(3.0)))
        self.assertEqual(np.from_dlpack(doubled).tolist(), [0, 2, 4])

    def test_julia_keeps_an_array_alive(self) -> None:
        a = np.arange(4.0)
        watch = weakref.ref(a)
        self.k.eval("a -> (global kept = view(a, 2:3); nothing)")(a)
        del a
        self.assertEqual(self.k.eval("sum(kept)"), 3)
        self.assertIsNotNone(watch())
        self.k.eval("kept = nothing")
        self.assertIsNone(watch())

    def test_growing_a_wrapped_vector_leaves_python_s_alone(self) -> None:
        a = np.arange(3)
        self.assertEqual(self.k.eval("a -> sum(pushfirst!(push!(a, 10), 20))")(a), 33)
        self.assertEqual(a.tolist(), [0, 1, 2])

    def test_python_keeps_an_array_alive(self) -> None:
        result = self.k.eval("grown = collect(1:4)")
        shared, viewed = np.from_dlpack(result), np.asarray(result)
        self.k.eval("resize!(grown, 10^6); grown = nothing")
        del result
        self.k.close()
        gc.collect()
        self.assertEqual((shared.tolist(), viewed.tolist()), ([1, 2, 3, 4], [1, 2, 3, 4]))

    def test_errors(self) -> None:
        with self.assertRaises(kiln.Error) as caught:
            self.k.eval("\nsqrt(-1.0)", name="mine.jl")
        self.assertEqual(caught.exception.julia_type, "DomainError")
        self.assertIn("mine.jl:2", str(caught.exception))
        with self.assertRaisesRegex(kiln.Error, "BoundsError"):
            self.number.launch(np.zeros((1, 1)), threads=2)

    def test_bad_input(self) -> None:
        identity = self.k["identity"]
        on_gpu = type("OnGPU", (), {"__cuda_array_interface__": {"shape": (4,), "typestr": "<f4", "data": (8, False)}})
        cases: list[tuple[type[Exception], Callable[[], object]]] = [
            (TypeError, lambda: identity([1])),
            (TypeError, lambda: identity(np.array(["a"]))),
            (TypeError, lambda: identity(np.zeros(2, dtype=">f8"))),
            (TypeError, lambda: identity(np.zeros(2, dtype=np.longdouble))),
            (TypeError, lambda: identity(np.datetime64("2020"))),
            (TypeError, lambda: self.number.launch(np.zeros((1, 1)), grid=1)),
            (ValueError, lambda: identity(np.zeros((1,) * 9))),
            (ValueError, lambda: identity(np.zeros(2, dtype="f4,i2")["f0"])),
            (ValueError, lambda: identity("a\0b")),
            (ValueError, lambda: identity(on_gpu())),
            (ValueError, lambda: identity(kiln.Context().eval("sin"))),
            (OverflowError, lambda: identity(2**70)),
            (ValueError, lambda: self.number.launch(np.zeros((1, 1)), threads=(1, 0))),
            (TypeError, lambda: self.number.launch(np.zeros((1, 1)), blocks=1.5)),
            (kiln.Error, lambda: self.number.launch(np.zeros((1, 1)), threads=5000)),
            (kiln.Error, lambda: self.k.set_stream(None, device=3)),
            (TypeError, lambda: self.k.set_stream(1234)),
            (kiln.Error, lambda: kiln.Context(backend="tpu")),
        ]
        for number, (error, attempt) in enumerate(cases):
            with self.subTest(number), self.assertRaises(error):
                attempt()
        self.k.close()
        with self.assertRaisesRegex(kiln.Error, "closed"):
            identity(1)

    def test_other_threads_run_and_ctrl_c_interrupts(self) -> None:
        started, starts = os.pipe()
        spin = self.k.eval('fd -> (ccall(:write, Int, (Cint, Cstring, Int), fd, "x", 1); while true end)')
        threading.Thread(target=lambda: os.read(started, 1) and os.kill(os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            spin(starts)
        self.assertEqual(self.k.eval("1 + 1"), 2)

    def test_threads_share_a_context(self) -> None:
        total = self.k["sum"]
        sums: list[float] = []
        threads = [
            threading.Thread(target=lambda: sums.extend(total(np.ones(5)) for _ in range(200))) for _ in range(4)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(sums, [5] * 800)


if __name__ == "__main__":
    unittest.main()
