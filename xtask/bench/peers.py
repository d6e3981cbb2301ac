"""Us and the peers, side by side. Usage: peers.py SEED PLOT.svg, on one core."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure

import inputs
import jax_posterior
import noisy_newton as nn
import samplers
import scipy_curves

DISPLAYS, CHECKED, RESAMPLES = 100_000, 256, 2000


def timed(work: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    """The best of some runs after a first, which leaves out compiling; and the result."""
    result, seconds = work(), []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def posteriors(seed: int, plot: str) -> None:
    displays = inputs.displays(DISPLAYS, seed).to_numpy()
    # A rule of twenty times the nodes stands for the truth; it shares no code with ours.
    exact = np.asarray(jax_posterior.posterior((20, 32, 12, 16))(displays[:CHECKED]))
    methods: list[tuple[str, str, samplers.Posterior, int]] = [
        ("noisy-newton", "", lambda it: nn.predict(it, threads=1)["p"], DISPLAYS),
        ("JAX quadrature", "10,752 nodes", jax_posterior.posterior(jax_posterior.NODES), DISPLAYS),
        ("JAX quadrature", "2,400 nodes", jax_posterior.posterior((6, 10, 4, 5)), 8000),
        *(
            ("NumPy prior sampling", f"{n:,} draws", samplers.prior_sampling(n, seed), CHECKED)
            for n in (10**4, 10**6)
        ),
        *(("NumPyro NUTS", f"{n:,} draws", samplers.nuts(n, seed), 8) for n in (10**3, 10**4)),
    ]
    print("| Posterior | µs a display | Against ours | Worst error in P |\n|---|--:|--:|--:|")
    points: dict[str, list[tuple[float, float]]] = {}
    for name, size, method, count in methods:
        seconds, p = timed(lambda: np.asarray(method(displays[:count])), 2)  # noqa: B023
        each, error = 1e6 * seconds / count, abs(p[:CHECKED] - exact[:count]).max()
        points.setdefault(name, []).append((each, error))
        ratio = each / points["noisy-newton"][0][0]
        print(
            f"| {name}{size and ', '}{size} | {each:,.1f} | {ratio:,.1f} | {error:.0e} |",
            flush=True,
        )
    draw(points, plot)


def draw(points: dict[str, list[tuple[float, float]]], path: str) -> None:
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": ""})
    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.subplots()
    styles = zip(["#0072b2", "#d55e00", "#009e73", "#cc79a7"], "osD^", strict=True)
    for (name, pairs), (colour, marker) in zip(points.items(), styles, strict=True):
        axes.loglog(*np.transpose(pairs), color=colour, marker=marker, label=name)
    axes.axhline(1e-4, color="grey", linestyle=":", label="Promised accuracy")
    axes.set(xlabel="Time for one display (µs)", ylabel="Worst error in P(a is heavier)")
    axes.legend(frameon=False, loc="center right")
    figure.savefig(path, metadata={"Date": None})


def fits(seed: int) -> None:
    print("\n| Job | Ours (s) | Peer (s) | Ratio | Results, ours and the peer's |")
    print("|---|--:|--:|--:|---|")

    def row(job: str, ours: float, peer: float, results: str) -> None:
        print(f"| {job} | {ours:.3g} | {peer:.3g} | {peer / ours:.1f} | {results} |", flush=True)

    trials = inputs.both_mass_experiments(seed)
    ours, fitted = timed(lambda: nn.fit(trials, pooled=True, threads=1))
    peer, values = timed(jax_posterior.fitter(trials))
    nlls = f"nll {fitted['nll'][0]:.3f} and {-nn.Likelihood(trials)(values):.3f}"
    row("Fit to both mass experiments; JAX and L-BFGS-B", ours, peer, nlls)

    trials = inputs.trials(22, seed)
    ours, curve = timed(
        lambda: nn.psychometric(trials, "mass_ratio", bootstrap=RESAMPLES, threads=1)
    )
    peer, (lo, hi) = timed(lambda: scipy_curves.interval(trials, RESAMPLES, seed))
    ends = f"{curve['pse_lower'][0]:.3f} to {curve['pse_upper'][0]:.3f}, and {lo:.3f} to {hi:.3f}"
    row(f"Psychometric bootstrap, {RESAMPLES:,} resamples; SciPy", ours, peer, ends)


if __name__ == "__main__":
    posteriors(int(sys.argv[1]), sys.argv[2])
    fits(int(sys.argv[1]))
