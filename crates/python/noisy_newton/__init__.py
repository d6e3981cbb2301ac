"""Bayesian models of how people judge colliding objects.

Each function is a command of `noisy-newton`, and each keyword one of its flags:
`by="restitution"` is `--by restitution`, `pooled=True` is `--pooled`, `set={"w": 0.2}` is
`--set w=0.2`, and `bound={"k_v": (0.05, 0.2)}` is `--bound k_v=0.05:0.2`. `from_` is `--from`,
and also takes the frame that `fit` returned.

Bad input raises `ValueError`. Notes, as on rows left out, go to the logger `noisy_newton`.
"""

from ._analyses import (
    compare,
    design,
    fit,
    modal,
    models,
    predict,
    psychometric,
    recover,
    simulate,
    stats,
)
from ._likelihood import Likelihood
from ._models import Function, Model, Parameter, tabulated
from ._native import VERSION

__version__ = VERSION
__all__ = [
    "Function",
    "Likelihood",
    "Model",
    "Parameter",
    "compare",
    "design",
    "fit",
    "modal",
    "models",
    "predict",
    "psychometric",
    "recover",
    "simulate",
    "stats",
    "tabulated",
]
