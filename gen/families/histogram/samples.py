"""Converts sample files for samples.lua. A fault ends it with one message.

samples.py npy FILE NAME TO MOST           writes the array's raw elements to TO, and prints their type
samples.py column FILE NAME COLUMN OPTION  replaces a UTF-8 table with one column's cells, each on its own line
"""

import csv
import io
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

# What is meant as a number, however badly. The runner says what is wrong with it.
NUMBER = re.compile(r"[-+\u2212]?(?:[.,]?\d|(?:nan|inf|infinity)$)", re.IGNORECASE)
PLAIN_NUMBER = re.compile(r"[-+\u2212]?[\d.,]+(?:e[-+]?\d+)?$|[-+]?(?:nan|inf|infinity)$", re.IGNORECASE)
ERROR = re.compile(r"#[A-Z/0]+[!?]$|#?N/?A$")
SUMMARY = re.compile(r"(?:grand |sub)?(?:total|sum|mean|average)s?:?$", re.IGNORECASE)
INDEX_NAME = re.compile(r"$|Unnamed: \d+$")
ROWS_TO_JUDGE_BY = 200

Row = tuple[int, list[str]]  # the line on which it ends, and its cells


class Refusal(Exception):
    pass


def convert_npy(path: str, name: str, to: str, most: str) -> None:
    import numpy

    try:
        array = numpy.load(path, mmap_mode="r")
    except (ValueError, OSError, EOFError) as problem:
        raise Refusal(f"cannot read the array {name}; is it cut short, or not of numbers? {problem}") from None
    if array.dtype.kind not in "biuf" or array.itemsize > 8:
        raise Refusal(f"{name} holds {array.dtype}, and samples must be integers, or floats of 16 to 64 bits")
    if math.prod(array.shape) > int(most):
        raise Refusal(f"{name} holds {math.prod(array.shape)} samples, and the limit is {most}")
    numpy.ascontiguousarray(array, array.dtype.newbyteorder("=")).tofile(to)
    print(f"{array.dtype.kind.replace('b', 'u')}{8 * array.itemsize}")


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Less blank rows and remarks, and with no empty cells at their ends."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for record in reader:
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield reader.line_num, cells


def is_remark(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or cells == ["#"]


def first_rows(text: str, delimiter: str) -> list[Row]:
    return list(islice((row for row in rows_of(text, delimiter) if not is_remark(row[1])), ROWS_TO_JUDGE_BY))


def delimiter_of(text: str) -> str:
    """The first that splits most rows. A comma comes last, since it may be a decimal mark."""
    lines = [line for line in islice(io.StringIO(text), ROWS_TO_JUDGE_BY) if line.strip() and line[0] != "#"]
    return next((mark for mark in "\t;|" if 2 * sum(mark in line for line in lines) > len(lines)), ",")


def find_header(rows: list[Row], numeric: list[int]) -> Row:
    """Of the rows above the numbers, the first that is as wide as any and has no gap below. Line 0 if none."""
    header: Row = (0, [])
    above = 0
    for number, (line, cells) in enumerate(rows):
        own = [cells[i] for i in numeric if i < len(cells) and cells[i]]
        # pandas calls unnamed columns 0, 1, ..., after an empty cell for its index.
        numbered = number == 0 and cells == ["", *map(str, range(len(cells) - 1))] and 0 in numeric
        if own and all(NUMBER.match(cell) or ERROR.match(cell) for cell in own) and not numbered:
            break
        if any(PLAIN_NUMBER.match(cell) for cell in own) and header[0]:
            break
        if len(cells) > len(header[1]) or (len(cells) == len(header[1]) and line > above + 1):
            header = line, cells
        above = line
    return header


def choose(name: str, names: list[str], numeric: list[int], wanted: str, option: str) -> int:
    labels = {
        i: names[i] if i < len(names) and names[i] and names.count(names[i]) == 1 else str(i + 1) for i in numeric
    }
    choices = [i for i in numeric if not (names and INDEX_NAME.match(names[i] if i < len(names) else ""))]
    listed = ", ".join(f'"{labels[i]}"' for i in choices) or "none, for no column holds numbers"
    if not wanted:
        if len(choices) == 1:
            return choices[0]
        if not choices:
            raise Refusal(f"no named column of {name} holds numbers")
        raise Refusal(f"{name} has several columns of numbers; name one with {option}: {listed}")
    named = [i for i, each in enumerate(names) if each == wanted]
    named = named or [i for i, each in enumerate(names) if each.casefold() == wanted.casefold()]
    if len(named) == 1:
        return named[0]
    if not named and wanted.isdecimal() and 0 < int(wanted) <= max(len(names), max(numeric, default=-1) + 1):
        return int(wanted) - 1
    raise Refusal(f'{name} has {"several columns" if named else "no column"} "{wanted}"; the choices are {listed}')


def convert_column(path: str, name: str, wanted: str, option: str) -> None:
    text = Path(path).read_text("utf-8", "replace").rstrip("\x1a")
    delimiter = text[4] if re.match(r"sep=.\n", text) else delimiter_of(text)
    rows = first_rows(text, delimiter)
    filled, numbers = Counter[int](), Counter[int]()
    for _, cells in rows:
        if any(PLAIN_NUMBER.match(cell) for cell in cells):
            filled.update(i for i, cell in enumerate(cells) if cell)
            numbers.update(i for i, cell in enumerate(cells) if PLAIN_NUMBER.match(cell))
    numeric = sorted(i for i in numbers if 2 * numbers[i] >= filled[i])
    header_line, names = find_header(rows, numeric)
    # A header alone is a table with no samples.
    column = choose(name, names, numeric or list(range(len(names) if len(rows) == 1 else 0)), wanted, option)

    # A last column of numbers may have no name, but only a header that shows so is believed.
    width = len(names) + (header_line > 0 and text.split("\n", header_line)[header_line - 1].endswith(delimiter))
    with open(path, "w", encoding="utf-8") as out:
        written = 0
        for line, cells in rows_of(text, delimiter):
            if line <= header_line or is_remark(cells) or cells == names:
                continue
            if names and len(cells) > width:
                raise Refusal(f"{name}:{line}: more cells than the header has; write a point as the decimal mark")
            if any(SUMMARY.match(cell) for cell in cells[:1]):
                raise Refusal(f'{name}:{line}: "{cells[0]}" looks like a summary and not a sample; remove that row')
            cell = cells[column].replace("\n", " ") if column < len(cells) else ""
            out.write("\n" * (line - 1 - written) + cell + "\n")
            written = line


def main() -> None:
    try:
        {"npy": convert_npy, "column": convert_column}[sys.argv[1]](*sys.argv[2:])
    except Refusal as refusal:
        sys.exit(str(refusal))
    except (csv.Error, OSError) as problem:
        sys.exit(f"cannot read {sys.argv[3]}: {problem}")


if __name__ == "__main__":
    main()
