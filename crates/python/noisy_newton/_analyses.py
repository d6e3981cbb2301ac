"""The commands as functions. `noisy-newton COMMAND --help` lists each one's further keywords.

`data` is a pandas or polars frame, a mapping of columns, a NumPy array, or one or more paths.
The result is a polars frame if `data` is one, and otherwise a pandas frame.
"""

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd

from . import _native
from ._call import Call, ModelLike
from ._frames import frame_of

Name = str | os.PathLike[str]
Models = ModelLike | Sequence[ModelLike] | None


def run(command: str, subject: Any, **options: Any) -> Any:
    columns = _native.analyse(Call.of(command, subject, options))
    return frame_of(columns, subject, same_rows=command == "predict")


def named(command: str, names: Sequence[Name], **options: Any) -> pd.DataFrame:
    """Runs a command that reads no table."""
    frame: pd.DataFrame = run(command, list(names), **options)
    return frame


def models(**options: Any) -> pd.DataFrame:
    """Every model's parameters and options, with their defaults and bounds."""
    return named("models", [], **options)


def predict(data: Any, model: ModelLike = "noisy-newton", **options: Any) -> Any:
    """The displays, with `p`, the probability of "a is heavier" or "causal", and `log_evidence`."""
    return run("predict", data, model=model, **options)


def simulate(design: Name, model: ModelLike = "noisy-newton", **options: Any) -> pd.DataFrame:
    """A trial table of simulated participants, for a design file or a built-in design."""
    return named("simulate", [design], model=model, **options)


def fit(data: Any, model: ModelLike = "noisy-newton", **options: Any) -> Any:
    """A row per parameter: the means over people, then each person's, unless `pooled=True`."""
    return run("fit", data, model=model, **options)


def compare(data: Any, models: Models = None, **options: Any) -> Any:
    """A row per model, in order of AIC, then the references. `show` chooses another table."""
    return run("compare", data, models=models, **options)


def psychometric(data: Any, x: str, **options: Any) -> Any:
    """A row per psychometric curve against the column `x`."""
    return run("psychometric", data, x=x, **options)


def stats(data: Any, **options: Any) -> Any:
    """Analysis of variance over the factors `within` and `between`."""
    return run("stats", data, **options)


def recover(design: Name, models: Models = None, **options: Any) -> pd.DataFrame:
    """The confusion matrix on simulated data, or parameter recovery with `show="parameters"`."""
    return named("recover", [design], models=models, **options)


def design(out: Name, models: Models = None, **options: Any) -> pd.DataFrame:
    """Writes the design that best tells the models apart, and says how many people it needs."""
    return named("design", [], out=out, models=models, **options)


def modal(context: Name, **options: Any) -> pd.DataFrame:
    """The verdict on each inference of a context file or a built-in context."""
    return named("modal", [context], **options)
