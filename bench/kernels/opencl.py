"""Runs the kernels of peer.cl on PoCL, with the sizes and launch shapes that kiln.jl has on the CPU."""

import importlib
from pathlib import Path
from typing import Any

import numpy as np
from common.measure import best_milliseconds, checksum, noise

cl: Any = importlib.import_module("pyopencl")

POCL = next(platform for platform in cl.get_platforms() if platform.name == "Portable Computing Language")
CONTEXT = cl.Context(POCL.get_devices(cl.device_type.CPU))
QUEUE = cl.CommandQueue(CONTEXT)
PROGRAM = cl.Program(CONTEXT, Path(__file__).with_name("peer.cl").read_text()).build("-cl-fast-relaxed-math")

Shape = tuple[int, ...]


def upload(values: Any) -> Any:
    return cl.Buffer(CONTEXT, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=values)


def measure(name: str, items: Shape, group: Shape, out: Any, inputs: list[Any], n: int) -> None:
    kernel, buffer = cl.Kernel(PROGRAM, name.replace(" ", "_").replace("-", "")), upload(out)
    kernel.set_args(buffer, *inputs, np.int32(n))

    def launch() -> Any:
        return cl.enqueue_nd_range_kernel(QUEUE, kernel, items, group)

    launch()
    cl.enqueue_copy(QUEUE, out, buffer)
    best = best_milliseconds(launch, cl.Event.wait)
    for label in (name, f"{name}, checked"):
        print(label, best, checksum(out), sep="\t")


def main() -> None:
    n, m, bodies, side = 4096, 1024, 8192, 256
    x, y, cube = upload(noise(n * n, 1)), upload(noise(m * m, 2)), upload(noise(side**3, 1).astype(np.float64))
    measure("haversine", (n, n), (32, 8), np.zeros(n * n, np.float32), [x, y], n)
    measure("stencil", (n, n), (32, 8), np.zeros(n * n, np.float32), [x], n)
    measure("histogram", (256 * 256,), (256,), np.zeros(256, np.int32), [x], n * n)
    measure("shuffle sum", (256 * 256,), (256,), np.zeros(1, np.float32), [x], n * n)
    measure("matmul", (m, m), (32, 32), np.zeros(m * m, np.float32), [x, y], m)
    measure("n-body", (bodies,), (256,), np.zeros(3 * bodies, np.float32), [x], bodies)
    measure("diffusion", (side,) * 3, (32, 4, 2), np.zeros(side**3, np.float64), [cube], side)


main()
