"""The peer for psychometric bootstraps: L-BFGS-B with exact gradients, from the full fit."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import ndtr

Vector = NDArray[np.float64]


def fit(x: Vector, yes: Vector, trials: Vector, start: Vector) -> Vector:
    def objective(values: Vector) -> tuple[float, Vector]:
        intercept, slope, lapse = values
        z = intercept + slope * x
        rising = ndtr(z)
        p = np.clip(lapse / 2 + (1 - lapse) * rising, 1e-12, 1 - 1e-12)
        by_p = (trials - yes) / (1 - p) - yes / p
        by_z = by_p * (1 - lapse) * np.exp(-z * z / 2) / np.sqrt(2 * np.pi)
        nll = -yes @ np.log(p) - (trials - yes) @ np.log1p(-p)
        return nll, np.array([by_z.sum(), by_z @ x, by_p @ (0.5 - rising)])

    bounds = [(None, None), (None, None), (0, 0.5)]
    return minimize(objective, start, jac=True, bounds=bounds, method="L-BFGS-B").x


def interval(table: pd.DataFrame, draws: int, seed: int) -> Vector:
    """The 95% interval of the PSE against the log mass ratio, over participants."""
    cells = table.groupby(["participant", "mass_ratio"])["response"]
    by_level = cells.sum().unstack(fill_value=0)
    yes, trials = by_level.to_numpy(), cells.count().unstack(fill_value=0).to_numpy()
    x = np.log(by_level.columns.to_numpy(float))
    start = fit(x, yes.sum(axis=0), trials.sum(axis=0), np.array([0, 1, 0.05]))
    drawn = np.random.default_rng(seed).integers(len(yes), size=(draws, len(yes)))
    fits = np.array([fit(x, yes[it].sum(axis=0), trials[it].sum(axis=0), start) for it in drawn])
    return np.asarray(np.exp(np.percentile(-fits[:, 0] / fits[:, 1], [2.5, 97.5])))
