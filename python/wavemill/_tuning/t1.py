"""The Auto-Tuning Association's T1 format, as the keywords of tune(). Its expressions are parsed, never run as code."""

import json
import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import simpleeval

from . import arguments
from .arguments import Call
from .lua import MAX_VALUES

TYPES = {"half": "float16", "float": "float32", "double": "float64"}
TYPES |= {name: name for name in arguments.TYPES if "float" not in name}


def bounded_range(*bounds: int) -> range:
    if len(range(*bounds)) > MAX_VALUES:
        raise ValueError(f"a range is longer than the limit of {MAX_VALUES}")
    return range(*bounds)


FUNCTIONS = {
    "range": bounded_range,
    "min": min,
    "max": max,
    "abs": abs,
    "int": int,
    "ceil": math.ceil,
    "floor": math.floor,
}
parsed = cache(simpleeval.SimpleEval.parse)


def evaluate(expression: object, names: Callable[[str], Any]) -> Any:
    if not isinstance(expression, str):
        return expression
    evaluator = simpleeval.EvalWithCompoundTypes(
        functions=dict(FUNCTIONS), names=lambda node: names(node.id), allowed_attrs={}
    )
    try:
        return evaluator.eval(expression, parsed(expression))
    except Exception as error:
        raise ValueError(f"cannot read the expression {expression[:200]!r}: {str(error)[:200]}") from None


class Problem:
    """Its methods are the block's functions."""

    def __init__(self, path: Path) -> None:
        self.folder = path.absolute().parent
        self.file = json.loads(path.read_bytes())
        self.space, self.kernel = self.file["ConfigurationSpace"], self.file["KernelSpecification"]
        self.fixed = {"ProblemSize": self.kernel.get("ProblemSize")}
        self.params = {
            each["Name"]: list(evaluate(each["Values"], self.fixed.__getitem__))
            for each in self.space["TuningParameters"]
        }

    def at(self, point: Any, expression: object) -> Any:
        return evaluate(expression, lambda name: point[name] if name in self.params else self.fixed[name])

    def size_of(self, argument: dict[str, Any]) -> int:
        """In a size, a parameter's name stands for the list of its values."""
        return int(evaluate(argument["Size"], (self.fixed | self.params).__getitem__))

    def where(self, point: Any) -> bool:
        return all(self.at(point, each["Expression"]) for each in self.space.get("Conditions", []))

    def block(self, point: Any) -> list[int]:
        return [int(self.at(point, self.kernel["LocalSize"].get(side, 1))) for side in "XYZ"]

    def grid(self, point: Any) -> list[int]:
        """Kernel Tuner's ProblemSize and GridDiv come before GlobalSize, which files with both leave unchecked."""
        kernel, extents = self.kernel, []
        problem = [*np.atleast_1d(kernel.get("ProblemSize", [])).tolist(), 1, 1, 1]
        for side, threads, size in zip("XYZ", self.block(point), problem, strict=False):
            if "ProblemSize" in kernel and "GridDivX" in kernel:
                divisor = math.prod(self.at(point, each) for each in kernel.get("GridDiv" + side, [threads]))
            else:
                size = kernel["GlobalSize"].get(side, 1)
                divisor = threads if kernel.get("GlobalSizeType") == "OpenCL" else 1
            extents.append(math.ceil(self.at(point, size) / divisor))
        return extents

    def content(self, described: dict[str, Any], dtype: str, count: int) -> dict[str, Any]:
        fill, value = described.get("FillType", "Constant"), described.get("FillValue")
        if fill == "Constant":
            return {"value": value or 0}
        if fill == "Random":
            return {"min": 0, "max": 1 if value is None else value}
        if fill == "BinaryRaw":
            return {"file": np.fromfile(self.folder / described["DataSource"], dtype, count)}
        raise ValueError(
            f"{described.get('Name')} has the FillType {fill}; wavemill takes Constant, Random and BinaryRaw"
        )

    def expected(self, name: str | None, dtype: str, count: int) -> dict[str, Any]:
        for each in self.kernel.get("ReferenceArguments", []):
            if each["TargetName"] == name:
                content = self.content(each, dtype, count)
                if "min" in content:
                    raise ValueError(f"the reference {each['Name']} is random")
                limit = each.get("ValidationThreshold")
                is_relative = each.get("ValidationMethod") == "SideBySideRelativeComparison"
                bounds = {"tolerance": limit if is_relative else 0, "absolute": 0 if is_relative else limit}
                items = content["file"] if "file" in content else np.full(count, content["value"], dtype)
                return {"expected": items} | ({} if limit is None else bounds)
        return {}

    def arguments_of(self, described: dict[str, Any], place: int) -> list[Any]:
        name, memory = described.get("Name"), described["MemoryType"]
        base = described["Type"].rstrip("0123456789") if "int" not in described["Type"] else described["Type"]
        if base not in TYPES or memory == "Local":
            raise ValueError(f"{name} is a {memory} of {described['Type']}, which wavemill does not take")
        dtype, width = TYPES[base], int(described["Type"].removeprefix(base) or 1)
        if memory == "Scalar":
            value = np.dtype(dtype).type(described["FillValue"])
            return [arguments.vector(*[value] * width) if width > 1 else value]
        count = width * self.size_of(described)
        content = self.content(described, dtype, count)
        if "min" in content:
            content["seed"] = described.get("RandomSeed", place)
        access = described.get("AccessType", "ReadWrite" if described.get("Output") else "ReadOnly")
        role = {"ReadOnly": "input", "WriteOnly": "output", "ReadWrite": "inout"}[access]
        options = ({} if role == "output" else content) | self.expected(name, dtype, count)
        found: list[Call] = [] if memory == "Symbol" else [arguments.buffer(role, dtype, count, options)]
        # Kernel Tuner passes a buffer in constant memory as an argument too.
        if memory == "Symbol" or described.get("MemType") == "Constant":
            found.append(arguments.constant(str(name), dtype, count, **content))
        return found

    def budget(self) -> dict[str, Any]:
        limits = {each["Type"]: each["BudgetValue"] for each in self.file.get("Budget", [])}
        counts = [limits["ConfigurationCount"]] if "ConfigurationCount" in limits else []
        if "ConfigurationFraction" in limits:
            counts.append(limits["ConfigurationFraction"] * math.prod(map(len, self.params.values())))
        return {"search": math.ceil(min(counts)) if counts else None, "search_seconds": limits.get("TuningDuration")}


def fields_of(path: Path) -> dict[str, Any]:
    try:
        problem = Problem(path)
        kernel = problem.kernel
        if kernel["Language"] not in ("CUDA", "HIP"):
            raise ValueError(f"the kernel is in {kernel['Language']}, and wavemill takes CUDA and HIP")
        described = enumerate(kernel.get("Arguments", []))
        return {
            "file": problem.folder / kernel["KernelFile"],
            "name": kernel["KernelName"],
            "params": problem.params,
            "where": problem.where,
            "block": problem.block,
            "grid": problem.grid,
            "shared": kernel.get("SharedMemory"),
            "flags": [flag for flag in kernel.get("CompilerOptions", []) if not flag.lstrip("-").startswith("std")],
            "args": [argument for place, each in described for argument in problem.arguments_of(each, place)],
        } | problem.budget()
    except KeyError as error:
        raise ValueError(f"{path} is not a T1 problem: it lacks {error}") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} is not plain JSON: {error}") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
