"""MATLAB .mat files up to version 7, read by SciPy."""

import io
import struct
import warnings
import zlib

from .arrays import tables_among
from .limits import MAX_BYTES, DataError, check_bytes, needs_the_app
from .table import Tables

HEADER_BYTES = 128
TAG_BYTES = 8
COMPRESSED = 15
# The header ends in the version and the byte order. The words before those can be anything.
VERSION_5 = (b"\0\1IM", b"\1\0MI")
VERSION_7_3 = (b"\0\2IM", b"\2\0MI")
ONLY_IN_MATLAB = (
    "Only MATLAB can read a string or table variable, so that is left out. "
    "Convert it with cellstr or table2array, or save it with writetable."
)


def is_matlab(content: bytes, name: str) -> bool:
    version_4 = name.lower().endswith(".mat") and b"\0\0" in content[:4]  # it has no signature
    return (
        version_4 or content.startswith(b"MATLAB") or _version(content) in VERSION_5 + VERSION_7_3
    )


def _version(content: bytes) -> bytes:
    return content[HEADER_BYTES - 4 : HEADER_BYTES]


def matlab_tables(content: bytes) -> Tables:
    if _version(content) in VERSION_7_3 or content.startswith(b"MATLAB 7.3"):
        raise DataError("This is a MATLAB 7.3 (HDF5) file. Save it again with save(..., '-v7').")
    try:
        from scipy.io.matlab import MatlabOpaque, loadmat
    except ImportError as error:
        raise needs_the_app("MATLAB") from error
    try:
        if _version(content) in VERSION_5:
            _check_unpacked_size(content)
        with warnings.catch_warnings(action="ignore"):  # All such objects have the same name.
            loaded = loadmat(io.BytesIO(content), spmatrix=False)
    except DataError:
        raise
    except Exception as error:  # SciPy reports damage as any of half a dozen kinds of error
        raise DataError("The MATLAB file is damaged and cannot be read. Save it again.") from error
    objects = {name for name, value in loaded.items() if isinstance(value, MatlabOpaque)}
    variables = {k: v for k, v in loaded.items() if k not in objects and not k.startswith("__")}
    return tables_among(variables, [ONLY_IN_MATLAB] if objects else [])


def _check_unpacked_size(content: bytes) -> None:
    """Inflate each variable no further than the limit. SciPy itself would not stop."""
    tag = "<II" if _version(content).endswith(b"IM") else ">II"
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
