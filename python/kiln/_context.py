"""A Julia workspace."""

from __future__ import annotations

import os
from typing import Any, Literal, Self

from . import _arguments, _native
from ._values import Array, Results


class Context:
    """An independent Julia workspace. Threads that share one take turns; separate ones run in parallel."""

    def __init__(
        self, *, backend: Literal["cuda", "cpu"] | None = None, threads: int = 1, inbounds: bool = False
    ) -> None:
        """`backend` says where kernels run: by default as KILN_BACKEND does, or else on the GPU if there is one.

        `inbounds=True` lets your `@inbounds` remove checks. An array of the wrong shape can then crash the process.
        """
        self._session = _native.Session(_arguments.convert)
        self._session.configure("threads", str(threads))
        self._session.configure("check-bounds", "auto" if inbounds else "user")
        if backend is not None:
            self._session.configure("backend", backend)
        self._results = Results(self._session)
        self._streams: dict[int, object] = {}  # Kiln's arrays remember the stream that they were last used on

    def eval(self, source: str, name: str = "string") -> Any:
        """Evaluate Julia source in `Main`, and return its last value. `name` stands for it in messages."""
        return self._results.convert(self._session.eval(source, name))

    def include(self, path: str | os.PathLike[str]) -> Any:
        """Evaluate a Julia file in `Main`, and return its last value."""
        return self._results.convert(self._session.include(os.fsencode(path)))

    def __getitem__(self, name: str) -> Any:
        """A global variable or function, such as "saxpy!" or "Base.sum"."""
        return self._results.convert(self._session.get(name))

    def device_array(self, array: object) -> Array:
        """The array as a `CuArray`, with no copy. With the CPU backend this takes host arrays."""
        result = self._results.convert(self._session.call_on_device(self._session.get("Base.identity"), array))
        if not isinstance(result, Array):
            raise TypeError(f"{type(array).__name__} is not an array")
        return result

    def set_stream(self, stream: object | None, device: int = 0) -> None:
        """Send all later work to a PyTorch, CuPy or other CUDA stream of that device; `None` is the default stream."""
        handle = _stream_handle(stream)
        self._session.set_stream(device, handle)
        self._streams[handle] = stream

    def synchronize(self) -> None:
        """Wait for the stream's work. An error that a kernel threw is raised here."""
        self._session.synchronize()

    def close(self) -> None:
        """Free the workspace. Arrays that were handed to other libraries stay valid."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _stream_handle(stream: object | None) -> int:
    if stream is None:
        return 0
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    if hasattr(stream, "cuda_stream"):  # PyTorch before it had the protocol
        return int(stream.cuda_stream)
    if hasattr(stream, "ptr") and hasattr(stream, "wait_event"):  # likewise CuPy
        return int(stream.ptr)
    raise TypeError(f"{type(stream).__name__} is not a CUDA stream")
