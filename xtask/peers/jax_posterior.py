"""The peer to beat: P(m_a > m_b) by fixed quadrature in JAX, at the published parameters.

Usage: jax_posterior.py DISPLAYS.csv, with rows of u_a, u_b, v_a, v_b and the exact P or NaN.
Prints its name, microseconds per display without compile time, and its worst error.

The rule has 8 x 14 x 6 x 16 nodes over (u_a + u_b, u_a - u_b, e, mu). It is placed by a Gaussian
approximation to the initial velocities' posterior, which suits these parameters only.
"""

import sys
import time

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.typing import NDArray

SIGMA, K_V, W = 2.0, 0.1, 0.15

Rule = tuple[NDArray[np.float64], NDArray[np.float64]]


def unit_rule(nodes: int) -> Rule:
    """Gauss-Legendre on 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(nodes)
    return (points + 1) / 2, weights / 2


def weber(x: Array) -> Array:
    return jnp.copysign(jnp.log(W * jnp.abs(x) + 1), x)


def p_heavier(seen: Array) -> Array:
    """The posterior probability for one display."""
    sensed = weber(seen)

    def misfit(velocity: int, truth: Array) -> Array:
        return (weber(truth) - sensed[velocity]) ** 2 / (2 * K_V**2)

    precision = (K_V * (jnp.abs(seen[:2]) + 1 / W)) ** -2
    variance = 1 / (precision + SIGMA**-2)
    mean_a, mean_b = seen[:2] * precision * variance
    spread = jnp.sqrt(jnp.sum(variance))

    deviates, sum_weights = np.polynomial.hermite_e.hermegauss(8)
    shares, closing_weights = unit_rule(14)
    least = jnp.maximum(mean_a - mean_b - 3.9 * spread, 0)
    closing = jnp.tile(least + shares * (mean_a - mean_b + 4.2 * spread - least), 8)
    total = jnp.repeat(mean_a + mean_b + 0.85 * spread * deviates, 14)
    u_a, u_b = (total + closing) / 2, (total - closing) / 2
    cost = (u_a**2 + u_b**2) / (2 * SIGMA**2) + misfit(0, u_a) + misfit(1, u_b)
    rule = np.outer(sum_weights * np.exp(deviates**2 / 2), closing_weights).ravel()

    (e, e_weights), (half, half_weights) = unit_rule(6), unit_rule(8)
    mu = np.concatenate([half, half + 1]) / 2
    v_a = u_a - np.outer(1 - mu, 1 + e)[..., None] * closing
    v_b = v_a + e[:, None] * closing
    by_mu = jnp.exp(-misfit(2, v_a) - misfit(3, v_b)) @ (rule * jnp.exp(-cost)) @ e_weights
    lighter, heavier = by_mu.reshape(2, 8) @ half_weights
    return jnp.asarray(heavier / (lighter + heavier))


def main() -> None:
    table = np.loadtxt(sys.argv[1], delimiter=",")
    batched = jax.jit(lambda displays: jax.lax.map(p_heavier, displays, batch_size=8))
    seconds = []
    for _ in range(4):
        start = time.perf_counter()
        computed = np.asarray(batched(table[:, :4]))
        seconds.append(time.perf_counter() - start)
    error = np.nanmax(np.abs(computed - table[:, 4]))
    print(f"JAX quadrature,{1e6 * min(seconds) / len(table):.2f},{error:.1e}")


if __name__ == "__main__":
    main()
