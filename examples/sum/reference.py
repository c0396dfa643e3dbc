"""What the sum must be."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def reference(out: Floats, x: Floats, _scratch: Floats, _n: int) -> None:
    out[0] = x.sum(dtype=np.float64)
