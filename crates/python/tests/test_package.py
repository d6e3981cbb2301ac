"""The package against the command, closed forms and other tools."""

import os
import pickle
import re
import signal
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import Command
from numpy.typing import NDArray
from scipy import optimize, special

import noisy_newton as nn

ROOT = Path(__file__).parents[3]
Stimuli = dict[str, NDArray[np.float64]]


def direct(seen: Stimuli, noise: float) -> Any:
    ratio = (seen["v_b"] - seen["u_b"]) / (seen["u_a"] - seen["v_a"])
    return special.ndtr(np.log(ratio) / noise)


DIRECT = nn.Function("mine", direct, {"noise": nn.Parameter(1, 0.01, 20, log=True)})


@pytest.fixture(scope="module")
def trials() -> pd.DataFrame:
    return nn.simulate("sanborn-2013/mass-2", participants=4, set={"lapse": 0.1})


def examples(page: str) -> dict[str, Any]:
    """Runs a page's Python, and returns its variables."""
    variables: dict[str, Any] = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
        exec(code, variables)
    return variables


def test_the_readme_gives_the_numbers_of_the_command(command: Command) -> None:
    command("simulate", "sanborn-2013/mass-2", "--out", "trials.csv")
    ranking = examples("README.md")["ranking"]
    pd.testing.assert_frame_equal(
        ranking, command("compare", "trials.csv"), check_dtype=False, check_exact=True
    )


def test_the_guide_reaches_the_maximum_that_fit_finds() -> None:
    guide = examples("docs/python.md")
    fitted = nn.fit(guide["trials"], pooled=True)
    assert guide["best"].fun == pytest.approx(fitted["nll"][0], abs=0.02)


def test_every_kind_of_table_gives_one_prediction(trials: pd.DataFrame) -> None:
    indexed = trials.astype({"trial": int}).set_index("participant")
    expected = nn.predict(indexed)
    pd.testing.assert_frame_equal(expected[indexed.columns], indexed)
    velocities = trials[["u_a", "u_b", "v_a", "v_b"]]
    polars = pl.DataFrame(trials.to_dict("list"))
    for data in velocities.to_numpy(), velocities.to_records(index=False), polars:
        assert list(nn.predict(data)["p"]) == list(expected["p"])
    assert isinstance(nn.psychometric(polars, "mass_ratio"), pl.DataFrame)
    assert nn.fit(indexed, "heuristic")["participant"].nunique() == 4


def test_a_function_competes_as_the_model_that_it_restates(trials: pd.DataFrame) -> None:
    ranking = nn.compare(trials, [DIRECT, "direct-perception"])
    assert ranking["aic"][0] == pytest.approx(ranking["aic"][1], abs=0.02)


def test_a_tabulated_prior_and_a_saved_fit(trials: pd.DataFrame) -> None:
    flat = nn.Model(settings={"e_prior": nn.tabulated([0, 0.25, 0.5], [3, 3, 3])})
    bounded = nn.predict(trials, set={"e_max": 0.5})
    assert np.allclose(nn.predict(trials, flat)["p"], bounded["p"], rtol=0, atol=2e-4)
    fitted = nn.fit(trials, DIRECT, pooled=True)
    p = nn.predict(trials, DIRECT, from_=fitted)["p"]
    assert -np.log(np.where(trials["response"], p, 1 - p)).sum() == pytest.approx(fitted["nll"][0])


def test_the_gradient_is_the_slope_and_everything_pickles(trials: pd.DataFrame) -> None:
    model = pickle.loads(pickle.dumps(nn.Model(DIRECT, {"lapse": (0, 0.5)})))
    likelihood = pickle.loads(pickle.dumps(nn.Likelihood(trials, model)))
    assert likelihood.names == ["noise", "lapse"]
    slope = optimize.approx_fprime(np.array([0.5, 0.1]), likelihood, 1e-7)
    assert likelihood.gradient([0.5, 0.1]) == pytest.approx(slope, rel=1e-3)


def test_mistakes_are_ordinary_exceptions(trials: pd.DataFrame) -> None:
    with pytest.raises(ValueError, match="sigma must be from"):
        nn.predict(trials, set={"sigma": 0})
    with pytest.raises(ValueError, match="row 1, column 'u_a'"):
        nn.predict(trials.assign(u_a=np.inf))
    with pytest.raises(ValueError, match="--polled"):
        nn.fit(trials, polled=True)
    with pytest.raises(ZeroDivisionError):
        nn.compare(trials, ["heuristic", nn.Function("broken", lambda seen: 1 / 0)])
    with pytest.raises(ValueError, match="probabilities"):
        nn.predict(trials, nn.Function("speed", lambda seen: seen["u_a"]))


def test_other_threads_run_and_ctrl_c_stops_hours_of_work() -> None:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        nn.recover("sanborn-2013/mass-2", simulations=100_000)


def test_modal_verdicts_are_the_commands(command: Command) -> None:
    printed = command("modal", "jepson-1996/ball", "--format", "csv")
    assert list(nn.modal("jepson-1996/ball")["verdict"]) == list(printed["verdict"])
