"""What the product must be."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def reference(c: Floats, a: Floats, b: Floats, n: int) -> None:
    c[:] = (a.reshape(n, n).astype(np.float64) @ b.reshape(n, n)).ravel()
