"""Tunes the transpose of the folder beside this one: python examples/python/tune.py"""

from pathlib import Path

import numpy as np

import wavemill

n = 512
x = np.random.default_rng(1).random((n, n), dtype=np.float32)

result = wavemill.tune(
    Path(__file__).parent / "../transpose/transpose.cu",
    name="transpose",
    params={"TILE": [16, 32], "ROWS": [2, 8], "PAD": [0, 1]},
    where=lambda p: p.ROWS <= p.TILE,
    block=lambda p: (p.TILE, p.ROWS),
    grid=lambda p: (n // p.TILE, n // p.TILE),
    args=[wavemill.output(np.float32, n * n), x, np.int32(n), np.int32(n)],
    reference=lambda out, x, w, h: np.copyto(out.reshape(w, h), x.reshape(h, w).T),
    bytes=8 * n * n,
)
print(result)
print(result.best)
