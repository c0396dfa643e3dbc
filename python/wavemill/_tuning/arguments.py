"""A kernel's arguments, as gen/kernel/arguments.lua has them."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._arrays import Array

TYPES = {f"{kind}{bits}": f"{kind[0]}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)}
TYPES |= {"float16": "f16", "bfloat16": "bf16", "float32": "f32", "float64": "f64", "bool": "u8"}


@dataclass(frozen=True)
class Call:
    """A call of one of the matrix's functions. The options follow the values, as a table."""

    function: str
    values: tuple[Any, ...]
    options: dict[str, Any] = field(default_factory=dict)


def is_array(value: object) -> bool:
    return hasattr(value, "__dlpack__")


def type_of(dtype: Any) -> str:
    """The matrix's name for a NumPy, PyTorch or CuPy type, or for such a name itself."""
    name = str(dtype).removeprefix("torch.")
    if name in TYPES.values():
        return name
    if name not in TYPES:
        try:
            name = np.dtype(dtype).name
        except TypeError:
            raise TypeError(f'{dtype!r} is not a type; write np.float32, torch.bfloat16 or "f32"') from None
    if name not in TYPES:
        raise TypeError(f"a kernel takes integers, or floats of 16 to 64 bits, not {name}; view it as one of those")
    return TYPES[name]


def buffer(role: str, source: Any, count: int | None, options: dict[str, Any], *first: str) -> Call:
    if not is_array(source):
        if count is None:
            raise TypeError(f"{role}() takes an array, or a type and a count, as in {role}(np.float32, n)")
        return Call(role, (*first, type_of(source), count), options)
    if count is not None:
        raise TypeError(f"{role}() takes an array, or a type and a count, but not an array and a count")
    content = {} if role in ("output", "scratch") else {"file": source}
    return Call(role, (*first, type_of(source.dtype), int(np.prod(tuple(source.shape)))), content | options)


def input(source: Array, count: int | None = None, **options: Any) -> Call:
    """A buffer that is only read: an array, or `count` items of a type, which are filled with each set of inputs."""
    return buffer("input", source, count, options)


def output(source: Array, count: int | None = None, **options: Any) -> Call:
    """A buffer that is only written. Of an array, only the type and the size are taken; see `expected=`."""
    return buffer("output", source, count, options)


def inout(source: Array, count: int | None = None, **options: Any) -> Call:
    """A buffer that is read and written. It is restored before each launch, and the array is never changed."""
    return buffer("inout", source, count, options)


def scratch(source: Array, count: int | None = None, **options: Any) -> Call:
    """A buffer that starts as zeros, and is not checked."""
    return buffer("scratch", source, count, options)


def constant(symbol: str, source: Array, count: int | None = None, **options: Any) -> Call:
    """The content of the kernel's __constant__ variable of that name."""
    return buffer("constant", source, count, options, symbol)


def argument_of(value: Any, place: str) -> Call | None:
    """None stands for a null pointer."""
    if value is None or isinstance(value, Call):
        return value
    if isinstance(value, bool | np.bool_):
        return Call("bool", (bool(value),))
    if isinstance(value, np.generic):
        return Call(type_of(value.dtype), (value.item(),))
    if is_array(value):
        return input(value)
    if isinstance(value, int | float):
        example = f"np.{'int' if isinstance(value, int) else 'float'}32({value})"
        raise TypeError(f"{place} is {value}, whose size is not known; write {example} or its like")
    raise TypeError(
        f"{place} is a {type(value).__name__}, not an array, a NumPy scalar, None, or output() and its like"
    )


def arguments_of(values: Any, noun: str = "argument") -> list[Call]:
    if not isinstance(values, list | tuple):
        raise TypeError(f"args must be a list, not a {type(values).__name__}")
    return [argument_of(value, f"{noun} {place}") or Call("null", ()) for place, value in enumerate(values, 1)]


def struct(*members: Any, align: int = 1) -> Call:
    """A struct that is passed by value, with C's layout."""
    return Call("struct", ({**dict(enumerate(arguments_of(members, "member"), 1)), "align": align},))


def vector(*members: Any) -> Call:
    """A float2 or its like, from NumPy scalars."""
    return Call("vector", (arguments_of(members, "member"),))
