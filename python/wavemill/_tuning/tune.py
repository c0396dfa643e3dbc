"""tune()."""

import os
from collections.abc import Mapping
from typing import Any

from . import matrix
from .farm import Farm, TuningError
from .result import Result


class NoWinnerError(TuningError):
    """Every point has failed, or they disagree. `result` has their rows."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def tune(
    file: str | os.PathLike[str],
    *,
    name: str,
    work: str | os.PathLike[str] = "tuning",
    platform: str | None = None,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    **fields: Any,
) -> Result:
    """Compiles, checks and times a CUDA or HIP kernel at each point of its parameters.

    file: a path, or a string of source.
    name: the function to run, unless `entry` gives another.
    work: the folder for the rows and binaries. A later call measures only what is new.
    platform: "nvidia", "amd" or "cpu"; by default this machine's GPU, or else "cpu".
    settings: those of `make matrix`, such as {"REPEAT": 3}.
    quiet: shows no progress.
    fields: those of a matrix's kernel block: params, where, block, grid, args, reference, sizes, search and the rest.
        `baseline` may be a dict with the fields in which the block to beat differs.
    """
    folder = matrix.located(work)
    path, axes = matrix.write({"name": name, "file": file} | fields, folder)
    given = {**(settings or {}), **({"PLATFORM": platform} if platform else {}), "MATRIX": path}
    farm = Farm(folder, {key: str(int(value) if isinstance(value, bool) else value) for key, value in given.items()})
    summary = farm.run("matrix", shows=not quiet)
    result = Result(farm, farm.run("answer", NAME=matrix.word_of(name)), axes)
    if not result.winners:
        farm.require_tools("matrix")
        reasons = [f"{row['status']}: {row['reason']}" for row in result.rows if row["status"] == "skipped"]
        raise NoWinnerError("\n".join([f"{name} has no winner", summary.rstrip(), *reasons[:1]]), result)
    return result
