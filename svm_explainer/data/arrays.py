"""The tables among a file's named arrays: each matrix, with the vectors that belong to it."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..common import quote
from .cleaning import BETWEEN_CELLS, clean
from .guesses import Reading
from .held_out import VALIDATION_NAME
from .limits import DataError, check_shape
from .table import Table, Tables

# Without these, what is left of a name pairs Xval with yval, and train_images with train_labels.
ROLE = re.compile(r"(?i)^[xy]|[_.][xy]|data|features|images|inputs|labels?|targets?|[_.]")


def numpy_tables(content: bytes) -> Tables:
    """Read .npy or .npz. Nothing is ever unpickled, since that could run any code."""
    arrays, pickled = {}, []
    try:
        loaded = np.load(io.BytesIO(content), allow_pickle=False)
        named = {"X": loaded} if isinstance(loaded, np.ndarray) else loaded
        for name in named:
            try:
                arrays[name] = named[name]
            except ValueError as error:
                if "allow_pickle" not in str(error):
                    raise
                pickled.append(name)
    except Exception as error:  # damage surfaces as any error of numpy, zipfile or zlib
        if "allow_pickle" not in str(error):
            raise DataError("The NumPy file is damaged and cannot be read.") from error
        pickled.append("X")
    advice = (
        "holds Python objects, which are unsafe to load. Save it with astype(str) or as floats."
    )
    return tables_among(arrays, [f"{quote(name)} {advice}" for name in pickled[:3]])


def tables_among(variables: Mapping[str, Any], notes: Sequence[str]) -> Tables:
    grids = dict(found for name, value in variables.items() for found in _grids(name, value))
    vectors = {name: grid for name, grid in grids.items() if 1 in grid.shape}
    matrices = {name: grid for name, grid in grids.items() if name not in vectors}
    stem = {name: ROLE.sub("", name).lower() for name in grids}
    stems = {stem[name] for name in matrices}
    groups, rank = {}, {}
    for name, matrix in matrices.items():
        fitting = [v for v, vector in vectors.items() if max(vector.shape) in matrix.shape]
        paired = [v for v in fitting if stem[v] == stem[name]]
        # Points are rows or columns: a vector of labels tells which, or else the longer side.
        count = max({max(vectors[v].shape) for v in paired or fitting} or matrix.shape)
        others = [v for v in fitting if stem[v] not in stems and count in vectors[v].shape]
        groups[name] = count, [name, *others, *(v for v in paired if count in vectors[v].shape)]
        rank[name] = not VALIDATION_NAME.search(name), bool(paired), count * sum(matrix.shape)
    taken = {name for _, members in groups.values() for name in members}
    for count in {max(vector.shape) for vector in vectors.values()}:
        members = [v for v in vectors if v not in taken and count in vectors[v].shape]
        if len(members) > 2:
            groups[name := ", ".join(members)], rank[name] = (count, members), (True, False, count)
    if not groups:
        problem = "The file holds no matrix of real numbers, such as X with its labels y."
        raise DataError(" ".join([problem, *notes]))
    return {
        name: partial(_joined, {m: grids[m] for m in groups[name][1]}, groups[name][0], notes)
        for name in sorted(groups, key=rank.__getitem__, reverse=True)
    }


def _grids(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield a variable, or each field of a struct, as a 2-D array of numbers or of text."""
    if hasattr(value, "toarray"):
        yield name, value  # It is sparse, and may be too large to fill in.
    elif not isinstance(value, np.ndarray):
        return
    elif value.dtype.names:
        for field in value.dtype.names:
            is_struct = value.size == 1 and value.dtype[field].kind == "O"
            inner = value[field].item() if is_struct else value[field]
            yield from _grids(f"{name}.{field}", inner)
    elif value.size > 1 and value.dtype.kind in "biufUS":
        yield name, value.reshape(len(value), -1)  # An image becomes one row.
    elif value.size > 1 and all(isinstance(c, np.ndarray) and c.size <= 1 for c in value.flat):
        cells = [str(cell.item()) if cell.size else "" for cell in value.flat]
        yield name, np.array(cells, object).reshape(len(value), -1)


def _joined(grids: dict[str, Any], count: int, notes: Sequence[str], given: Reading) -> Table:
    blocks = {name: grid if grid.shape[0] == count else grid.T for name, grid in grids.items()}
    check_shape(count, sum(block.shape[1] for block in blocks.values()))
    names: list[str] = []
    columns: list[Any] = []
    for path, block in blocks.items():
        name, width = path.rpartition(".")[2], block.shape[1]
        names += [name] if width == 1 else [f"{name}{j + 1}" for j in range(width)]
        for column in (block.toarray() if hasattr(block, "toarray") else block).T:
            if column.dtype.kind not in "biuf":
                column = BETWEEN_CELLS.join(_text(cell) for cell in column.tolist())
            columns.append(column)
    return clean(names, columns, notes)


def _text(cell: str | bytes) -> str:
    text = cell.decode(errors="replace") if isinstance(cell, bytes) else cell
    return text.replace(BETWEEN_CELLS, "")
