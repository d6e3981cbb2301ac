"""Every feature through the library, the command and Python, at two sizes."""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

import inputs
import noisy_newton as nn
from noisy_newton._analyses import run
from noisy_newton._call import Call

RELEASE = Path(__file__).parents[2] / "target/release"


@dataclass
class Feature:
    name: str
    command: str
    #: What a size counts, and the small size. The large one is ten times that.
    unit: str
    size: int
    #: The input for a size and a seed; or else a name, with the keyword that takes the size.
    subject: Callable[[int, int], pd.DataFrame] | list[str]
    options: dict[str, Any] = field(default_factory=dict)
    sized: str | None = None


def occluded(count: int, seed: int) -> pd.DataFrame:
    return inputs.displays(count, seed).assign(occluded="initial")


def launches(people: int, seed: int) -> pd.DataFrame:
    return inputs.trials(people, seed, "causality-1")


def sample(_: int, seed: int) -> pd.DataFrame:
    return inputs.trials(22, seed)


def model(text: str) -> dict[str, Any]:
    return {"model": text}


MASS, POOLED = ["sanborn-2013/mass-2"], {"pooled": True}
PAIR = {"models": "noisy-newton,direct-perception"}
FEATURES = [
    Feature("Start-up", "predict", "display", 1, inputs.displays),
    Feature("Posterior", "predict", "displays", 20_000, inputs.displays),
    Feature("Evidence for causality", "predict", "people", 30, launches),
    Feature("Occlusion", "predict", "displays", 2000, occluded),
    Feature(
        "Maximising",
        "predict",
        "displays",
        200,
        inputs.displays,
        model("noisy-newton[rule=maximising]"),
    ),
    Feature(
        "Modal priors",
        "predict",
        "displays",
        1000,
        inputs.displays,
        model("noisy-newton[modes=all]"),
    ),
    Feature(
        "Laplace prior",
        "predict",
        "displays",
        10_000,
        inputs.displays,
        model("noisy-newton[prior=laplace]"),
    ),
    Feature("Exemplar learner", "predict", "displays", 1000, inputs.displays, model("exemplar")),
    Feature(
        "Reading and writing",
        "predict",
        "displays",
        100_000,
        inputs.displays,
        model("direct-perception"),
    ),
    Feature("Simulation", "simulate", "people", 200, MASS, sized="participants"),
    Feature("Gradient", "gradient", "people", 10, launches),
    Feature("Fit, pooled", "fit", "people", 22, inputs.trials, POOLED),
    Feature("Fit, each person", "fit", "people", 10, inputs.trials),
    Feature("Fit of causality, pooled", "fit", "people", 2, launches, POOLED),
    Feature("Bootstrap of a fit", "fit", "resamples", 20, sample, POOLED, "bootstrap"),
    Feature(
        "Bootstrap of a curve",
        "psychometric",
        "resamples",
        2000,
        sample,
        {"x": "mass_ratio"},
        "bootstrap",
    ),
    Feature(
        "Cross-validation", "compare", "people", 22, inputs.trials, {**POOLED, "cross_validate": 10}
    ),
    Feature("Report, with figures", "compare", "people", 10, inputs.trials, {"report": "report"}),
    Feature("Recovery", "recover", "data sets", 2, MASS, {**POOLED, **PAIR}, "simulations"),
    Feature(
        "Design search",
        "design",
        "displays",
        2,
        [],
        {**PAIR, "pool": 10, "out": "d.toml"},
        "displays",
    ),
    Feature("Modal engine", "modal", "context", 1, ["jepson-1996/ball"]),
    Feature("Reproduction", "reproduce", "run", 1, [], {"out": "paper"}),
]


def measured(args: list[Any], folder: Path) -> tuple[float, float, str]:
    """A program's seconds, its peak memory in MB, and the end of what it printed."""
    printed = folder / "printed"
    with printed.open("w") as out, (folder / "notes").open("w") as notes:
        start = time.perf_counter()
        child = subprocess.Popen(args, cwd=folder, stdout=out, stderr=notes)
        peak = 0.0
        # A forked child inherits its parent's peak, so the kernel's total for it would be ours.
        while child.poll() is None:
            peak = max(peak, high_water(child.pid))
            time.sleep(min(0.01, (time.perf_counter() - start) / 50))
        seconds = time.perf_counter() - start
    if child.returncode:
        raise RuntimeError(f"{args}: {(folder / 'notes').read_text()}")
    return seconds, peak, printed.read_text()[-100:]


def high_water(process: int) -> float:
    try:
        status = Path(f"/proc/{process}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
    except (OSError, IndexError):
        return 0


def time_feature(feature: Feature, size: int, seed: int, folder: Path) -> dict[str, float]:
    options = {**feature.options, "seed": seed, **({feature.sized: size} if feature.sized else {})}
    subject: Any = feature.subject
    names = subject
    if callable(subject):
        subject, names = subject(size, seed), ["input.csv"]
        subject.to_csv(folder / "input.csv", index=False)
    args = Call.of(feature.command, names, options).args[1:]
    (folder / "call").write_bytes(pickle.dumps((feature.command, subject, options)))
    result = {"library": float(measured([RELEASE / "examples/timed", *args], folder)[2])}
    if feature.command != "gradient":
        result["command"], result["MB"], _ = measured([RELEASE / "noisy-newton", *args], folder)
    result["Python"] = float(measured([sys.executable, __file__], folder)[2])
    return result


def table(seed: int, folder: Path, only: str) -> None:
    print("| Feature | Sizes | Library (s) | Command (s) | Python (s) | Command's peak (MB) |")
    print("|---|---|--:|--:|--:|--:|")
    for feature in (it for it in FEATURES if only.lower() in it.name.lower()):
        sizes = [1] if feature.size == 1 else [feature.size, 10 * feature.size]
        results = [time_feature(feature, size, seed, folder) for size in sizes]
        cells = [
            " / ".join(f"{float(f'{it[column]:.3g}'):g}" for it in results if column in it)
            for column in ("library", "command", "Python", "MB")
        ]
        counts = " / ".join(f"{size:,}" for size in sizes)
        print(f"| {feature.name} | {counts} {feature.unit} | {' | '.join(cells)} |", flush=True)


def in_python() -> None:
    """Times the pickled call in this fresh process."""
    command, subject, options = pickle.loads(Path("call").read_bytes())
    start = time.perf_counter()
    if command == "gradient":
        likelihood = nn.Likelihood(subject, **options)
        likelihood.gradient(likelihood.start)
    else:
        run(command, subject, **options)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    in_python()
