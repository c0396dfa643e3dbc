"""Bin edges as NumPy makes them, in the form that the library takes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, Kind, View, to_host

# wh_spacing
EVEN, LEVELS, F64_LEVELS, LINSPACE, F64_LINSPACE = range(5)
MOST_BINS = 1 << 24
# Up to here every integer is a float64.
_WHOLE = 2.0**53
_PAIRS, _NUMBERS = (tuple, list), (int, float)
# The type of a linspace's edges by that of the samples, and the least step between them, relative to the largest.
_WIDE_EDGES: tuple[str | None, float] = "float64", 2.0**-50
_NARROW_EDGES = {"float32": ("float32", 2.0**-21), "bfloat16": ("float32", 2.0**-21), "float16": (None, 0.0)}


class Bins(NamedTuple):
    fields: tuple[int, int, float, float, int, bool]  # see _native.pyi
    edges: Array = None  # for the caller
    levels: Array = None  # keeps the library's copy alive
    rounds_samples: bool = False  # NumPy compares these 64-bit integers as float64, which changes some


def check_count(count: int) -> None:
    if count > MOST_BINS:
        raise ValueError(f"{count} bins are more than the limit of {MOST_BINS}")


def linspace_type(type: str, count: Any, bounds: Any, spacing: int) -> str | None:
    """The type of the edges in the usual case, where the kernel computes them. None if NumPy must have a say."""
    if count.__class__ is not int or bounds.__class__ not in _PAIRS or len(bounds) != 2:
        return None
    lower, upper = bounds
    if lower.__class__ not in _NUMBERS or upper.__class__ not in _NUMBERS or not 0 < count <= MOST_BINS:
        return None
    edge_type, resolution = _NARROW_EDGES.get(type, _WIDE_EDGES) if spacing == LINSPACE else _WIDE_EDGES
    # Edges must stay apart once they are rounded.
    apart = upper - lower > ((upper if upper > -lower else -lower) + 1e-30) * resolution * count
    return edge_type if apart and lower > -_WHOLE and upper < _WHOLE else None


def linspace(kind: Kind, array: Array, type: str, count: Any, bounds: Any, spacing: int) -> Bins | None:
    edge_type = linspace_type(type, count, bounds, spacing)
    if not edge_type:
        return None
    edges = kind.empty(count + 1, edge_type, array)
    return Bins((count, spacing, bounds[0], bounds[1], kind.address(edges), True), edges)


def from_numpy(
    kind: Kind, array: Array, view: View, bins: Any, bounds: Any, edges_of: Callable[..., NDArray[Any]]
) -> Bins:
    """Has NumPy make the edges, by `edges_of(samples, bins, bounds)`, from as little of the samples as will do."""
    bins = bins if isinstance(bins, str) else to_host(bins)
    by_count = not isinstance(bins, str) and bins.ndim == 0
    if by_count:
        bins = bins.item()
        check_count(bins)
    if bounds is not None:
        bounds = [bound if np.isscalar(bound) else to_host(bound)[()] for bound in bounds]
    if isinstance(bins, str):
        samples = kind.to_host(array)
    elif by_count and bounds is None and view.size > 0:
        samples = kind.extremes(array)
    else:
        samples = np.empty(0, "float32" if view.type == "bfloat16" else view.type)
    edges = edges_of(samples.view("uint8") if samples.dtype == bool else samples, bins, bounds)
    if len(edges) < 2 or np.isnan(edges).any():
        raise ValueError("`bins` must have at least two edges, and no NaN")
    check_count(len(edges) - 1)

    wide = view.type in ("int64", "uint64")
    exact = wide and np.result_type(edges.dtype, view.type).kind != "f"
    on_host = edges.astype(view.type if exact else "float64", copy=False)
    levels = kind.adopt(np.ascontiguousarray(on_host), array)
    fields = (len(edges) - 1, LEVELS if exact else F64_LEVELS, 0.0, 0.0, kind.address(levels), True)
    rounds = wide and not exact and bool(((abs(on_host) >= _WHOLE) & np.isfinite(on_host)).any())
    return Bins(fields, levels if on_host is edges else kind.adopt(edges, array), levels, rounds)


def edges_1d(samples: NDArray[Any], bins: Any, bounds: Any) -> NDArray[Any]:
    return np.histogram_bin_edges(samples, bins, bounds)


def edges_2d(samples: NDArray[Any], bins: Any, bounds: Any) -> NDArray[Any]:
    return np.asarray(np.histogramdd(samples[:, None], [bins], [bounds])[1][0])
