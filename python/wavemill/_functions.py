"""The public functions."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _bins
from ._arrays import Array, Kind, View, kind_of
from ._counting import count, count_plainly

# Without a minlength, bincount first tries this many bins. They cost little more than a few.
_FIRST_TRY = 16384


def _companion(kind: Kind, values: Any, name: str, samples: Array, of: View) -> tuple[Array, View]:
    array = kind.adopt(values, samples)
    view = kind.view(array)
    if view.shape != of.shape:
        raise ValueError(f"{name} should have the shape of the samples, {of.shape}, not {view.shape}")
    if view.device != of.device:
        raise ValueError(f"{name} should be on the device of the samples")
    return array, view


def _add_weights(kind: Kind, weights: Any, arrays: list[Array], views: list[View]) -> Any:
    """Appends them as float32 or float64, and returns the type that they had."""
    given, view = _companion(kind, weights, "weights", arrays[0], views[0])
    fits = view.type in ("float32", "float64")
    arrays.append(given if fits else kind.cast(given, "float64"))
    views.append(view if fits else kind.view(arrays[-1]))
    return given.dtype


def _widths(kind: Kind, edges: Array) -> Array:
    return kind.cast(edges[1:] - edges[:-1], "float64")


def histogram(
    a: Array,
    bins: int | str | Sequence[float] | Array = 10,
    range: Sequence[float] | None = None,
    density: bool | None = None,
    weights: Array | None = None,
) -> tuple[Array, Array]:
    """The counts of the samples in each bin, and the bins' edges, as numpy.histogram defines them.

    With a number of bins and a range, the call does not wait for the device.
    """
    kind = kind_of(a)
    if kind.needs_scope(a):
        return kind.in_scope(histogram, a, bins, range, density, weights)
    a = kind.adopt(a, None)
    if weights is None and not density and (result := count_plainly(kind, a, bins, range)):
        return result
    view = kind.view(a)
    axis = _bins.linspace(kind, a, view.type, bins, range, _bins.LINSPACE)
    if axis is None:
        if weights is not None and isinstance(bins, str):
            raise TypeError("the number of bins cannot be estimated for weighted samples")
        axis = _bins.from_numpy(kind, a, view, bins, range, _bins.edges_1d)
        if axis.rounds_samples:
            a = kind.cast(a, "float64")
            view = kind.view(a)
    arrays, views = [a], [view]
    type = None if weights is None else _add_weights(kind, weights, arrays, views)
    count_type = "int64" if weights is None else "float64"
    counts = kind.empty(axis.fields[0], count_type, a)
    count(kind, arrays, views, [axis], counts, count_type)
    if density:
        return counts / _widths(kind, axis.edges) / counts.sum(), axis.edges
    return counts if weights is None else kind.cast(counts, type), axis.edges


def histogram2d(
    x: Array,
    y: Array,
    bins: int | Sequence[Any] | Array = 10,
    range: Sequence[Sequence[float] | None] | None = None,
    density: bool | None = None,
    weights: Array | None = None,
) -> tuple[Array, Array, Array]:
    """The float64 counts by x's bin and y's bin, and the edges of each, as numpy.histogram2d defines them."""
    kind = kind_of(x)
    if kind.needs_scope(x):
        return kind.in_scope(histogram2d, x, y, bins, range, density, weights)
    x = kind.adopt(x, None)
    x_view = kind.view(x)
    if len(x_view.shape) != 1:
        raise ValueError(f"x and y must have one dimension, not {len(x_view.shape)}")
    y, y_view = _companion(kind, y, "y", x, x_view)
    arrays, views = [x, y], [x_view, y_view]
    if x_view.type != y_view.type:
        common = np.result_type(*(view.type.replace("bfloat16", "float32") for view in views)).name
        arrays = [kind.cast(array, common) for array in arrays]
        views = [kind.view(array) for array in arrays]
    is_pair = (isinstance(bins, Sequence) or getattr(bins, "ndim", 0) > 0) and len(bins) == 2  # type: ignore[arg-type]
    each: Any = bins if is_pair else (bins, bins)
    if range is not None and len(range) != 2:
        raise ValueError("range must have one entry for x and one for y")
    axes = [
        _bins.linspace(kind, array, view.type, own, bounds, _bins.F64_LINSPACE)
        or _bins.from_numpy(kind, array, view, own, bounds, _bins.edges_2d)
        for array, view, own, bounds in zip(arrays, views, each, (None, None) if range is None else range, strict=True)
    ]
    if axes[0].rounds_samples or axes[1].rounds_samples:
        arrays = [kind.cast(array, "float64") for array in arrays]
        views = [kind.view(array) for array in arrays]
        axes = [
            _bins.from_numpy(kind, x, views[0], axis.edges, None, _bins.edges_2d) if axis.levels is not None else axis
            for axis in axes
        ]
    if weights is not None:
        _add_weights(kind, weights, arrays, views)
    shape = axes[0].fields[0], axes[1].fields[0]
    if shape[0] * shape[1] > 1 << 28:
        raise ValueError(f"{shape[0]} by {shape[1]} bins are more than the limit of 2^28")
    counts = kind.empty(shape, "float64", x)
    count(kind, arrays, views, axes, counts, "float64")
    if density:
        counts = counts / _widths(kind, axes[0].edges)[:, None] / _widths(kind, axes[1].edges) / counts.sum()
    return counts, axes[0].edges, axes[1].edges


def bincount(x: Array, /, weights: Array | None = None, minlength: int = 0) -> Array:
    """How often each value from 0 up occurs, as numpy.bincount defines it.

    The call waits for the device, since the result's length depends on the samples.
    """
    kind = kind_of(x)
    if kind.needs_scope(x):
        return kind.in_scope(bincount, x, weights, minlength)
    array = kind.adopt(np.empty(0, int) if isinstance(x, list | tuple) and not x else x, None)
    view = kind.view(array)
    if "float" in view.type:
        raise TypeError(f"bincount takes integers, not {view.type}")
    if len(view.shape) != 1:
        raise ValueError(f"x must have one dimension, not {len(view.shape)}")
    minlength = operator.index(minlength)
    if minlength < 0:
        raise ValueError("minlength must not be negative")
    _bins.check_count(minlength)
    arrays, views, count_type, tried = [array], [view], "int64", minlength or _FIRST_TRY
    if weights is not None:
        _add_weights(kind, weights, arrays, views)
        count_type = "float64"
    # A pass also finds the largest sample, so a second one is needed only if that had no bin.
    while True:
        counts = kind.empty(tried + 1, count_type, array)
        axis = _bins.Bins((tried, _bins.EVEN, 0, tried, 0, False))
        largest = count(kind, arrays, views, [axis], counts, count_type, notes_largest=True)
        if view.type[0] == "i" and largest >> (8 * view.itemsize - 1):
            raise ValueError("x must have no negative elements")
        if largest < tried:
            return counts[: max(largest + 1 if view.size else 0, minlength)]
        tried = largest + 1
        _bins.check_count(tried)
