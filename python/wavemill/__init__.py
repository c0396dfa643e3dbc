"""NumPy's histogram, histogram2d and bincount, for PyTorch, CuPy and NumPy arrays.

Results are arrays of the samples' kind, on their device. Work is queued on that library's current stream.
"""

from ._functions import bincount, histogram, histogram2d

__all__ = ["bincount", "histogram", "histogram2d"]
