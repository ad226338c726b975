"""Generates programs from seeds, runs them in each tier, and shrinks and saves those that show a fault."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from . import arrays, host, kernels
from .grammar import Expander, Node
from .shrink import shrink
from .tiers import TIERS, Runner, verdict

GRAMMARS = {"host": host.host_grammar(), "kernel": kernels.kernel_grammar(), "array": arrays.array_grammar()}
DEFAULT_TIERS = {"host": "plain,warm,optimised,native", "kernel": "cpu,cpu-variants", "array": "plain,cpu"}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.fuzz", description=__doc__)
    parser.add_argument("family", choices=GRAMMARS)
    parser.add_argument("--seed", type=int, default=0, help="the first program's")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--tiers", help=f"of julia, {', '.join(TIERS)}; the others must agree with the first")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--batch", type=int, default=25, help="programs to a process")
    parser.add_argument("--shrink", type=int, default=30, metavar="ROUNDS")
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="where failing programs go")
    parser.add_argument("--kiln", default="build/kiln")
    parser.add_argument("--julia", default="julia")
    options = parser.parse_args()
    options.tiers = (options.tiers or DEFAULT_TIERS[options.family]).split(",")
    for tier in options.tiers:
        if tier != "julia" and tier not in TIERS:
            parser.error(f"there is no tier {tier}")
    return options


def generate(family: str, seed: int) -> Node:
    sections = {"host": host.SECTIONS, "kernel": kernels.sections(seed), "array": arrays.SECTIONS}
    return Expander(GRAMMARS[family], seed).program(sections[family])


def report(options: argparse.Namespace, runner: Runner, seed: int, tier: str, fault: str) -> None:
    first = options.tiers[0]

    def still_fail(programs: list[str]) -> list[bool]:
        outputs = runner.run(tier, programs)
        references = runner.run(first, programs) if fault == "differs" else outputs
        return [verdict(*pair) == fault for pair in zip(outputs, references, strict=True)]

    text = str(shrink(generate(options.family, seed), GRAMMARS[options.family], still_fail, options.shrink))
    path = options.out / f"{options.family}{seed}.jl"
    options.out.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    for name in {first, tier} if options.shrink else ():
        path.with_suffix(f".{name}").write_text(runner.run(name, [text])[0], encoding="utf-8")


def run_batch(options: argparse.Namespace, seeds: range) -> int:
    """Gives the number of programs that show a fault."""
    runner = Runner(options.family, options.kiln, options.julia)
    programs = [str(generate(options.family, seed)) for seed in seeds]
    outputs = {tier: runner.run(tier, programs) for tier in options.tiers}
    faults = 0
    for i, seed in enumerate(seeds):
        for tier in options.tiers:
            output, reference = outputs[tier][i], outputs[options.tiers[0]][i]
            if fault := verdict(output, reference):
                print(f"seed {seed}, {tier}: {excerpt(output, reference, fault)}", flush=True)
                report(options, runner, seed, tier, fault)
                faults += 1
                break
    return faults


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
    with ProcessPoolExecutor(options.jobs) as pool:
        faults = sum(pool.map(partial(run_batch, options), batches))
    print(f"{len(seeds)} {options.family} programs in {', '.join(options.tiers)}: {faults} with faults")
    return faults > 0


if __name__ == "__main__":
    sys.exit(main())
