"""Prints the tables of docs/performance.md, on Linux. `cargo xtask bench` runs it."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import features
import inputs
import noisy_newton as nn

HERE = Path(__file__).parent


def threads(seed: int) -> None:
    displays, trials = inputs.displays(200_000, seed), inputs.trials(22, seed)
    print("| Job | One thread (s) | Two (s) | Ratio | Same result |\n|---|--:|--:|--:|---|")
    jobs: list[tuple[str, Any, Any]] = [
        ("Posterior, 200,000 displays", nn.predict, displays),
        ("Comparison, 22 people", nn.compare, trials),
    ]
    for name, job, data in jobs:
        seconds, results = {1: float("inf"), 2: float("inf")}, {}
        for count in [1, 2] * 3:
            start = time.perf_counter()
            results[count] = job(data, threads=count)
            seconds[count] = min(seconds[count], time.perf_counter() - start)
        one, two, same = seconds[1], seconds[2], results[1].equals(results[2])
        print(f"| {name} | {one:.3g} | {two:.3g} | {one / two:.2f} | {'yes' if same else 'NO'} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="cargo xtask bench", description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()) % 100_000)
    parser.add_argument("--only", default="", help="peers, threads, or part of a feature's name")
    parser.add_argument("--plot", default=str(HERE.parents[1] / "target/xtask/performance.svg"))
    args = parser.parse_args()
    print(f"Seed {args.seed}\n", flush=True)
    if args.only in ("", "peers"):
        # JAX has no setting for its number of threads, so the process is pinned.
        pinned = ["taskset", "--cpu-list", "0", sys.executable]
        subprocess.run([*pinned, HERE / "peers.py", str(args.seed), args.plot], check=True)
        print()
    if args.only in ("", "threads"):
        threads(args.seed)
        print()
    if args.only not in ("peers", "threads"):
        with tempfile.TemporaryDirectory() as folder:
            features.table(args.seed, Path(folder), args.only)


if __name__ == "__main__":
    main()
