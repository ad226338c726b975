"""The ways to run a program, and running many programs in one process."""

import os
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HARNESS = Path(__file__).with_name("harness.jl")
PROCESSOR_SECONDS = 300  # and not wall time, so that a busy machine does not pass for a hang
FAULT_MARKS = ("CRASH", "INVALID", "MISMATCH")

NO_OPTIMISER = {"KILN_OPTIMISE": "off"}
LEAK_CHECK = {"KILN_LEAK_CHECK": "1"}
TRAPPING = {"KILN_CC": str(Path(__file__).with_name("trapping-cc"))}
LOOP_KERNELS = NO_OPTIMISER | {"FUZZ_KERNELS": "loop"}  # arrays.jl reads this
WIDE_KERNELS = NO_OPTIMISER | {"FUZZ_KERNELS": "wide"}
CPU_VARIANTS = ["--backend=cpu", "--native=forced"]
# Each tier's options and environment. Where a device is tested, the host's optimiser is off.
TIERS: dict[str, tuple[list[str], dict[str, str]]] = {
    "plain": ([], NO_OPTIMISER | LEAK_CHECK),
    "warm": (["--native=off"], LEAK_CHECK),
    "optimised": (["--native=forced"], LEAK_CHECK | {"KILN_CC": "/no/compiler"}),
    "native": (["--native=forced"], LEAK_CHECK),
    "native-trapping": (["--native=forced"], LEAK_CHECK | TRAPPING),
    "cpu": (["--backend=cpu"], NO_OPTIMISER),
    "cpu-variants": (CPU_VARIANTS, LOOP_KERNELS),
    "cpu-trapping": (CPU_VARIANTS, LOOP_KERNELS | TRAPPING | {"KILN_NUM_THREADS": "1"}),
    "cpu-wide": (CPU_VARIANTS, WIDE_KERNELS | TRAPPING),
    "check": (["--check"], WIDE_KERNELS | TRAPPING),
    "nvrtc": (CPU_VARIANTS, WIDE_KERNELS | TRAPPING | {"KILN_COMPILE_FOR": "sm_90"}),
    "gpu": (["--backend=cuda"], NO_OPTIMISER),
    "gpu-variants": (["--backend=cuda", "--native=forced"], NO_OPTIMISER),
}
JULIA_TIERS = {"julia": ["--compile=min"], "julia-compiled": []}


@dataclass(frozen=True)
class Runner:
    family: str
    kiln: str
    julia: str
    folder: str  # for programs, and for the compile cache that all processes share
    deadline: float | None  # by time.monotonic

    def run(self, tier: str, programs: list[str]) -> list[str]:
        """What each program prints. Those that have not ended by the deadline are left out."""
        if not programs or self.seconds_left() == 0:
            return []
        try:
            process = self.start(tier, programs)
        except subprocess.TimeoutExpired as late:
            printed = (late.stdout or b"").decode(errors="replace")
            return split_outputs(printed)[: printed.count("#end\n")]
        outputs = split_outputs(process.stdout)
        if process.returncode == 0 and len(outputs) == len(programs) and "kiln: `" not in process.stderr:
            return outputs
        crash = f"CRASH with status {process.returncode}\n{process.stderr[:1500]}"
        if not outputs:
            raise SystemExit(f"fuzz: the {tier} tier does not start: {crash}")
        if process.returncode == -signal.SIGXCPU and len(outputs) > 1:  # the others may have used up the time
            return outputs[:-1] + self.run(tier, programs[len(outputs) - 1 :])
        if len(programs) == 1 or not process.stdout.endswith("#end\n"):
            return [*outputs[:-1], crash, *self.run(tier, programs[len(outputs) :])]
        half = len(programs) // 2  # it failed at exit, as on a leak, so any program may be the cause
        return self.run(tier, programs[:half]) + self.run(tier, programs[half:])

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(self.deadline - time.monotonic(), 0)

    def start(self, tier: str, programs: list[str]) -> subprocess.CompletedProcess[str]:
        environment = {name: value for name, value in os.environ.items() if name != "KILN_BACKEND"}
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            paths = [Path(folder, f"{self.family}{i}.jl") for i in range(len(programs))]
            for path, program in zip(paths, programs, strict=True):
                path.write_text(program, encoding="utf-8")
            if tier in JULIA_TIERS:
                command = [self.julia, "--startup-file=no", "-O0", *JULIA_TIERS[tier]]
            else:
                options, settings = TIERS[tier]
                command = [self.kiln, *options]
                environment |= settings | {"KILN_VERIFY": "1", "KILN_CACHE_DIR": f"{self.folder}/cache"}
            return subprocess.run(
                ["prlimit", f"--cpu={PROCESSOR_SECONDS}:", "--core=0", *command, HARNESS, *paths],
                env=environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.seconds_left(),
            )


def split_outputs(printed: str) -> list[str]:
    return [text.removesuffix("#end\n") for text in printed.split("#begin\n")[1:]]


def verdict(output: str, reference: str | None) -> str | None:
    """The kind of fault that the output shows, if any."""
    for mark in FAULT_MARKS:
        if mark in output:
            return output[output.index(mark) :][: len(mark) + 12]
    return "differs" if reference is not None and output != reference else None
