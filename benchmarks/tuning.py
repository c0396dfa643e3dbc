"""Wall time of tuning on an NVIDIA GPU, each from an empty folder, beside Kernel Tuner where that is installed.

    python benchmarks/tuning.py [--base CHECKOUT] [--runs 3]

Kernel Tuner gets NVRTC, its quickest compiler, and checks each point on one set of inputs. Last, the times taken
beside the compiles are compared with times taken on a quiet host.
"""

import argparse
import csv
import importlib.util
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import wavemill

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples/transpose"
N = 4096
PARAMS = {"TILE": [8, 16, 32, 64], "ROWS": [1, 2, 4, 8], "PAD": [0, 1, 2, 3, 4, 5]}


def make(root: Path, work: Path, *words: str) -> None:
    command = ["make", "-s", "-j", "-C", str(root), "matrix", f"WORK={work}", f"MATRIX={EXAMPLE}/matrix.lua", *words]
    subprocess.run(command, check=True, capture_output=True)


def from_python(work: Path) -> None:
    wavemill.tune(
        EXAMPLE / "transpose.cu",
        name="transpose",
        params=PARAMS,
        block=lambda p: (p.TILE, p.ROWS),
        grid=lambda p: (N // p.TILE, N // p.TILE),
        args=[wavemill.output(np.float32, N * N), wavemill.input(np.float32, N * N), np.int32(N), np.int32(N)],
        reference=EXAMPLE / "reference.c",
        bytes=8 * N * N,
        work=work,
        quiet=True,
    )


def with_kernel_tuner(_: Path) -> None:
    import kernel_tuner

    x = np.random.default_rng(1).random((N, N), dtype=np.float32)
    rows, _environment = kernel_tuner.tune_kernel(
        "transpose",
        (EXAMPLE / "transpose.cu").read_text(),
        (N, N),
        [np.zeros_like(x), x, np.int32(N), np.int32(N)],
        PARAMS,
        block_size_names=["TILE", "ROWS"],
        grid_div_y=["TILE"],
        answer=[np.ascontiguousarray(x.T), None, None, None],
        lang="cupy",
        quiet=True,
    )
    assert len(rows) == 96


def show_time(what: str, tune: Callable[[Path], None], runs: int) -> None:
    seconds = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as work:
            start = time.perf_counter()
            tune(Path(work))
            seconds.append(time.perf_counter() - start)
    print(f"{statistics.median(seconds):6.2f} s  {what} ({', '.join(f'{s:.2f}' for s in seconds)})", flush=True)


def times_after(work: Path, *words: str) -> list[float]:
    make(ROOT, work, *words)
    with (work / "results/transpose.csv").open(newline="") as file:
        return [float(row["ms"]) for row in csv.DictReader(file)]


def show_changes(what: str, before: list[float], after: list[float]) -> None:
    changes = [100 * (a / b - 1) for a, b in zip(after, before, strict=True)]
    print(f"{what}: median {statistics.median(changes):+.2f}%, from {min(changes):+.2f}% to {max(changes):+.2f}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", type=Path, help="another checkout to time")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = os.environ["CUPY_CACHE_DIR"] = scratch
        show_time("make matrix, with the runners to build", lambda work: make(ROOT, work), 1)
        show_time("make matrix", lambda work: make(ROOT, work), options.runs)
        show_time("wavemill.tune", from_python, options.runs)
        if options.base:
            show_time(f"make matrix in {options.base}", lambda work: make(options.base, work), options.runs)
        if importlib.util.find_spec("kernel_tuner"):
            show_time("Kernel Tuner", with_kernel_tuner, 1)
        work = Path(scratch) / "work"
        busy = times_after(work)
        make(ROOT, work, "FORCE=1")  # builds in full what were drafts
        quiet, again = (times_after(work, "FORCE=1") for _ in range(2))
        show_changes("a busy host against a quiet one", quiet, busy)
        show_changes("a quiet host against itself", quiet, again)


if __name__ == "__main__":
    main()
