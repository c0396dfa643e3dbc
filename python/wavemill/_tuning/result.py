"""What tune() returns."""

import html
import json
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from .farm import Farm

Row = dict[str, Any]
TEXT = {"key", "template_key", "commit", "device_id", "driver", "output", "problem", "backend", "reason", "kernel"}


def typed(cells: dict[str, str], axes: dict[str, dict[str, Any]]) -> Row:
    row: Row = {}
    for column, cell in cells.items():
        row[column] = axes.get(column, {}).get(cell, cell or None)
        for number in () if column in TEXT or cell in axes.get(column, {}) else (float, int):
            with suppress(ValueError):
                row[column] = number(cell)
    return row


class Result:
    """The rows of one call, and their winners. Printed, it is the table of `make best`.

    rows: a dict for each point, with the CSV's columns; an empty cell is None.
    winners: the fastest right row of each problem and size, which may be the baseline's.
    best: the parameters of the fastest right point other than the baseline; with sizes, over all of them. It is None
        if there is no such point, or if there are several problems.
    """

    def __init__(self, farm: Farm, answer: str, axes: dict[str, dict[str, Any]]) -> None:
        first, _, self._table = answer.partition("\n")
        found = json.loads(first)
        self._farm, self._family = farm, str(found["family"])
        self.work: Path = farm.work
        self.rows = [typed(cells, axes) for cells in found["rows"]]
        self.winners = [self.rows[place] for place in found["winners"]]
        self.best: dict[str, Any] | None = None
        if "best" in found:
            row = self.rows[found["best"]]
            self.best = {name: row[name] for name in axes if name in (row["params"] or "").split()}

    @cached_property
    def report(self) -> Path:
        """A page with the charts and the rows. It is drawn when it is first asked for."""
        folder = self.work / "plots" / self._family
        self._farm.run("plots", ONLY=f"family={self._family}", PLOTS=str(folder))
        return folder / "index.html"

    @property
    def charts(self) -> list[Path]:
        """The report's PNG files. Each has an SVG and a PDF beside it."""
        return sorted(self.report.parent.glob("*/*.png"))

    def header(self, path: str | os.PathLike[str]) -> None:
        """Writes the winners' parameters as macros, as `make best TO=` does."""
        self._farm.run("best", ONLY=f"family={self._family}", TO=os.path.abspath(path))

    def export(self, path: str | os.PathLike[str]) -> None:
        """Writes the winners of a host function as one function, as `make export` does."""
        self._farm.run("export", FAMILY=self._family, TO=os.path.abspath(path))

    def t4(self) -> str:
        """The rows as JSON, in the Auto-Tuning Association's T4 format."""
        device = "" if not self.rows else f" platform={self.rows[0]['platform']}"
        return self._farm.run("json", FORMAT="t4", ONLY=f"family={self._family}{device}", TO="-")

    def __repr__(self) -> str:
        return self._table.rstrip()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"
