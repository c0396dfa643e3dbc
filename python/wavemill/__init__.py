"""An autotuner for CUDA and HIP kernels, and NumPy's histograms for PyTorch, CuPy and NumPy arrays.

A histogram is an array of the samples' kind, on their device. Its work is queued on that library's current stream.
"""

from ._functions import bincount, histogram, histogram2d
from ._tuning.arguments import constant, inout, input, output, scratch, struct, vector
from ._tuning.farm import TuningError
from ._tuning.result import Result
from ._tuning.tune import NoWinnerError, tune

__all__ = [
    "NoWinnerError",
    "Result",
    "TuningError",
    "bincount",
    "constant",
    "histogram",
    "histogram2d",
    "inout",
    "input",
    "output",
    "scratch",
    "struct",
    "tune",
    "vector",
]
