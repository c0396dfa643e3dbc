"""Answers the calls that gen/kernel/python_fields.lua makes of a block's functions."""

import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Point:
    """The values of a point's parameters and sizes, as p.TILE or p["TILE"]. It notes which are read."""

    def __init__(self, values: dict[str, Any], reads: set[str]) -> None:
        self.__values, self.__reads = values, reads

    def __getitem__(self, name: str) -> Any:
        if name not in self.__values:
            raise AttributeError(f"there is no parameter {name}, only {', '.join(self.__values) or 'none'}")
        self.__reads.add(name)
        return self.__values[name]

    __getattr__ = __getitem__


def answer(field: str, function: Callable[[Point], Any], point: Point, folder: Path) -> str:
    value = function(point)
    if value is None:
        raise TypeError("it returns None")
    if field == "where":
        return "true" if value else "false"
    if field != "args" and type(value) in (tuple, list) and all(type(each) is int for each in value):
        return "{ " + ", ".join(map(str, value)) + " }"
    if field != "args" and type(value) is int:
        return str(value)
    # NumPy takes longer to load than most runs of this process do.
    from wavemill._tuning.arguments import arguments_of
    from wavemill._tuning.lua import literal

    return literal(arguments_of(value) if field == "args" else value, folder)


def described(error: Exception) -> str:
    frames = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if Path(each.filename).parent != Path(__file__).parent
    ]
    place = f" in line {frames[0].lineno}" if frames else ""
    return " ".join(f"raised {type(error).__name__}{place}: {error}".split())


def serve(functions: dict[str, Callable[[Point], Any]], axes: dict[str, dict[str, Any]], folder: Path) -> None:
    """A request is `FIELD NAME=VALUE ...`, and its reply `NAME ...`, those that were read, and a Lua expression.

    Tabs part the words. A reply that starts with `!` says what went wrong.
    """
    replies = os.fdopen(os.dup(1), "w", errors="backslashreplace")
    os.dup2(2, 1)  # what the functions print
    print("ready", file=replies, flush=True)
    for line in sys.stdin.buffer:
        field, *words = os.fsdecode(line).rstrip("\n").split("\t")
        pairs = (word.split("=", 1) for word in words)
        reads: set[str] = set()
        point = Point({name: axes[name].get(text, text) for name, text in pairs if name in axes}, reads)
        try:
            expression = answer(field, functions[field], point, folder)
            reply = "\t".join([*reads, expression])
        except Exception as error:
            reply = f"!{field} {described(error)}"
        print(reply, file=replies, flush=True)
