"""Python's values as a matrix writes them."""

import hashlib
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .._arrays import Array, to_host
from .arguments import Call, is_array, type_of

MAX_VALUES = 100_000


class Code(str):
    """Text that is Lua already."""


def quoted(text: str) -> str:
    plain = range(0x20, 0x7F)
    return '"' + "".join(chr(b) if b in plain and b not in b'"\\' else f"\\{b:03}" for b in os.fsencode(text)) + '"'


def saved(array: Array, folder: Path) -> str:
    """The name of a file in the folder that holds the array. It follows from the content."""
    items = to_host(array)
    if type_of(array.dtype) == "bf16":
        items = (items.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    dtype = np.dtype(np.uint8) if items.dtype == bool else items.dtype.newbyteorder("<")
    items = np.ascontiguousarray(items, dtype).reshape(-1)
    path = folder / f"{dtype.name}-{hashlib.sha256(items.data).hexdigest()[:24]}.npy"
    if not path.exists():
        partial = path.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, items)
        partial.rename(path)
    return path.name


def literal(value: Any, folder: Path) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, Code):
        return value
    if value is None or isinstance(value, bool):
        return {None: "nil", True: "true", False: "false"}[value]
    if isinstance(value, int):
        return hex(value) if 1 << 63 <= value < 1 << 64 else str(value)
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f"{np.sign(value) if value == value else 0} / 0"
    if isinstance(value, str | os.PathLike):
        return quoted(os.fspath(value))
    if isinstance(value, Call):
        values = [literal(each, folder) for each in (*value.values, value.options) if each != {}]
        return f"{value.function}({', '.join(values)})" if values else value.function
    if isinstance(value, Mapping):
        items = (f"[{literal(key, folder)}] = {literal(each, folder)}" for key, each in value.items())
        return "{ " + ", ".join(items) + " }"
    if is_array(value):
        return quoted(saved(value, folder))
    if isinstance(value, Iterable):
        return "{ " + ", ".join(literal(each, folder) for each in value) + " }"
    raise TypeError(f"a {type(value).__name__} cannot stand in a matrix")


def axis(name: str, given: Any) -> dict[str, Any]:
    """A parameter's values, by the text that rows and macros have for them."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    values: dict[str, Any] = {}
    for count, value in enumerate(sorted(given) if isinstance(given, set | frozenset) else given):
        value = value.item() if hasattr(value, "item") else value
        if not isinstance(value, int | float | str):
            raise TypeError(f'{name} takes numbers, or words such as "float", not {value!r}')
        if count >= MAX_VALUES:
            raise ValueError(f"{name} has more values than the limit of {MAX_VALUES}")
        values[str(int(value) if isinstance(value, bool) else value)] = value
    if not values:
        raise ValueError(f"{name} has no values")
    return values


def axis_values(values: dict[str, Any]) -> list[Code]:
    """A float stays a number unless Lua would spell it otherwise, or take it for an integer."""
    return [
        Code(text if isinstance(value, int) or is_plain_fraction(value) else quoted(text))
        for text, value in values.items()
    ]


def is_plain_fraction(value: object) -> bool:
    return isinstance(value, float) and math.isfinite(value) and value % 1 != 0 and f"{value:.14g}" == str(value)
