"""The ways to run a program, and running many programs in one process."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HARNESS = Path(__file__).with_name("harness.jl")
SECONDS_EACH = 60  # of processor time, so that a busy machine does not pass for a hang
FAULT_MARKS = ("CRASH", "INVALID", "MISMATCH")

NO_OPTIMISER = {"KILN_OPTIMISE": "off"}
LEAK_CHECK = {"KILN_LEAK_CHECK": "1"}
# Each tier's options and environment. Where a device is tested, the host's optimiser is off.
TIERS: dict[str, tuple[list[str], dict[str, str]]] = {
    "plain": ([], NO_OPTIMISER | LEAK_CHECK),
    "warm": (["--native=off"], LEAK_CHECK),
    "optimised": (["--native=forced"], LEAK_CHECK | {"KILN_CC": "/no/compiler"}),
    "native": (["--native=forced"], LEAK_CHECK),
    "cpu": (["--backend=cpu"], NO_OPTIMISER),
    "cpu-variants": (["--backend=cpu", "--native=forced"], NO_OPTIMISER),
    "check": (["--check"], NO_OPTIMISER),
    "gpu": (["--backend=cuda"], NO_OPTIMISER),
    "gpu-variants": (["--backend=cuda", "--native=forced"], NO_OPTIMISER),
}


@dataclass(frozen=True)
class Runner:
    family: str
    kiln: str
    julia: str

    def run(self, tier: str, programs: list[str]) -> list[str]:
        """What each program prints."""
        if not programs:
            return []
        process = self.start(tier, programs)
        outputs = [text.removesuffix("#end\n") for text in process.stdout.split("#begin\n")[1:]]
        if process.returncode == 0 and len(outputs) == len(programs) and "kiln: `" not in process.stderr:
            return outputs
        crash = f"CRASH with status {process.returncode}\n{process.stderr[:1500]}"
        if not outputs:
            raise SystemExit(f"fuzz: the {tier} tier does not start: {crash}")
        if len(programs) == 1 or not process.stdout.endswith("#end\n"):
            return [*outputs[:-1], crash, *self.run(tier, programs[len(outputs) :])]
        half = len(programs) // 2  # it failed at exit, as on a leak, so any program may be the cause
        return self.run(tier, programs[:half]) + self.run(tier, programs[half:])

    def start(self, tier: str, programs: list[str]) -> subprocess.CompletedProcess[str]:
        environment = {name: value for name, value in os.environ.items() if name != "KILN_BACKEND"}
        with tempfile.TemporaryDirectory(prefix="kiln-fuzz-") as folder:
            paths = [Path(folder, f"{self.family}{i}.jl") for i in range(len(programs))]
            for path, program in zip(paths, programs, strict=True):
                path.write_text(program, encoding="utf-8")
            command = [self.julia, "--startup-file=no", "--compile=min", "-O0"]
            if tier != "julia":
                options, settings = TIERS[tier]
                command = [self.kiln, *options]
                environment |= settings | {"KILN_VERIFY": "1", "KILN_CACHE_DIR": f"{folder}/cache"}
            limit = ["prlimit", f"--cpu={SECONDS_EACH + len(programs)}", "--core=0"]
            return subprocess.run(
                [*limit, *command, HARNESS, *paths],
                env=environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )


def verdict(output: str, reference: str | None) -> str | None:
    """The kind of fault that the output shows, if any."""
    for mark in FAULT_MARKS:
        if mark in output:
            return output[output.index(mark) :][: len(mark) + 12]
    return "differs" if reference is not None and output != reference else None
