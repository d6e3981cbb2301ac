"""The log likelihood, for other optimisers and samplers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._call import Call, ModelLike


class Likelihood:
    """A model's log likelihood for all of `data`, as a function of its free parameters.

    The keywords are those of `fit`. Values come in the order of `names`, and in their own units.
    `start` holds their defaults, and `bounds` the ranges that `fit` searches.
    """

    def __init__(self, data: Any, model: ModelLike = "noisy-newton", **options: Any) -> None:
        call = Call.of("fit", data, {"model": model, **options})
        self.__setstate__((call, options.get("threads") or 0))

    def __getstate__(self) -> tuple[Call, int]:
        return self._state

    def __setstate__(self, state: tuple[Call, int]) -> None:
        self._state: tuple[Call, int] = state
        self._inner = _native.Likelihood(*state)
        parameters = self._inner.parameters()
        self.names = [name for name, _, _ in parameters]
        self.start = np.array([value for _, value, _ in parameters])
        self.bounds = [bounds for _, _, bounds in parameters]

    def __call__(self, values: ArrayLike) -> float:
        """The log likelihood in nats; -inf if the model gives some answer no chance."""
        return self._inner.value(np.asarray(values, dtype=np.float64).ravel())

    def gradient(self, values: ArrayLike) -> NDArray[np.float64]:
        """Its slope in each parameter. That of a stepped one, such as `salience`, is zero."""
        return self._inner.gradient(np.asarray(values, dtype=np.float64).ravel())
