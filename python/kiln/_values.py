"""What comes back from Julia: Python's own numbers and strings, arrays, errors, and handles to anything else."""

from __future__ import annotations

import sys
import threading
from typing import Any

from . import _native

# Indexed by kiln_type, in the notation of NumPy's array interface.
TYPESTRS = ("|b1", "|i1", "<i2", "<i4", "<i8", "|u1", "<u2", "<u4", "<u8", "<f2", "<f4", "<f8", "<c8", "<c16")

_HOST = -1
_DL_CPU, _DL_CUDA = 1, 2


class Error(Exception):
    """A Julia exception. The message is Kiln's report, and `julia_type` is a name such as "MethodError"."""

    __module__ = "kiln"

    def __init__(self, julia_type: str, report: str) -> None:
        super().__init__(julia_type, report)
        self.julia_type = julia_type

    def __str__(self) -> str:
        return str(self.args[1]).removeprefix("ERROR: ").rstrip()


class Results:
    """Turns one session's handles into Python objects."""

    def __init__(self, session: _native.Session) -> None:
        self.session = session
        self._kind_of = session.eval("Core.package_find(:Kiln).python_kind", "kiln")

    def apply(self, function: str, *args: object) -> _native.Handle:
        return self.session.call(self.session.get(function), *args)

    def convert(self, handle: _native.Handle) -> Any:
        match self.session.call(self._kind_of, handle).text():
            case "none":
                return None
            case "bool":
                return bool(handle.integer())
            case "int":
                return int(handle.text())
            case "float":
                return handle.real()
            case "complex":
                return complex(self.apply("Base.real", handle).real(), self.apply("Base.imag", handle).real())
            case "str":
                return handle.text()
            case "tuple":
                count = self.apply("Base.length", handle).integer()
                return tuple(self.convert(self.apply("Base.getindex", handle, i + 1)) for i in range(count))
            case "array":
                return Array(handle, self)
            case "computed":
                return _ComputedArray(handle, self)
            case _:
                return Value(handle, self)


class Value(_native.Value):
    """A Julia value, such as a function. It can be passed back to the context that it came from."""

    def __init__(self, handle: _native.Handle, results: Results) -> None:
        self._results = results
        self._session = results.session
        self._handle = handle

    def __call__(self, *args: object, **keywords: object) -> Any:
        """Call the function. Host arrays arrive as `Array`s, and GPU arrays as `CuArray`s."""
        if not keywords:
            return self._results.convert(self._session.call(self._handle, *args))
        apply = self._results.apply
        pairs = (apply("Base.Pair", apply("Base.Symbol", name), value) for name, value in keywords.items())
        return self._results.convert(apply("Core.kwcall", apply("Base.NamedTuple", tuple(pairs)), self._handle, *args))

    def __str__(self) -> str:
        return self._handle.text()

    def __repr__(self) -> str:
        try:
            return f"<kiln.{type(self).__name__}: {self._results.apply('Base.summary', self._handle).text()}>"
        except Error as error:
            return f"<kiln.{type(self).__name__}: {error.julia_type}>"


class _ComputedArray(Value):
    """A host array with no strides to share, such as a range or a `BitArray`."""

    def __array__(self, dtype: object = None, copy: bool | None = None) -> object:
        if copy is False:
            raise ValueError("the array has no strides, so it cannot be shared without a copy")
        dense = Array(self._results.apply("Base.Array", self._handle), self._results)
        return sys.modules["numpy"].asarray(dense, dtype=dtype)


class Array(Value):
    """A Julia array, with its axes reversed. Any library's `from_dlpack` or `asarray` shares its memory."""

    @property
    def shape(self) -> tuple[int, ...]:
        return self._handle.describe()[3]

    def __dlpack_device__(self) -> tuple[int, int]:
        device = self._handle.describe()[2]
        return (_DL_CPU, 0) if device == _HOST else (_DL_CUDA, device)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError("the array is on another device")
        handle = self._results.apply("Base.copy", self._handle) if copy else self._handle
        if stream != -1:
            self._finish_writes()
        return handle.dlpack(max_version is not None and max_version[0] >= 1)

    @property
    def __array_interface__(self) -> dict[str, object]:
        return self._interface(on_host=True)

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        return {**self._interface(on_host=False), "stream": None}

    def __array__(self, dtype: object = None, copy: bool | None = None) -> object:
        """NumPy asks this of an array with no host interface, which it would otherwise take for one opaque object."""
        if self.__dlpack_device__()[0] != _DL_CPU:
            raise TypeError("the array is in GPU memory: copy it to the host with Julia's `Array`")
        return sys.modules["numpy"].array(self, dtype=dtype, copy=copy)

    def _finish_writes(self) -> None:
        """Wait for Kiln's stream, after which the elements are ready on any other."""
        self._results.apply("Base.call_in_package", "Kiln", "finish_writes", self._handle)

    def _interface(self, on_host: bool) -> dict[str, object]:
        address, element, device, shape, strides, is_read_only = self._handle.describe()
        if on_host != (device == _HOST):
            raise AttributeError(f"the array is in {'GPU' if on_host else 'host'} memory")
        self._finish_writes()
        typestr = TYPESTRS[element]
        return {
            "version": 3,
            "data": (address, is_read_only),
            "typestr": typestr,
            "shape": shape,
            "strides": tuple(stride * int(typestr[2:]) for stride in strides),
        }


_native.setup(Error, threading.main_thread().ident or 0)
