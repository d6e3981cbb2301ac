"""Peers that sample: from the prior in NumPy, and by NUTS in NumPyro."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from numpy.typing import NDArray
from numpyro import distributions
from numpyro.infer import MCMC, NUTS

from jax_posterior import PUBLISHED, weber

Posterior = Callable[[NDArray[np.float64]], Any]
SIGMA, K_V, W = PUBLISHED


def sensed(total: Any, closing: Any, e: Any, mu: Any) -> Any:
    """The four velocities on the Weber scale."""
    u_a = (total + closing) / 2
    v_a = u_a - (1 - mu) * (1 + e) * closing
    return weber(jnp.stack([u_a, u_a - closing, v_a, v_a + e * closing]), W)


def prior_sampling(samples: int, seed: int) -> Posterior:
    """Importance sampling, with one set of draws for all displays."""
    rng = np.random.default_rng(seed)
    total, closing = rng.normal(0, SIGMA * np.sqrt(2), (2, samples))
    e, mu = rng.random((2, samples))
    draws = np.asarray(sensed(total, abs(closing), e, mu)) / np.float32(K_V)
    lengths, heavier = (draws**2).sum(axis=0) / 2, (mu > 0.5).astype(np.float32)

    def one(seen: NDArray[np.float32]) -> float:
        logs = seen @ draws - lengths
        weights = np.exp(np.maximum(logs - logs.max(), -60))
        return float(weights @ heavier / weights.sum())

    return lambda displays: [one(it) for it in np.asarray(weber(jnp.asarray(displays), W) / K_V)]


def nuts(draws: int, seed: int) -> Posterior:
    def model(seen: Any) -> None:
        truth = sensed(
            numpyro.sample("total", distributions.Normal(0, SIGMA * np.sqrt(2))),
            numpyro.sample("closing", distributions.HalfNormal(SIGMA * np.sqrt(2))),
            numpyro.sample("e", distributions.Uniform()),
            numpyro.sample("mu", distributions.Uniform()),
        )
        numpyro.sample("seen", distributions.Normal(truth, K_V), obs=weber(seen, W))

    @jax.jit
    def one(seen: Any) -> Any:
        chain = MCMC(NUTS(model), num_warmup=300, num_samples=draws, progress_bar=False)
        chain.run(jax.random.key(seed), seen)
        return (chain.get_samples()["mu"] > 0.5).mean()

    return lambda displays: [float(one(seen)) for seen in displays]
