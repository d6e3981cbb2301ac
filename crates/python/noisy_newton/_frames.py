"""Between the frames that users have and the columns that the extension reads."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

#: Numbers, or texts as places in a list of the distinct ones, with -1 where one is missing.
Values = NDArray[np.float64] | tuple[NDArray[np.intp], list[str]]
Columns = list[tuple[str, Values]]

#: The columns of a plain array, of which the last three may be left out.
ARRAY_COLUMNS = ["u_a", "u_b", "v_a", "v_b", "gap", "delay", "background"]


def is_polars(data: object) -> bool:
    return "polars" in sys.modules and isinstance(data, sys.modules["polars"].DataFrame)


def is_plain(column: Any) -> bool:
    """Whether a polars column becomes an array of numbers with no loss."""
    return bool(column.dtype.is_float() or (column.dtype.is_integer() and not column.has_nulls()))


def columns_of(data: Any) -> Columns:
    """The columns of a frame, a mapping, or a NumPy array with or without field names."""
    if is_polars(data):
        data = {
            column.name: column.to_numpy() if is_plain(column) else column.to_list()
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
    places, distinct = pd.factorize(column)
    return places, list(map(str, distinct))


def frame_of(columns: Columns, data: Any, same_rows: bool = False) -> Any:
    """A polars frame if `data` is one, and otherwise a pandas frame.

    If the result has the `same_rows`, it gets the very columns and index of `data`.
    """
    result = dict(columns)
    first = next(iter(result.values()), np.empty(0))
    rows = len(first[0] if isinstance(first, tuple) else first)
    is_frame = is_polars(data) or isinstance(data, pd.DataFrame)
    extends = same_rows and is_frame and rows == len(data)

    def column(name: str, values: Values) -> Any:
        if extends and name in data.columns and f"input_{name}" not in result:
            return data[name] if is_polars(data) else data[name].array
        if not isinstance(values, tuple):
            return values
        texts = np.array([*values[1], None], dtype=object)[values[0]]
        return texts.tolist() if is_polars(data) else texts

    frame = {name: column(name, values) for name, values in result.items()}
    if is_polars(data):
        return sys.modules["polars"].DataFrame(frame, nan_to_null=True)
    if not extends:
        return pd.DataFrame(frame, copy=False)
    for name in set(data.index.names) - set(data.columns):
        frame.pop(name, None)
    return pd.DataFrame(frame, index=data.index)
