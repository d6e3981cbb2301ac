"""The peer to beat: P(m_a > m_b) by fixed quadrature in JAX, and a fit with its gradient.

The rule has 8 x 14 x 6 x 16 nodes over (u_a + u_b, u_a - u_b, e, mu). It is placed by a Gaussian
approximation to the initial velocities' posterior, which suits parameters near the published ones.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
from jax import Array
from numpy.typing import NDArray
from scipy.optimize import minimize

#: sigma, k_v and w.
PUBLISHED = (2.0, 0.1, 0.15)
NODES = (8, 14, 6, 8)
VELOCITIES = ["u_a", "u_b", "v_a", "v_b"]

Rule = tuple[NDArray[np.float64], NDArray[np.float64]]


def unit_rule(nodes: int) -> Rule:
    """Gauss-Legendre on 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(nodes)
    return (points + 1) / 2, weights / 2


def weber(x: Array, w: float) -> Array:
    return jnp.copysign(jnp.log(w * jnp.abs(x) + 1), x)


def p_heavier(seen: Array, values: Any, nodes: tuple[int, ...] = NODES) -> Array:
    """The posterior probability for one display."""
    (sigma, k_v, w), (sums, closings, es, mus) = values, nodes
    sensed = weber(seen, w)

    def misfit(velocity: int, truth: Array) -> Array:
        return jnp.square(weber(truth, w) - sensed[velocity]) / jnp.asarray(2 * k_v**2)

    precision = (k_v * (jnp.abs(seen[:2]) + 1 / w)) ** -2
    variance = 1 / (precision + sigma**-2)
    mean_a, mean_b = seen[:2] * precision * variance
    spread = jnp.sqrt(jnp.sum(variance))

    deviates, sum_weights = np.polynomial.hermite_e.hermegauss(sums)
    shares, closing_weights = unit_rule(closings)
    least = jnp.maximum(mean_a - mean_b - 3.9 * spread, 0)
    closing = jnp.tile(least + shares * (mean_a - mean_b + 4.2 * spread - least), sums)
    total = jnp.repeat(mean_a + mean_b + 0.85 * spread * deviates, closings)
    u_a, u_b = (total + closing) / 2, (total - closing) / 2
    cost = (u_a**2 + u_b**2) / (2 * sigma**2) + misfit(0, u_a) + misfit(1, u_b)
    rule = np.outer(sum_weights * np.exp(deviates**2 / 2), closing_weights).ravel()

    (e, e_weights), (half, half_weights) = unit_rule(es), unit_rule(mus)
    mu = np.concatenate([half, half + 1]) / 2
    v_a = u_a - np.outer(1 - mu, 1 + e)[..., None] * closing
    v_b = v_a + e[:, None] * closing
    by_mu = jnp.exp(-misfit(2, v_a) - misfit(3, v_b)) @ (rule * jnp.exp(-cost)) @ e_weights
    lighter, heavier = by_mu.reshape(2, mus) @ half_weights
    return jnp.asarray(heavier / (lighter + heavier))


def posterior(nodes: tuple[int, ...]) -> Callable[[NDArray[np.float64]], Any]:
    one = partial(p_heavier, values=PUBLISHED, nodes=nodes)
    return jax.jit(lambda displays: jax.lax.map(one, displays, batch_size=8))


def fitter(trials: pd.DataFrame) -> Callable[[], NDArray[np.float64]]:
    """A fit of sigma, k_v, w and the lapse rate by L-BFGS-B, from one start, within our bounds."""
    tallies = trials.groupby(VELOCITIES)["response"].agg(["sum", "count"]).reset_index()

    def of_display(x: Array, row: Array) -> Array:
        p = x[3] / 2 + (1 - x[3]) * p_heavier(row[:4], jnp.exp(x[:3]))
        return -row[4] * jnp.log(p) - (row[5] - row[4]) * jnp.log1p(-p)

    # Differentiating within each batch keeps the work in the cache.
    rows, each = tallies.to_numpy(), jax.value_and_grad(of_display)
    scores = jax.jit(lambda x: jax.lax.map(partial(each, x), rows, batch_size=8))

    def objective(x: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        nlls, slopes = (np.asarray(it, dtype=np.float64) for it in scores(x))
        # On this scale the first step, which is the gradient itself, stays near the start.
        return float(nlls.sum()) / len(trials), slopes.sum(axis=0) / len(trials)

    def fit() -> NDArray[np.float64]:
        bounds = [*np.log([(0.5, 1000), (0.02, 0.4), (0.03, 0.8)]), (1e-6, 1)]
        start = np.append(np.log(PUBLISHED), 0.05)
        # The tolerance is ours, 5e-4 nats.
        x = minimize(
            objective,
            start,
            jac=True,
            bounds=bounds,
            method="L-BFGS-B",
            options={"ftol": 5e-4 / len(trials)},
        ).x
        return np.append(np.exp(x[:3]), x[3])

    return fit
