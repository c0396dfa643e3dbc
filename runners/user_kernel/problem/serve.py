"""serve.py CHANNEL MEMORY SCRIPT FUNCTION [NAME=VALUE...]: calls a user's function for python.c.

CHANNEL and MEMORY are open files. A request is a line `PLACE KIND TYPE COUNT OFFSET` for each array in
MEMORY, and then `call`. A PLACE such as 2.1 is the first member of the second argument, which is a list.
The reply is one line: `true`, `false`, or what went wrong.
"""

from __future__ import annotations

import ast
import mmap
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from typing import Any, TextIO


def literal(text: str) -> object:
    """A parameter's value: a number where it is one, and else its text."""
    try:
        value = ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
    return value if isinstance(value, (int, float)) else text


def describe(error: BaseException, script: str) -> str:
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == script:
            place = f" at {os.path.basename(script)}:{frame.lineno}"
        elif frame.filename == "<dynamic-code>":  # a function that wavemill.tune has saved
            place = f" in line {frame.lineno}"
    return " ".join(f"raised {type(error).__name__}{place}: {error}".split())[:900]


def as_lists(members: dict[str, Any]) -> list[Any]:
    return [as_lists(member) if isinstance(member, dict) else member for member in members.values()]


def is_view(answer: Any, array: Any) -> bool:
    """As NumPy's and PyTorch's functions give with out=."""
    address = answer.data_ptr() if hasattr(answer, "data_ptr") else answer.__array_interface__["data"][0]
    return bool(0 <= address - array.ctypes.data < array.nbytes)


def call(function: Callable[..., Any], name: str, memory: mmap.mmap, requests: list[list[str]]) -> str:
    import numpy as np

    arguments: dict[str, Any] = {}
    arrays = []
    widened = []  # NumPy has no bf16, so the function gets those as float32
    for place, kind, item, count, offset in requests:
        dtype = "u2" if item == "bf16" else f"{item[0]}{int(item[1:]) // 8}"
        array = np.frombuffer(memory, dtype, int(count), int(offset))
        if item == "bf16":
            bits, array = array, (array.astype(np.uint32) << 16).view(np.float32)
            widened.append((bits, array))
        arrays.append(array)
        *outer, last = place.split(".")
        members = arguments
        for step in outer:
            members = members.setdefault(step, {})
        first = array[0].item()
        members[last] = {"null": None, "bool": bool(first), "scalar": first}.get(kind, array)
    with np.errstate(all="ignore"):
        if name == "compare":
            answer = function(*as_lists(arguments))
            answer = answer.item() if getattr(answer, "shape", None) == () else answer
            return (
                str(answer).lower()
                if isinstance(answer, bool)
                else f"returned {answer!r:.40}, not True or False".replace("\n", " ")
            )
        answer = function(*as_lists(arguments))
    if hasattr(answer, "shape") and not any(is_view(answer, array) for array in arrays):
        return "returned an array or a number; it must fill the outputs, as in y[:] = 2 * x"
    for bits, array in widened:
        wide = array.view(np.uint32)
        bits[:] = np.where(np.isnan(array), wide >> 16 | 0x40, (wide + 0x7FFF + (wide >> 16 & 1)) >> 16)
    return "true"


def serve(channel: TextIO, replies: TextIO, memory_file: int, script: str, name: str, values: list[str]) -> None:
    parameters = {word.partition("=")[0]: literal(word.partition("=")[2]) for word in values}
    try:
        import numpy  # noqa: F401

        sys.path.insert(0, os.path.dirname(script))
        function = runpy.run_path(script, parameters, name + "_module").get(name)
        if not callable(function):
            print(f"gave no function `{name}`", file=replies, flush=True)
            return
        function.__globals__.update(parameters)
    except Exception as error:
        print(describe(error, script), file=replies, flush=True)
        return
    print("ready", file=replies, flush=True)
    requests: list[list[str]] = []
    for line in channel:
        if line != "call\n":
            requests.append(line.split())
            continue
        try:
            reply = call(function, name, mmap.mmap(memory_file, 0), requests)
        except Exception as error:
            reply = describe(error, script)
        requests = []
        sys.stdout.flush()
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    descriptor = int(sys.argv[1])
    with open(descriptor) as incoming, open(os.dup(descriptor), "w") as outgoing:
        serve(incoming, outgoing, int(sys.argv[2]), sys.argv[3], sys.argv[4], sys.argv[5:])
