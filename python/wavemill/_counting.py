"""From arrays of any layout to one call of the library."""

from collections.abc import Callable
from threading import get_ident
from typing import Any, TypeAlias

from . import _native
from ._arrays import Array, Kind, View
from ._bins import LINSPACE, Bins, linspace_type

# wh_count_type
_INT64 = 1
_COUNT_TYPES = {"int64": _INT64, "float64": 2}
# No device needs more than this scratch memory for so few bins.
_SMALL_SCRATCH, _FEW_BINS = 512, 4096
_NO_WEIGHTS = (0, 0, False)

_Scratch: TypeAlias = tuple[Array, tuple[int, int]]  # the memory, and its address and size
_Held: TypeAlias = tuple[_Scratch, dict[str, Callable[[int], Array]]]

# A stream's small scratch memory, and makers of results by type. Calls on a stream run in turn, so they can
# share it. The key has the thread too, since one handle stands for every thread's default stream.
_held: dict[tuple[Kind, int, int, int], _Held] = {}
_MOST_HELD = 64


def _scratch(kind: Kind, size: int, like: Array) -> _Scratch:
    memory = kind.empty(size, "uint8", like)
    return memory, (kind.address(memory), size)


def _hold(key: tuple[Kind, int, int, int], like: Array) -> _Held:
    if len(_held) >= _MOST_HELD:
        _held.clear()
    makers = {type: key[0].maker(type, like) for type in ("int64", "float32", "float64")}
    return _held.setdefault(key, (_scratch(key[0], _SMALL_SCRATCH, like), makers))


def count_plainly(kind: Kind, array: Array, bins: Any, bounds: Any) -> tuple[Array, Array] | None:
    """A short way through histogram() for its usual case, which the host's time would otherwise dominate."""
    address, type, _, device, size, _, strides = kind.describe(array)
    edge_type = linspace_type(type, bins, bounds, LINSPACE)
    if strides or not edge_type:
        return None
    stream = kind.stream(device)
    key = kind, device, stream, get_ident()
    scratch, makers = _held.get(key) or _hold(key, array)
    counts, edges = makers["int64"](bins), makers[edge_type](bins + 1)
    x = address, 0, (bins, LINSPACE, bounds[0], bounds[1], kind.address(edges), True)
    if bins > _FEW_BINS and (needed := _native.scratch_bytes(type, device, size, x)) > _SMALL_SCRATCH:
        scratch = _scratch(kind, needed, array)
    _native.run(type, device, stream, size, 0, x, None, _NO_WEIGHTS, kind.address(counts), _INT64, scratch[1], False)
    return counts, edges


def _rows(views: list[View]) -> tuple[int, list[int]] | None:
    """A row length and each array's pitch in bytes, if the arrays are rows with gaps in some order of their axes."""
    shape, plain, size = views[0].shape, [], views[0].size
    for length in shape:
        size //= length
        plain.append(size)
    strides = zip(*(view.strides or plain for view in views), strict=True)
    axes: list[tuple[tuple[int, ...], int]] = [((1,) * len(views), 1)]
    for steps, length in sorted(axis for axis in zip(strides, shape, strict=True) if axis[1] > 1):
        inner, inner_length = axes[-1]
        if all(step == below * inner_length for step, below in zip(steps, inner, strict=True)):
            axes[-1] = inner, inner_length * length
        else:
            axes.append((steps, length))
    if len(axes) == 1:
        return 0, [0] * len(views)
    if len(axes) > 2 or min(axes[1][0]) < axes[0][1]:
        return None
    return axes[0][1], [step * view.itemsize for step, view in zip(axes[1][0], views, strict=True)]


def count(
    kind: Kind,
    arrays: list[Array],
    views: list[View],
    axes: list[Bins],
    counts: Array,
    count_type: str,
    notes_largest: bool = False,
) -> int:
    """Counts into `counts`. `arrays` are the samples of each axis, and then any weights, all of one shape."""
    first = views[0]
    row_length, pitches = 0, [0, 0, 0]
    if first.size > 0 and (first.strides or (len(views) > 1 and (views[1].strides or views[-1].strides))):
        rows = _rows(views)
        if rows:
            row_length, pitches = rows
        else:
            arrays = [kind.contiguous(a) if view.strides else a for a, view in zip(arrays, views, strict=True)]
            views = [kind.view(array) for array in arrays]
    x = views[0].address, pitches[0], axes[0].fields
    y = (views[1].address, pitches[1], axes[1].fields) if len(axes) > 1 else None
    weights = (views[-1].address, pitches[-1], views[-1].itemsize == 8) if len(views) > len(axes) else _NO_WEIGHTS

    type, device, size = first.type, first.device, first.size
    stream = kind.stream(device)
    needed = _native.scratch_bytes(type, device, size, x) if len(views) == 1 and x[2][0] > _FEW_BINS else 0
    key = kind, device, stream, get_ident()
    scratch = _scratch(kind, needed, counts) if needed > _SMALL_SCRATCH else (_held.get(key) or _hold(key, counts))[0]
    address, code = kind.address(counts), _COUNT_TYPES[count_type]
    return _native.run(type, device, stream, size, row_length, x, y, weights, address, code, scratch[1], notes_largest)
