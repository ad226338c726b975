"""Running a benchmark program, and printing its results beside its peers' as a table in Markdown."""

import math
import os
import statistics
import subprocess
import sys
from collections.abc import Iterable
from typing import NamedTuple


class Result(NamedTuple):
    milliseconds: float
    checksum: float


Results = dict[str, Result]


def output_of(command: list[str], **environment: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment, check=False)
    if done.returncode != 0:
        print(f"bench: `{' '.join(command)}` exited with {done.returncode}", file=sys.stderr)
    return done.stdout


def measure(command: list[str], **environment: str) -> Results:
    rows = (line.split("\t") for line in output_of(command, **environment).splitlines())
    return {row[0]: Result(float(row[1]), float(row[2])) for row in rows if len(row) == 3}


def is_chosen(peer: str) -> bool:
    chosen = os.environ.get("PEERS", "").replace(",", " ").split()
    return not chosen or peer in chosen


def agree(own: Result, others: Iterable[Result]) -> bool:
    return all(math.isclose(own.checksum, other.checksum, rel_tol=1e-3) for other in others)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")


def mean_ratio(kiln: Results, peers: Iterable[Results]) -> str:
    """The geometric mean of Kiln's time over the best of these peers'."""
    found = {name: [peer[name] for peer in peers if name in peer] for name in kiln}
    if not all(agree(kiln[name], others) for name, others in found.items()):
        return "results differ"
    ratios = [kiln[name].milliseconds / min(others).milliseconds for name, others in found.items() if others]
    return f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-"


def print_means(kiln: Results, peers: dict[str, Results]) -> None:
    """Under each peer is Kiln's ratio to that peer. Kernels with bounds checks have a mean of their own."""
    checked = {name: own for name, own in kiln.items() if name.endswith(", checked")}
    plain = {name: own for name, own in kiln.items() if name not in checked}
    for label, group in (("geometric mean", plain), ("geometric mean, checked", checked)):
        if peers and len(group) > 1:
            to_each = (f"{mean_ratio(group, [peer])}×" for peer in peers.values())
            print_row(label, "", *to_each, mean_ratio(group, peers.values()))


def report(kiln: Results, peers: dict[str, Results]) -> bool:
    """Print the table. False if a result is missing, or differs from Kiln's."""
    print_header("ms", "Kiln", *peers, "Kiln / best peer")
    for name, own in kiln.items():
        times = (f"{peer[name].milliseconds:.4g}" if name in peer else "-" for peer in peers.values())
        print_row(name, f"{own.milliseconds:.4g}", *times, mean_ratio({name: own}, peers.values()))
    print_means(kiln, peers)
    is_complete = bool(kiln) and all(peer.keys() == kiln.keys() for peer in peers.values())
    return is_complete and all(agree(own, (peer[name] for peer in peers.values())) for name, own in kiln.items())
