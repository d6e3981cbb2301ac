"""The shipped example, on a local cluster."""

import runpy
from pathlib import Path

import pandas as pd
from distributed import Client

import noisy_newton as nn


def test_a_cluster_gives_the_results_of_one_process() -> None:
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/dask_recovery.py"))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        spread = example["recover_on"](client, 3)
    alone = nn.recover(**example["STUDY"], simulations=3)
    alone = alone.sort_values(["simulated_from", "simulation"], kind="stable", ignore_index=True)
    pd.testing.assert_frame_equal(spread, alone, check_exact=True)
