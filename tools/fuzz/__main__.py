"""Generates programs from seeds, runs them in each tier, and shrinks and saves those that show a fault."""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from . import arrays, host, kernels
from .grammar import Expander, Node
from .shrink import shrink
from .tiers import JULIA_TIERS, TIERS, Runner, verdict

GRAMMARS = {"host": host.host_grammar(), "kernel": kernels.kernel_grammar(), "array": arrays.array_grammar()}
DEFAULT_TIERS = {"host": "plain,warm,optimised,native", "kernel": "cpu,cpu-variants", "array": "plain,cpu"}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.fuzz", description=__doc__)
    parser.add_argument("family", choices=GRAMMARS)
    parser.add_argument("--seed", type=int, default=0, help="the first program's")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--tiers", help=f"of {', '.join(JULIA_TIERS | TIERS)}; the others must agree with the first")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--batch", type=int, default=25, help="programs to a process")
    parser.add_argument("--seconds", type=float, help="stop after this long, and count the programs that have run")
    parser.add_argument("--shrink", type=int, default=30, metavar="ROUNDS")
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="where failing programs go")
    parser.add_argument("--quiet", action="store_true", help="print no progress")
    parser.add_argument("--kiln", default="build/kiln")
    parser.add_argument("--julia", default="julia")
    options = parser.parse_args()
    options.tiers = (options.tiers or DEFAULT_TIERS[options.family]).split(",")
    for tier in options.tiers:
        if tier not in JULIA_TIERS | TIERS:
            parser.error(f"there is no tier {tier}")
    return options


def generate(options: argparse.Namespace, seed: int) -> Node:
    is_small = options.tiers[0] in JULIA_TIERS  # its interpreter is too slow for large arrays
    sections = {"host": host.sections(seed), "kernel": kernels.sections(seed), "array": arrays.sections(is_small)}
    return Expander(GRAMMARS[options.family], seed).program(sections[options.family])


def shrunk(options: argparse.Namespace, runner: Runner, program: Node, tier: str, fault: str) -> Node:
    def still_fail(programs: list[str]) -> list[bool]:
        outputs = runner.run(tier, programs)
        references = runner.run(options.tiers[0], programs) if fault == "differs" else outputs
        return [verdict(*pair) == fault for pair in zip(outputs, references, strict=True)]

    return shrink(program, GRAMMARS[options.family], still_fail, options.shrink)


def save(options: argparse.Namespace, runner: Runner, seed: int, tier: str, fault: str) -> None:
    runner = replace(runner, deadline=None)
    text = str(shrunk(options, runner, generate(options, seed), tier, fault))
    path = options.out / f"{options.family}{seed}.jl"
    options.out.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    for name in {options.tiers[0], tier} if options.shrink else ():
        path.with_suffix(f".{name}").write_text(runner.run(name, [text])[0], encoding="utf-8")


def run_batch(options: argparse.Namespace, runner: Runner, seeds: range) -> tuple[int, int]:
    """Gives the numbers of programs that ran in every tier, and that show a fault."""
    if runner.seconds_left() == 0:
        return 0, 0
    programs = [str(generate(options, seed)) for seed in seeds]
    by_program = list(zip(*[runner.run(tier, programs) for tier in options.tiers], strict=False))
    faults = 0
    for seed, program, (*outputs,) in zip(seeds, programs, by_program, strict=False):
        # Julia's interpreter cuts a shift's count to the width of what is shifted, so its compiler has the last word.
        if options.tiers[0] == "julia" and len(set(outputs)) > 1:
            outputs[0] = replace(runner, deadline=None).run("julia-compiled", [program])[0]
        for tier, output in zip(options.tiers, outputs, strict=True):
            if fault := verdict(output, outputs[0]):
                print(f"seed {seed}, {tier}: {excerpt(output, outputs[0], fault)}", flush=True)
                save(options, runner, seed, tier, fault)
                faults += 1
                break
    return len(by_program), faults


def excerpt(output: str, reference: str, fault: str) -> str:
    if fault != "differs":
        return output[output.index(fault) :][:1000].rstrip()
    start = next((i for i, (a, b) in enumerate(zip(output, reference, strict=False)) if a != b), 0)
    window = slice(max(start - 30, 0), start + 50)
    return f"{output[window]!r}, not {reference[window]!r}"


def main() -> int:
    options = parse_options()
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[i : i + options.batch] for i in range(0, len(seeds), options.batch)]
    start = time.monotonic()
    programs = faults = 0
    with (
        tempfile.TemporaryDirectory(prefix="kiln-fuzz-", ignore_cleanup_errors=True) as folder,
        ProcessPoolExecutor(options.jobs) as pool,
    ):
        runner = Runner(
            options.family, options.kiln, options.julia, folder, options.seconds and start + options.seconds
        )
        for batch in as_completed([pool.submit(run_batch, options, runner, seeds) for seeds in batches]):
            ran, failed = batch.result()
            programs, faults = programs + ran, faults + failed
            if ran and not options.quiet:
                print(f"{time.monotonic() - start:5.0f} s: {programs} programs, {faults} with faults", flush=True)
    print(f"{programs} {options.family} programs in {', '.join(options.tiers)}: {faults} with faults")
    return faults > 0 or programs == 0


if __name__ == "__main__":
    sys.exit(main())
