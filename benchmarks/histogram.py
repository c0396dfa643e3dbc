"""The Python module beside PyTorch and CuPy on a GPU: microseconds from a call to the end of a synchronize.

Calls take copies of the input in turn, so that large inputs are not in the cache, and each has a new range.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import cupy
import torch

import wavemill

COPIES = 4
Call = Callable[[int, float], Any]  # takes the copy's number and the range's upper end


def median_us(call: Call, bins: int) -> float:
    times: list[float] = []
    while len(times) < 15 or (len(times) < 300 and sum(times) < 0.03):
        upper = bins + len(times) / 1024
        torch.cuda.synchronize()
        start = time.perf_counter()
        call(len(times) % COPIES, upper)
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start if len(times) >= COPIES else 0)
    return 1e6 * statistics.median(times[COPIES:])


def cases(count: int, bins: int) -> dict[str, tuple[Call, Call]]:
    x, y, w = ([torch.rand(count, device="cuda") * bins for _ in range(COPIES)] for _ in range(3))
    i = [each.int().clamp(max=bins - 1) for each in x]
    cx, cy = ([cupy.from_dlpack(each) for each in copies] for copies in (x, y))
    side = round(bins**0.5)
    return {
        "torch.histc": (
            lambda k, top: wavemill.histogram(x[k], bins, (0, top))[0],
            lambda k, top: torch.histc(x[k], bins, 0, top),
        ),
        "torch.bincount": (lambda k, _: wavemill.bincount(i[k]), lambda k, _: torch.bincount(i[k])),
        "torch.bincount with weights": (
            lambda k, _: wavemill.bincount(i[k], w[k]),
            lambda k, _: torch.bincount(i[k], w[k]),
        ),
        "cupy.histogram": (
            lambda k, top: wavemill.histogram(cx[k], bins, (0, top))[0],
            lambda k, top: cupy.histogram(cx[k], bins, (0, top))[0],
        ),
        "cupy.histogram2d": (
            lambda k, top: wavemill.histogram2d(cx[k], cy[k], side, [(0, top), (0, top)])[0],
            lambda k, top: cupy.histogram2d(cx[k], cy[k], side, [(0, top), (0, top)])[0],
        ),
    }


def main() -> None:
    print("gpu_name,rival,samples,bins,wavemill_us,rival_us,ratio")
    for count, bins in ((1 << 16, 100), (1 << 25, 100), (1 << 25, 10000)):
        for name, (ours, theirs) in cases(count, bins).items():
            # The rivals round near edges, and sum weights in float32.
            found, expected = (torch.from_dlpack(call(0, bins)).double() for call in (ours, theirs))
            if found.shape != expected.shape or (found - expected).abs().sum() > 1e-3 * expected.sum():
                raise SystemExit(f"wavemill and {name} disagree at {count} samples and {bins} bins")
            own, rival = median_us(ours, bins), median_us(theirs, bins)
            print(f"{torch.cuda.get_device_name()},{name},{count},{bins},{own:.1f},{rival:.1f},{rival / own:.2f}")


if __name__ == "__main__":
    main()
