"""The C library. Addresses are integers, and the device -1 is the host."""

from typing import TypeAlias

# bins, wh_spacing, lower, upper, the levels to read or to write, whether the last bin is closed
_Bins: TypeAlias = tuple[int, int, float, float, int, bool]
# the samples, their pitch in bytes, their bins
_Axis: TypeAlias = tuple[int, int, _Bins]

def describe(capsule: object, /) -> tuple[int, str, int, int, int, tuple[int, ...], tuple[int, ...] | None]:
    """The fields of an _arrays.View, from a DLPack capsule, which is left unconsumed."""

def run(
    type: str,
    device: int,
    stream: int,
    count: int,
    row_length: int,
    x: _Axis,
    y: _Axis | None,
    weights: tuple[int, int, bool],
    counts: int,
    count_type: int,
    scratch: tuple[int, int],
    notes_largest: bool,
    /,
) -> int:
    """Queue a wh_request. If it notes the largest sample, wait and return that."""

def scratch_bytes(type: str, device: int, count: int, x: _Axis, /) -> int: ...
