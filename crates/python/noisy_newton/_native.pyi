from typing import final

import numpy as np
from numpy.typing import NDArray

from ._call import Call
from ._frames import Columns

__all__ = ["VERSION", "Likelihood", "analyse", "run"]

VERSION: str

def analyse(call: Call) -> Columns: ...
def run(args: list[str]) -> int: ...

@final
class Likelihood:
    def __new__(cls, call: Call, threads: int) -> Likelihood: ...
    def parameters(self) -> list[tuple[str, float, tuple[float, float]]]: ...
    def value(self, values: NDArray[np.float64]) -> float: ...
    def gradient(self, values: NDArray[np.float64]) -> NDArray[np.float64]: ...
