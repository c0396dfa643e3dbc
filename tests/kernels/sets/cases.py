import numpy as np

FIFTH_POWER, AXPY = 16, 17


def reference(y, x, z, which, bug):
    rows = x.reshape(16, -1).astype(np.float64)
    scaled = rows / np.sqrt((rows**2).mean(axis=1, keepdims=True) + 1e-5)
    y[:] = {FIFTH_POWER: x**5, AXPY: 0.7 * x + z}.get(which, scaled.ravel())
