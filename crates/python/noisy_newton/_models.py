"""Models as plain values, which pickle."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Parameter:
    """A parameter that starts at `value`, and is fitted from `low` to `high`."""

    value: float
    low: float
    high: float
    log: bool = False

    def __post_init__(self) -> None:
        least = 0 if self.log else -math.inf
        if not least < self.low <= self.value <= self.high < math.inf or self.low == self.high:
            raise ValueError(f"{self} needs finite bounds around its value, and above 0 for a log")


@dataclass(frozen=True)
class Function:
    """A model written in Python.

    `function(stimuli, **parameters)` gets a dict of arrays with one entry per distinct stimulus:
    `u_a`, `u_b`, `v_a`, `v_b` (NaN if occluded), `gap`, `delay`, `background`, `size_ratio` and
    `sound`. It returns each one's probability of "a is heavier" or "causal", or NaN to decline
    it. Lapses, ratings and reference frames are added as for any model.
    """

    name: str
    function: Callable[..., ArrayLike]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    tasks: Sequence[str] = ("mass", "causality")

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]+", self.name) or self.name == "all":
            raise ValueError(f"{self.name!r} cannot name a model: use letters, digits, - and _")
        if {"lapse", "frame", "frame_weight"} & set(self.parameters):
            raise ValueError("every model already has lapse, frame and frame_weight")


@dataclass(frozen=True)
class Model:
    """A variant of a model. A setting is a value, an option, a prior, or a pair of bounds."""

    model: str | Function = "noisy-newton"
    settings: Mapping[str, float | str | tuple[float, float]] = field(default_factory=dict)
    label: str | None = None


def tabulated(at: ArrayLike, density: ArrayLike) -> str:
    """A prior whose density is proportional to `density` at the rising values `at`.

    It can be the setting `prior`, `e_prior` or `mass_prior` of noisy Newton.
    """
    values, heights = (np.asarray(it, dtype=float).tolist() for it in (at, density))
    return f"[{{ table = {{ at = {values}, density = {heights} }} }}]"
