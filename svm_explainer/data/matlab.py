"""MATLAB .mat files up to version 7, read by SciPy."""

import io
import math
import struct
import zlib
from typing import Any

import numpy as np
import pandas as pd

from ..common import quote
from .limits import MAX_BYTES, DataError, check_bytes, check_shape
from .notes import add_notes

HEADER_BYTES = 128
TAG_BYTES = 8
COMPRESSED = 15
FLOAT_BYTES = 8


def read_matlab(content: bytes) -> pd.DataFrame:
    """Put the largest matrix beside every other variable that has one entry for each point."""
    try:
        variables = _load(content)
    except DataError:
        raise
    except Exception as error:  # SciPy reports damage as any of half a dozen kinds of error
        raise DataError("The MATLAB file is damaged and cannot be read. Save it again.") from error
    arrays = {name: array for name, value in variables.items() if (array := _grid(value)).size > 1}
    if not any(array.dtype.kind == "f" for array in arrays.values()):
        raise DataError("The MATLAB file holds no matrix of real numbers, such as X and y.")
    count = _point_count(list(arrays.values()))
    blocks = {
        name: array if len(array) == count else array.T
        for name, array in arrays.items()
        if count in array.shape
    }
    check_shape(count, sum(block.shape[1] for block in blocks.values()))
    table = pd.concat([_frame(name, block) for name, block in blocks.items()], axis="columns")
    if unused := [name for name in variables if name not in blocks]:
        names = quote(", ".join(unused))
        add_notes(table, f"Left out {names}: not a matrix or vector with {count:,} rows.")
    return table


def _load(content: bytes) -> dict[str, Any]:
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB"):
        _check_unpacked_size(content)
    cells = sum(math.prod(shape) for _, shape, _ in whosmat(io.BytesIO(content)))
    check_bytes(cells * FLOAT_BYTES, "Unpacked, the MATLAB file")
    variables = loadmat(io.BytesIO(content), spmatrix=False)
    return {name: value for name, value in variables.items() if not name.startswith("__")}


def _check_unpacked_size(content: bytes) -> None:
    """Inflate each variable no further than the limit. SciPy itself would not stop."""
    tag = "<II" if content[HEADER_BYTES - 2 : HEADER_BYTES] == b"IM" else ">II"
    position, total = HEADER_BYTES, 0
    while position + TAG_BYTES <= len(content):
        kind, size = struct.unpack_from(tag, content, position)
        if size == 0:
            raise ValueError("a variable is empty")
        data = content[position + TAG_BYTES : position + TAG_BYTES + size]
        if kind == COMPRESSED:
            data = zlib.decompressobj().decompress(data, MAX_BYTES + 1 - total)
        total += len(data)
        check_bytes(total, "Unpacked, the MATLAB file")
        position += TAG_BYTES + size


def _grid(value: Any) -> np.ndarray:
    """Return a variable as a 2-D array of floats or text; an empty one if it is neither."""
    if hasattr(value, "toarray"):
        value = value.toarray()
    if value.ndim == 2 and value.dtype.kind in "biuf":
        return value.astype(float)
    if value.ndim == 1 and value.dtype.kind == "U":
        return value.astype(object).reshape(-1, 1)
    is_cell_array = value.ndim == 2 and value.dtype.kind == "O"
    if is_cell_array and all(isinstance(c, np.ndarray) and c.size <= 1 for c in value.flat):
        cells = [str(cell.item()) if cell.size else "" for cell in value.flat]
        return np.array(cells, dtype=object).reshape(value.shape)
    return np.empty((0, 0))


def _point_count(arrays: list[np.ndarray]) -> int:
    """Points are rows or columns: a vector of labels tells which, or else the longer side."""
    largest = max(arrays, key=lambda array: array.size)
    lengths = {array.size for array in arrays if 1 in array.shape}
    return max(lengths & set(largest.shape) or largest.shape)


def _frame(name: str, block: np.ndarray) -> pd.DataFrame:
    width = block.shape[1]
    names = [name] if width == 1 else [f"{name}{j + 1}" for j in range(width)]
    return pd.DataFrame(block, columns=names)
