"""What differs between NumPy, PyTorch and CuPy. The last two are used only if the caller has imported them."""

import sys
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native

Array: TypeAlias = Any
Fields: TypeAlias = tuple[int, str, int, int, int, tuple[int, ...], tuple[int, ...] | None]  # of a View
Result = TypeVar("Result")
HOST = -1


class View(NamedTuple):
    """Where an array's elements lie."""

    address: int
    type: str
    itemsize: int
    device: int
    size: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # in elements; None for C order without gaps


class Kind:
    """NumPy's arrays, and the interface of the others."""

    def needs_scope(self, array: Array) -> bool:
        """Whether a call on the array must be made through in_scope()."""
        return False

    def in_scope(self, function: Callable[..., Result], array: Array, *arguments: Any) -> Result:
        return function(array, *arguments)

    def adopt(self, values: Any, like: Array) -> Array:
        """An array of this kind on the device of `like`; no copy if it is one already."""
        array = np.asarray(values)
        if array.dtype.kind not in "biuf" or array.itemsize > 8:
            raise TypeError(f"the array must hold integers, or floats of 16 to 64 bits, not {array.dtype}")
        if array.dtype.isnative and array.flags.aligned and all(step % array.itemsize == 0 for step in array.strides):
            return array
        return array.astype(array.dtype.newbyteorder("="))

    def view(self, array: Array) -> View:
        return tuple.__new__(View, self.describe(array))  # View._make() takes three times as long

    def describe(self, array: Array) -> Fields:
        # NumPy's DLPack refuses read-only arrays.
        name = "uint8" if array.dtype == bool else array.dtype.name
        strides = None if array.flags.c_contiguous else tuple(step // array.itemsize for step in array.strides)
        return self.address(array), name, array.itemsize, HOST, array.size, array.shape, strides

    def address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def stream(self, device: int) -> int:
        return 0

    def empty(self, shape: int | tuple[int, int], type: str, like: Array) -> Array:
        return np.empty(shape, type)

    def maker(self, type: str, like: Array) -> Callable[[int], Array]:
        """The quickest form of empty() for many calls. It does not keep `like` alive."""
        return partial(self.empty, type=type, like=self.empty(0, type, like))

    def cast(self, array: Array, type: Any) -> Array:
        return array.astype(type, copy=False)

    def contiguous(self, array: Array) -> Array:
        return array.copy(order="C")

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)

    def extremes(self, array: Array) -> NDArray[Any]:
        """The least and the greatest element, or NaN. This waits for the device."""
        return np.array([array.min(), array.max()])


class _Torch(Kind):
    def __init__(self) -> None:
        import torch
        from torch.utils.dlpack import to_dlpack

        self.torch, self.to_dlpack = torch, to_dlpack
        self.address = torch.Tensor.data_ptr  # type: ignore[method-assign]
        self.types = {name: getattr(torch, name) for name in ("uint8", "int64", "float32", "float64")}

    def adopt(self, values: Any, like: Array) -> Array:
        if isinstance(values, self.torch.Tensor):
            values = values.detach() if values.requires_grad else values
            return values.resolve_neg() if values.is_neg() else values
        if kind_of(values) is not NUMPY:
            return self.torch.from_dlpack(values)
        return self.torch.from_numpy(NUMPY.adopt(values, None).copy()).to(like.device)

    def describe(self, array: Array) -> Fields:
        return _native.describe(self.to_dlpack(array))

    def stream(self, device: int) -> int:
        # torch.cuda.current_stream() takes longer than a small histogram.
        return 0 if device == HOST else int(self.torch._C._cuda_getCurrentRawStream(device))

    def empty(self, shape: int | tuple[int, int], type: str, like: Array) -> Array:
        return like.new_empty(shape, dtype=self.types[type])

    def maker(self, type: str, like: Array) -> Callable[[int], Array]:
        return self.empty(0, type, like).new_empty  # type: ignore[no-any-return]

    def cast(self, array: Array, type: Any) -> Array:
        return array.to(getattr(self.torch, type) if isinstance(type, str) else type)

    def contiguous(self, array: Array) -> Array:
        return array.contiguous()

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray((array.float() if array.dtype == self.torch.bfloat16 else array).detach().cpu())

    def extremes(self, array: Array) -> NDArray[Any]:
        if array.dtype in (self.torch.uint16, self.torch.uint32, self.torch.uint64):  # which aminmax refuses
            return NUMPY.extremes(self.to_host(array))
        return self.to_host(self.torch.stack(self.torch.aminmax(array)))


class _Keeper:
    """A CuPy allocator that holds on to all that another gives it."""

    def __init__(self, allocate: Callable[[int], Any]) -> None:
        self.allocate = allocate
        self.kept: list[Any] = []

    def __call__(self, size: int) -> Any:
        self.kept.append(self.allocate(size))
        return self.kept[-1]


class _CuPy(Kind):
    def __init__(self) -> None:
        import cupy

        self.cupy = cupy

    def _is_captured_unkept(self) -> bool:
        stream = self.cupy.cuda.get_current_stream()
        return bool(stream.ptr and stream.is_capturing()) and not isinstance(self.cupy.cuda.get_allocator(), _Keeper)

    def needs_scope(self, array: Array) -> bool:
        return array.data.device_id != self.cupy.cuda.runtime.getDevice() or self._is_captured_unkept()

    def in_scope(self, function: Callable[..., Result], array: Array, *arguments: Any) -> Result:
        """CuPy makes every copy on the current device. And its pool knows nothing of graphs, which go on using
        a call's scratch memory, copies and edges; so those live as long as the counts do."""
        with array.device:
            if not self._is_captured_unkept():
                return function(array, *arguments)
            keeper = _Keeper(self.cupy.cuda.get_allocator())
            with self.cupy.cuda.using_allocator(keeper):
                result = function(array, *arguments)
        weakref.finalize(result[0] if isinstance(result, tuple) else result, keeper.kept.clear)
        return result

    def adopt(self, values: Any, like: Array) -> Array:
        if isinstance(values, self.cupy.ndarray):
            return values
        return self.cupy.asarray(values) if kind_of(values) is NUMPY else self.cupy.from_dlpack(values)

    def describe(self, array: Array) -> Fields:
        # The work goes on CuPy's own stream, so no other needs to wait.
        return _native.describe(array.__dlpack__(stream=-1))

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def stream(self, device: int) -> int:
        return int(self.cupy.cuda.get_current_stream(device).ptr)

    def empty(self, shape: int | tuple[int, int], type: str, like: Array) -> Array:
        return self.cupy.empty(shape, type)

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.get())

    def extremes(self, array: Array) -> NDArray[Any]:
        return self.to_host(self.cupy.stack([array.min(), array.max()]))


NUMPY = Kind()
_known: dict[type, Kind] = {}


def kind_of(values: Any) -> Kind:
    """NumPy's for whatever is no array of the other two."""
    kind = _known.get(type(values))
    if kind:
        return kind
    for module, name, make in (("torch", "Tensor", _Torch), ("cupy", "ndarray", _CuPy)):
        if isinstance(values, getattr(sys.modules.get(module), name, ())):
            return _known.setdefault(type(values), make())
    if hasattr(values, "__dlpack_device__") and values.__dlpack_device__()[0] != 1:
        raise TypeError(f"pass this {type(values).__name__} through torch.from_dlpack or cupy.from_dlpack first")
    return NUMPY


def to_host(values: Any) -> NDArray[Any]:
    return kind_of(values).to_host(values)
