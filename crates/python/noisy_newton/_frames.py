"""Between the frames that users have and the columns that the extension reads."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Values = NDArray[np.float64] | list[str | None]
Columns = list[tuple[str, Values]]

#: The columns of a plain array, of which the last three may be left out.
ARRAY_COLUMNS = ["u_a", "u_b", "v_a", "v_b", "gap", "delay", "background"]


def is_polars(data: object) -> bool:
    return "polars" in sys.modules and isinstance(data, sys.modules["polars"].DataFrame)


def columns_of(data: Any) -> Columns:
    """The columns of a frame, a mapping, or a NumPy array with or without field names."""
    if is_polars(data):
        data = {
            column.name: column.to_numpy() if column.dtype.is_float() else column.to_list()
            for column in data.iter_columns()
        }
    elif isinstance(data, np.ndarray) and data.dtype.names is None:
        if data.ndim != 2 or not 4 <= data.shape[1] <= len(ARRAY_COLUMNS):
            raise ValueError(f"an array needs the first four or more of {ARRAY_COLUMNS} as columns")
        data = dict(zip(ARRAY_COLUMNS, data.T, strict=False))
    elif not isinstance(data, pd.DataFrame | Mapping | np.ndarray):
        raise TypeError(f"a table, an array or paths are needed, not {type(data).__name__}")
    frame = pd.DataFrame(data, copy=False)
    # After `set_index`, participants would otherwise be taken for one person.
    named = [name for name in frame.index.names if name is not None and name not in frame]
    if named:
        frame = frame.reset_index(named)
    if frame.columns.has_duplicates:
        raise ValueError("two columns have the same name")
    return [(str(name), values_of(column)) for name, column in frame.items()]


def values_of(column: "pd.Series[Any]") -> Values:
    # Beyond 2**53, distinct identifiers would become one float.
    is_exact = column.dtype.kind in "fb" or (
        column.dtype.kind in "iu" and not (column.abs() > 2**53).any()
    )
    if is_exact:
        return column.to_numpy(np.float64, na_value=np.nan)
    missing = column.isna().tolist()
    return [None if gone else str(it) for it, gone in zip(column.tolist(), missing, strict=True)]


def frame_of(columns: Columns, like: object) -> Any:
    """A polars frame if `like` is one, and otherwise a pandas frame."""
    if is_polars(like):
        return sys.modules["polars"].DataFrame(dict(columns), nan_to_null=True)
    return pd.DataFrame(dict(columns), copy=False)


def with_originals(result: Any, data: Any) -> Any:
    """`result` with the very columns and index of `data`, if it has all of its rows."""
    if not (is_polars(data) or isinstance(data, pd.DataFrame)) or len(result) != len(data):
        return result
    kept = [name for name in data.columns if name in result and f"input_{name}" not in result]
    if is_polars(data):
        return result.with_columns(data[kept])
    result = result.drop(columns=[it for it in data.index.names if it in result and it not in data])
    return result.set_axis(data.index).assign(**{name: data[name].array for name in kept})
