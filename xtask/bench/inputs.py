"""Inputs that are drawn afresh from a seed."""

import numpy as np
import pandas as pd

import noisy_newton as nn


def displays(count: int, seed: int) -> pd.DataFrame:
    """Collisions within the ranges of the two mass experiments, no two alike."""
    rng = np.random.default_rng(seed)
    u_a = rng.uniform(1.91, 4.45, count)
    u_b = np.where(np.arange(count) % 2, u_a - 6.35, 0)
    ratio, e = 3 ** rng.uniform(-1, 1, count), rng.uniform(0.1, 1, count)
    v_a = u_a - (1 + e) * (u_a - u_b) / (1 + ratio)
    return pd.DataFrame({"u_a": u_a, "u_b": u_b, "v_a": v_a, "v_b": v_a + e * (u_a - u_b)})


def trials(people: int, seed: int, design: str = "mass-2") -> pd.DataFrame:
    """Simulated people, whose parameters are not the ones that fits start from."""
    truth = {"sigma": 2.6, "k_v": 0.13, "w": 0.22, "lapse": 0.06}
    return nn.simulate(
        f"sanborn-2013/{design}", participants=people, seed=seed, set=truth, spread=0.2
    )


def both_mass_experiments(seed: int) -> pd.DataFrame:
    return pd.concat([trials(20, seed, "mass-1"), trials(22, seed)], ignore_index=True)
