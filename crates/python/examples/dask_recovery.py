"""Spreads a recovery study over a Dask cluster, one simulated data set to a task.

Usage: python dask_recovery.py [SCHEDULER_ADDRESS]. Without an address, the cluster is local.
Each data set has its own random stream, so the results are those of a single process.
"""

import sys
from typing import Any

import pandas as pd
from distributed import Client

import noisy_newton as nn

STUDY: dict[str, Any] = {
    "design": "sanborn-2013/mass-2",
    "models": [nn.Model("noisy-newton", {"w": 0.15}), "direct-perception", "heuristic"],
    "truth": {"lapse": 0.05},
    "participants": 4,
    "show": "fits",
}


def one_data_set(number: int, study: dict[str, Any]) -> pd.DataFrame:
    return nn.recover(**study, first=number, simulations=1, threads=1)


def recover_on(client: Client, simulations: int) -> pd.DataFrame:
    parts = client.gather(client.map(one_data_set, range(1, simulations + 1), study=STUDY))
    fits: pd.DataFrame = pd.concat(parts)
    return fits.sort_values(["simulated_from", "simulation"], kind="stable", ignore_index=True)


if __name__ == "__main__":
    with Client(*sys.argv[1:2]) as cluster:
        data_sets = recover_on(cluster, 20).drop_duplicates(["simulated_from", "simulation"])
    print(pd.crosstab(data_sets["simulated_from"], data_sets["selected"]))
