"""What the image must become. A struct or a vector arrives as a list of its members."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def reference(out: NDArray[np.float32], image: list[Any], gain_and_offset: list[float]) -> None:
    pixels, _width, _height = image
    gain, offset = gain_and_offset
    out[:] = pixels * gain + offset
