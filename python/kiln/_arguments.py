"""The arguments that the C extension leaves to Python."""

from __future__ import annotations

import sys
from typing import Any

from . import _native
from ._values import TYPESTRS


def convert(session: _native.Session, argument: object, on_device: bool) -> object:
    """A handle, or for `__cuda_array_interface__` the fields that the extension wraps."""
    if argument is None:
        return session.get("Core.nothing")
    if isinstance(argument, complex):
        return session.call(session.get("Base.complex"), argument.real, argument.imag)
    if isinstance(argument, tuple):
        call = session.call_on_device if on_device else session.call
        return call(session.get("Core.tuple"), *argument)
    if hasattr(argument, "__cuda_array_interface__"):
        return _cuda_array(session, argument, argument.__cuda_array_interface__)
    raise TypeError(
        f"Kiln takes numbers, strings, None, tuples, arrays and its own values, not {type(argument).__name__}"
    )


def cupy_parts() -> tuple[type, object, dict[object, int]]:
    """CuPy's array class, its function that gives a device's current stream, and the `kiln_type` of each dtype."""
    cupy = sys.modules["cupy"]
    types = {cupy.dtype(typestr): number for number, typestr in enumerate(TYPESTRS)}
    return cupy.ndarray, cupy.cuda.get_current_stream, types


def _cuda_array(session: _native.Session, owner: object, interface: dict[str, Any]) -> tuple[object, ...]:
    if interface.get("mask") is not None:
        raise TypeError("Kiln does not take masked arrays")
    if interface["typestr"] not in TYPESTRS:
        raise TypeError(f"Kiln does not take arrays of type {interface['typestr']!r}")
    address, is_read_only = interface["data"]
    shape, strides = tuple(interface["shape"]), tuple(interface.get("strides") or ())
    if strides and len(strides) != len(shape):
        raise ValueError("the array needs one stride for each axis")
    # The protocol names no device, and asks only that the producer's stream be waited for.
    must_wait = interface.get("stream") is not None
    device = session.call(session.get("Base.call_in_package"), "Kiln", "device_after_waiting", must_wait).integer()
    return owner, address, TYPESTRS.index(interface["typestr"]), device, shape, strides, is_read_only
